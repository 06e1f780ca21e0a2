// Every test here also ends with the audit, which holds each pet to exactly one valid item.
import { describe, expect, test } from "vitest";
import { ledger } from "../../server/store/tables.ts";
import { fillInventory, scene, stow } from "./measures.js";

const slotsOf = ({ owner }, pet) => owner.bag.slots.flatMap((stack, slot) => (stack?.petId === pet.id ? slot : []));
const has = (someone, pet) => someone.try(`/pet info ${pet.id}`).ok;

function inspectOwnHand(someone) {
  someone.owner.roles = ["operator"];
  return someone.do("/petadmin inspect hand");
}

describe("restoring", () => {
  test.each(["fox", "lynx", "mount/horse"])(
    "a %s keeps all it had, goes home, and its old item crumbles",
    (species) => {
      const { world, ana } = scene();
      const pet = ana.give(species, { level: 12 });
      const before = ana.do(`/pet rename ${pet.id} Rex`).pet;
      ana.do("/use 0");
      world.admin(`/petadmin restore Ana ${species}`);
      expect(world.game.pets.bodies.size).toBe(0);
      expect(ana.do(`/pet info ${pet.id}`).pet).toEqual(before);
      expect(inspectOwnHand(ana)).toMatchObject({ petId: pet.id, generation: 0, stale: true });
      ana.do("/hold 1");
      expect(world.admin("/petadmin inspect hand Ana")).toMatchObject({ generation: 1, stale: false });
      expect([ana.do("/use 0").action, ana.do("/use 1").action]).toEqual(["crumbled", "summoned"]);
      expect(slotsOf(ana, pet)).toEqual([1]);
    },
  );

  test("with no pet named, it lists those whose item is missing; a name prefers one of them", () => {
    const { world, ana } = scene(undefined, {
      config: { returnLostPets: false },
      files: { "worlds/sandbox.json": { dropSeconds: 1 } },
    });
    const [lost] = [ana.give("fox"), ana.give("fox", { level: 9 }), ana.give("mole")];
    ana.do("/drop 0");
    world.seconds(2);
    expect(world.game.drops.size).toBe(0);
    expect(world.admin("/petadmin restore Ana").pets.map(({ id }) => id)).toEqual([lost.id]);
    expect(world.admin("/petadmin restore Ana fox").pet.id).toBe(lost.id);
    expect(world.admin("/petadmin restore Ana").pets).toEqual([]);
    expect(world.tryAdmin("/petadmin restore Ana mole").code).toBe("unknown_pet");
  });

  test("with no free slot nothing changes, and the old item stays valid", () => {
    const { world, ana, body } = scene("fox");
    fillInventory(ana);
    expect(world.tryAdmin("/petadmin restore Ana fox").code).toBe("no_room");
    expect(body.removed).toBe(false);
    expect(inspectOwnHand(ana)).toMatchObject({ generation: 0, stale: false });
  });

  test("an item left in another world's chest is stale for whoever takes it, and cannot be restored to them", () => {
    const { world, ana } = scene(undefined, { files: { "worlds/annex.json": {} } });
    const pet = ana.give("fox");
    const take = stow(ana, pet);
    ana.leave();
    const annex = world.neighbour("annex");
    const travelled = annex.join("Ana");
    annex.admin("/petadmin restore Ana fox");
    const ben = world.join("Ben");
    ben.do(take);
    expect(inspectOwnHand(ben).stale).toBe(true);
    expect([has(travelled, pet), has(ben, pet)]).toEqual([true, false]);
    expect(world.tryAdmin(`/petadmin restore Ben ${pet.id}`).code).toBe("unknown_pet");
    expect(ben.do("/use 0").action).toBe("crumbled");
  });

  test("a restored starter pet is still bound", () => {
    const { world, ana } = scene(undefined, { config: { starterKit: [{ item: "Pet_Egg_Duck" }] } });
    ana.do("/use 0");
    world.admin("/petadmin restore Ana duck");
    const { id } = ana.do("/use 1").pet;
    ana.do("/use 0");
    expect(world.join("Ben").try(stow(ana, { id })).code).toBe("bound");
  });
});

/** Ana's fox is in a chest. An operator's command on it, and Ben taking it out, start `lead` ticks apart. */
function race(line, lead, where) {
  const { world, ana } = scene(undefined, { files: { "worlds/annex.json": {} } });
  const pet = ana.give("fox");
  const take = stow(ana, pet);
  const ben = world.join("Ben");
  const elsewhere = where === "another world" && (ana.leave() ?? world.neighbour("annex"));
  const anaNow = elsewhere ? elsewhere.join("Ana") : ana;
  let command;
  for (let tick = 0; tick < 12; tick++) {
    if (tick === 2) command = anaNow.world.submit(undefined, "command", { line: line(pet) });
    if (tick === 2 + lead) world.submit(ben, "command", { line: take });
    world.tick();
    if (elsewhere) elsewhere.tick();
  }
  if (elsewhere) elsewhere.save();
  return { pet, ana: anaNow, ben, done: command.result.ok };
}

describe.each(["the same world", "another world"])("racing a pickup of the item in %s", (where) => {
  const outcomes = (line, check) => {
    const races = [0, 1, 2, 3].map((lead) => race(line, lead, where));
    races.forEach(check);
    expect(new Set(races.map(({ done }) => done))).toEqual(new Set([true, false]));
  };

  test("either the restore or the finder gets the pet", () => {
    outcomes(
      (pet) => `/petadmin restore Ana ${pet.id}`,
      ({ pet, ana, ben, done }) => expect([has(ana, pet), has(ben, pet)]).toEqual([done, !done]),
    );
  });

  test("an edit reaches the finder's pet if it reports success, and the ledger follows the owner", () => {
    outcomes(
      (pet) => `/petadmin level ${pet.id} 20`,
      ({ pet, ben, done }) => {
        expect(ben.do(`/pet info ${pet.id}`).pet.level).toBe(done ? 20 : 1);
        const events = ben.world.store.db.select().from(ledger).all();
        expect(events.map(({ event }) => event)).toEqual(["given", ...(done ? ["edited"] : []), "claimed"]);
      },
    );
  });

  test("a removal leaves the finder nothing if it reports success", () => {
    outcomes(
      (pet) => `/petadmin remove ${pet.id}`,
      ({ pet, ben, done }) => expect(has(ben, pet)).toBe(!done),
    );
  });
});

describe("an operator's edit of a pet whose item is in a chest", () => {
  test.each([
    ["level # 8", { level: 8, xp: 0, hiddenStats: [16], stats: { length: 2 } }],
    ["xp # 30", { level: 1, xp: 30 }],
    ["max #", { level: 50, hiddenStats: [], stats: { length: 3 } }],
  ])("/petadmin %s is there when the item is taken out", (words, details) => {
    const { world, ana } = scene();
    const pet = ana.give("fox");
    const take = stow(ana, pet);
    world.admin(`/petadmin ${words.replace("#", pet.id)}`);
    world.crash();
    const back = world.join("Ana");
    back.do(take);
    back.do("/use 0");
    const { pet: after } = back.do("/pet info fox");
    expect({ ...after, stats: { length: after.stats.length } }).toMatchObject(details);
  });

  test("a reroll needs no scroll, a level beyond the maximum is refused, and a removal makes the item crumble", () => {
    const { world, ana } = scene();
    const pet = ana.give("fox");
    const take = stow(ana, pet);
    expect(world.admin(`/petadmin reroll ${pet.id}`).pet.stats[0].value).not.toBe(pet.stats[0].base);
    expect(world.tryAdmin(`/petadmin level ${pet.id} 51`).code).toBe("invalid_request");
    world.admin(`/petadmin remove ${pet.id}`);
    ana.do(take);
    expect(ana.do("/use 0").action).toBe("crumbled");
  });
});
