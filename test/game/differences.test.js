import fc from "fast-check";
import { pack, unpack } from "msgpackr";
import { expect, test } from "vitest";
import { knowledgeFrom, learn } from "../../client-sdk/knowledge.ts";
import { PrivateFeed } from "../../server/replication/private-feed.ts";
import { testWorld } from "../support/world.js";

const KIT = { "config.json": { starterKit: [{ item: "Ore_Iron", quantity: 20 }] } };
const RENAMED = { ...KIT, "locales/en/own.json": { "petTip.level": "Now level {level}" } };

/** A connection as the SDK hears it. `sent` is what travelled. */
function connect(world, wantsDifferences) {
  world.ana.owner.wantsDifferences = wantsDifferences;
  const feed = new PrivateFeed(world.game, world.ana.owner);
  const known = knowledgeFrom(feed.welcome());
  return () => {
    const events = [];
    feed.drainInto(events);
    const sent = unpack(pack(events));
    return { sent, heard: sent.map((event) => learn(known, event)), owner: known.owner };
  };
}

function worldWithPets() {
  const world = testWorld({ files: KIT });
  world.ana = world.join();
  world.ids = ["fox", "hound", "tally_crow", "horse"].map((species) => world.ana.give(species).id);
  for (const id of world.ids.slice(0, 2)) world.ana.do(`/pet summon ${id}`);
  return world;
}

const STEPS = {
  pickUp: (world, n) => {
    world.drop(n % 2 ? "Ore_Iron" : "Ore_Gold", 1 + n, 6, 0, 0);
    world.seconds(3);
  },
  fight: (world) => {
    world.ana.request("attack", { mob: world.mob("zombie", 1, 0, 1).key });
    world.seconds(1);
  },
  summon: ({ ana, ids }, n) => ana.try(`/pet summon ${ids[n % 4]}`),
  dismiss: ({ ana }) => ana.try("/pet dismiss"),
  rename: ({ ana, ids }, n) => ana.request("rename", { pet: ids[n % 4], name: `Pet${n}` }),
  level: (world, n) => world.tryAdmin(`/petadmin level ${world.ids[n % 4]} ${1 + n}`),
  move: ({ ana }, n) => ana.request("moveItem", { from: n % 6, to: n }),
  drop: ({ ana }, n) => ana.request("drop", { slot: n % 6 }),
  hold: ({ ana }, n) => ana.request("hold", { slot: n % 9 }),
  language: ({ ana }, n) => ana.do(`/kslang ${["de", "en", "ru"][n % 3]}`),
  reload: (world, n) => world.reload(n % 2 ? RENAMED : KIT),
  bond: (world) => world.seconds(30),
  reconnect: () => {},
};

test("a client that is sent differences hears and knows just what one that is sent whole values does", () => {
  const step = fc.tuple(fc.constantFrom(...Object.keys(STEPS)), fc.nat(11), fc.boolean());
  const kinds = new Set();
  const play = (steps, wantsDifferences) => {
    const world = worldWithPets();
    let drain = connect(world, wantsDifferences);
    return steps.flatMap(([name, n, isDrained]) => {
      STEPS[name](world, n);
      if (name === "reconnect") drain = connect(world, wantsDifferences);
      if (!isDrained && n % 2) return [];
      const { sent, ...rest } = drain();
      for (const { type, unset, emptied } of sent) {
        kinds.add(`${wantsDifferences} ${type}${unset || emptied ? " less" : ""}`);
      }
      return structuredClone(rest);
    });
  };
  const property = fc.property(fc.array(step, { minLength: 40, maxLength: 40 }), (steps) => {
    expect(play(steps, true)).toEqual(play(steps, false));
  });
  fc.assert(property, { seed: 1, numRuns: 6 });
  expect([...kinds].filter((kind) => kind.includes("Change")).sort()).toEqual([
    "true inventoryChange",
    "true inventoryChange less",
    "true petChange",
    "true petChange less",
  ]);
});

test("a pickup sends one slot and the pet's two counts", () => {
  const world = worldWithPets();
  const drain = connect(world, true);
  drain();
  STEPS.pickUp(world, 1);
  expect(drain().sent).toEqual([
    { type: "inventoryChange", slots: [{ slot: 0, itemId: "Ore_Iron", quantity: 22 }], held: 0 },
    { type: "petChange", petId: world.ids[0], set: { xp: expect.any(Number), itemsCollected: 2 } },
    expect.objectContaining({ type: "pickup" }),
  ]);
});

test("vitals come four times a second to a feed that is drained on every second tick", () => {
  const world = worldWithPets();
  const drain = connect(world, false);
  drain();
  let told = 0;
  for (let turn = 0; turn < 20; turn++) {
    world.tick(2);
    world.ana.player.experience++;
    told += drain().sent.filter(({ type }) => type === "vitals").length;
  }
  expect(told).toBe(8);
});
