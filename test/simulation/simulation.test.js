import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runSimulations } from "../../loadtest/simulation/run.ts";
import { simulate } from "../../loadtest/simulation/simulation.ts";

const SLOW = { timeout: 120_000 };

test("a short round under faults loses and duplicates nothing, and its recordings replay", SLOW, async () => {
  const faults = [
    "failedCall",
    "lostAnswer",
    "slowCall",
    "crash",
    "reload",
    "disconnect",
    "lostConnection",
    "doubleSignIn",
    "worldChange",
  ];
  const wanted = [
    ...faults,
    "reconnections",
    "hatched",
    "casts",
    "tamed",
    "baitWasted",
    "mysteryEggs",
    "learnSkill",
    "resetSkills",
    "evolve",
    "feed",
    "trades",
    "confirmations",
    "transactions",
    "packed",
    "unpacked",
    "bred",
    "replays",
    "roomHatches",
    "roomsEnded",
  ];
  const happened = new Set();
  const missing = () => wanted.filter((what) => !happened.has(what));
  // Each seed leaves some faults out, so it takes at least three, and as many more as it needs to have seen them all.
  for (let seed = 1; seed <= 3 || (missing().length > 0 && seed <= 20); seed++) {
    const { failure, tally } = await simulate({ seed, ticks: 2000, replay: seed === 1 });
    expect(failure, `npm run simulate -- --seed ${seed} --seeds 1 --ticks 2000 --trace`).toBeUndefined();
    for (const what of tally.keys()) happened.add(what);
  }
  expect(missing()).toEqual([]);
});

/** Does `harm` to each player in each tick, as a bug in the game would. */
const inGame = (harm) => ({ tamper: (game) => game.pets.owners.forEach(harm) });
/** Passes each batch's operations through `change` on their way to the database. */
const inStore = (change) => ({
  wrapStore: (store) => ({
    ...store,
    commit: (lease, sequence, batch) =>
      store.commit(lease, sequence, { ...batch, operations: batch.operations.map(change) }),
  }),
});
const withoutEntries = (isLeftOut) =>
  inStore((each) => {
    if (each.entry?.event !== "edited" || !isLeftOut(each.entry.detail)) return each;
    // The edit of a pet that is carried has an operation of its own.
    return each.op === "record" ? { op: "confirm" } : { ...each, entry: undefined };
  });
const copying = (wanted) =>
  inGame(({ bag: { slots } }) => {
    const stack = slots.find((each) => each && wanted(each));
    if (stack) slots[35] ??= { ...stack };
  });
const COPIED_COINS = copying(({ itemId }) => itemId === "Coin");

describe("the auditor finds", SLOW, () => {
  test.each([
    ["a copied stack", COPIED_COINS, /\d+ Coin are held, but created minus destroyed is \d+/],
    ["a copied pet item", copying(({ petId }) => petId), /has two valid items/],
    [
      "a mob that stays after it is tamed",
      {
        tamper({ pets }) {
          pets.host.taming.take = () => true;
          pets.wildClaims.clear();
        },
      },
      /Mob \S+ has made two pets/,
    ],
    [
      "a count of misses that is forgotten",
      inGame((owner) => Object.assign(owner, { misses: {} })),
      /passes the guarantee/,
    ],
    [
      "a variant that a save takes away",
      inStore((each) => (each.op === "writePet" ? { ...each, pet: { ...each.pet, variant: "" } } : each)),
      /was made with the variant "shiny", and has ""/,
    ],
    [
      "a body that its owner has forgotten",
      inGame(({ out }) => out.clear()),
      /Body \S+ of pet \S+ in \w+ has no owner/,
    ],
    [
      "a confirmed edit that the store left out",
      withoutEntries((detail) => detail !== "data set"),
      /was confirmed, but is not in the database/,
    ],
    [
      "a transaction that is saved in part",
      withoutEntries((detail) => detail === "data set"),
      /entries in the ledger, not/,
    ],
    [
      "a pet that loses the game's data",
      inStore((each) => (each.op === "writePet" ? { ...each, pet: { ...each.pet, data: {} } } : each)),
      /has the data {}, but was given/,
    ],
    [
      "an evolution that is paid for and not saved",
      inStore((each) =>
        each.pet?.species === "collector/mallard" ? { ...each, pet: { ...each.pet, species: "collector/duck" } } : each,
      ),
      /but by the ledger a collector\/mallard/,
    ],
    [
      "a skill that is learned and not saved",
      inStore((each) => (each.op === "writePet" ? { ...each, pet: { ...each.pet, skills: [] } } : each)),
      /has the skills \[\], but by the ledger/,
    ],
    [
      "a backpack that keeps what was taken out of it",
      inStore((each) =>
        each.op === "writeCarried" && each.pet.backpack.length === 0 && each.pet.timesBred === 0
          ? { op: "confirm" }
          : each,
      ),
      /are held, but created minus destroyed is/,
    ],
    [
      "a backpack that loses what was put into it",
      inStore((each) => (each.op === "writeCarried" ? { ...each, pet: { ...each.pet, backpack: [] } } : each)),
      /are held, but created minus destroyed is/,
    ],
    [
      "a breeding that its parents do not count",
      inStore((each) => (each.op === "writeCarried" ? { ...each, pet: { ...each.pet, timesBred: 0 } } : each)),
      /has bred 0 times, but by the ledger 1/,
    ],
    [
      "progress that is never saved",
      inStore((each) => (each.op === "writePet" ? { ...each, pet: { ...each.pet, level: 1, xp: 0 } } : each)),
      /is saved with .*, but had/,
    ],
  ])("%s", async (_, planted, complaint) => {
    // A bug shows only in a run that does what it spoils, and not every seed evolves a duck.
    let failure;
    for (let seed = 1; !failure && seed <= 8; seed++) ({ failure } = await simulate({ seed, ticks: 5000, ...planted }));
    expect(failure).toMatch(complaint);
  });
});

test("a failure prints a command whose seed gives the very same run again", SLOW, async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const printed = async (options) => {
    log.mockClear();
    expect(await runSimulations({ ...options, ...COPIED_COINS })).toBe(1);
    return log.mock.calls.join("\n");
  };
  const report = await printed({ seed: 7, seeds: 2, ticks: 1000 });
  const [, failure, seed, ticks] = /(Seed 8 FAILED .*)\n.*simulate --seed (\d+) --seeds 1 --ticks (\d+)/.exec(report);
  expect(await printed({ seed: Number(seed), seeds: 1, ticks: Number(ticks) })).toContain(failure);

  const digestOf = async (seed) => (await simulate({ seed, ticks: 300 })).digest;
  const first = await digestOf(4);
  expect([(await digestOf(5)) === first, await digestOf(4)]).toEqual([false, first]);
});
