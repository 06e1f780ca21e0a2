import { describe, expect, test } from "vitest";
import { simulate } from "../../loadtest/simulation/simulation.ts";
import { keepFetched } from "../../server/pets/bag/backpack.ts";
import { setBlock } from "../../server/survival/blocks.ts";
import { spawnDrop } from "../../server/survival/drops.ts";
import { COPIED_COINS, copying, inGame } from "./bugs.js";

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
/** Does `harm` to each world as it opens. */
function inWorld(harm) {
  const harmed = new WeakSet();
  return { tamper: (game) => harmed.has(game) || (harmed.add(game) && harm(game)) };
}
/** Also rains natural loot on each collector that is out, so that Loot Luck need not wait for the operator's. */
const withLoot = ({ tamper }) => ({
  tamper(game) {
    for (const body of game.pets.bodies.values()) {
      if (body.species.kind !== "collector" || game.drops.size > 4) continue;
      spawnDrop(game, { itemId: "Ingredient_Bone", quantity: 1 }, body);
    }
    tamper(game);
  },
});

describe("the auditor finds", () => {
  test.each([
    ["a copied stack", COPIED_COINS, /\d+ Coin are held, but created minus destroyed is \d+/],
    ["a copied pet item", copying(({ petId }) => petId), /has two valid items/],
    [
      "Loot Luck that gives more than was fetched, and says so",
      withLoot(
        inWorld(({ pets }) => {
          const { take } = pets.host.loot;
          pets.host.loot.take = (owner, drop, doubled, by) => {
            const { itemId } = drop.stack;
            const quantity = take(owner, drop, doubled, by);
            return doubled ? quantity + keepFetched(pets, by, { itemId, quantity }) : quantity;
          };
        }),
      ),
      /Loot Luck has given \d+ more for \d+ \w+\./,
    ],
    [
      "Loot Luck on what a player dropped",
      { tamper: ({ drops }) => [...drops].map((drop) => Object.assign(drop, { handled: false })) },
      /Loot Luck has given \d+ more for \d+ \w+ that it may not double/,
    ],
    [
      "Loot Luck past its cap",
      withLoot(inGame(({ attributes }) => Object.assign(attributes, { lootLuck: 1 }))),
      /Loot Luck doubles more often than its cap allows/,
    ],
    [
      "Fortune past its cap",
      inGame(({ attributes }) => Object.assign(attributes, { fortune: 3 })),
      /\d+ Coin appeared in \S+, where mining allows/,
    ],
    [
      "a placed block that is mined and stays",
      inWorld((game) =>
        game.events.on("blockBroken", (_, block, natural) => {
          if (!natural)
            setBlock(
              game,
              [...game.unsaved.blocks.values()].findLast((each) => each?.block === "Air"),
              block,
            );
        }),
      ),
      /\d+ (Brick|Chest) are held, but created minus destroyed is/,
    ],
    [
      "a despawn that covers for a stack which went from a bag",
      {
        tamper({ pets, events }) {
          for (const { bag } of pets.owners.values()) {
            const slot = bag.slots.findIndex((stack) => stack?.itemId === "Coin");
            if (slot >= 0) events.emit("expired", bag.slots.splice(slot, 1, null)[0]);
          }
        },
      },
      /A despawn has taken nothing that lay in/,
    ],
    [
      "a drop that despawns early",
      { tamper: ({ drops }) => [...drops].map((drop) => drop.despawnsAtTick--) },
      /despawned in \S+ before their time/,
    ],
    [
      "a drop that never despawns",
      { tamper: ({ drops }) => [...drops].map((drop) => drop.despawnsAtTick++) },
      /has outlived its time/,
    ],
    [
      "a takeover that is confirmed and not saved",
      { wrapStore: (store) => ({ ...store, upgradeGuest: (guestId) => store.findPlayer(guestId) }) },
      /was told that it has taken \w+ over, who signs in as/,
    ],
    [
      "an instance that ends without mailing its pets home",
      {
        wrapStore: (store) => ({
          ...store,
          closeWorld(lease) {
            store.db.$client.prepare("delete from drops where world = ? and world like '%@%'").run(lease.world);
            return store.closeWorld(lease);
          },
        }),
      },
      /Pet \S+ has no valid item/,
    ],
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
      /Body \S+ of pet \S+ in \S+ has no owner/,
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
      /has bred 0 times, but by the ledger \d+/,
    ],
    [
      "progress that is never saved",
      inStore((each) => (each.op === "writePet" ? { ...each, pet: { ...each.pet, level: 1, xp: 0 } } : each)),
      /is saved with .*, but had/,
    ],
  ])("%s", async (_, planted, complaint) => {
    // A bug shows only in a run that does what it spoils, and not every seed evolves a duck.
    // Some bugs also break another rule first, depending on the dice.
    let failure;
    for (let seed = 1; !complaint.test(failure) && seed <= 20; seed++)
      ({ failure } = await simulate({ seed, ticks: 5000, ...planted }));
    expect(failure).toMatch(complaint);
  });
});
