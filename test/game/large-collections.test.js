import { expect, test, vi } from "vitest";
import { REQUEST_LIMITS } from "../../server/hosting/allowances.ts";
import { FITS_PER_TICK } from "../../server/pets/growth/fitting.ts";
import { partWith } from "../../server/pets/ownership/admin.ts";
import { ledgerEntry, perform } from "../../server/pets/saving/journal.ts";
import { MAX_MAIL } from "../../server/pets/saving/records.ts";
import { testRegistry } from "../support/registry.js";
import { fillInventory, scene } from "../support/scenes.js";
import { addPets } from "../support/whale.js";

const PETS = 1000;

/** Ana's pets, as many as five ticks can fit. */
function whale() {
  const { world, ana } = scene();
  ana.give("fox");
  addPets(world.game.pets, ana.owner, PETS - 1);
  return { world, ana };
}

test.each([
  ["a reload", (world, ana) => world.reload({}) ?? ana],
  ["a join", (world) => world.restart() ?? world.join("Ana")],
])("%s fits and saves a few pets in each tick, and one that comes out at once", (_what, happen) => {
  const { world, ana } = whale();
  world.save();
  const stats = [{ ...[...ana.owner.pets.values()][0].stats[0], base: 1e6 }];
  for (const pet of ana.owner.pets.values()) world.game.pets.journal.pets.add(Object.assign(pet, { stats }));
  world.save();
  const back = happen(world, ana);
  const pets = [...back.owner.pets.values()];
  const fitted = () => pets.filter((pet) => pet.stats[0].base < 1e6).length;
  expect([fitted(), world.game.pets.journal.pets.size]).toEqual([FITS_PER_TICK, FITS_PER_TICK]);
  expect(back.do(`/pet summon ${pets.at(-1).id}`).pet.stats[0].value).toBeLessThan(1e6);
  expect(fitted()).toBe(2 * FITS_PER_TICK + 1);
  world.tick(3);
  expect(fitted()).toBe(PETS);
});

test("pets that have never met an owner do so a few in each tick", () => {
  const { world } = whale();
  world.restart();
  world.store.db.$client.exec("update pets set bondedTo = null");
  const { owner } = world.join("Ana");
  expect(world.game.pets.journal.pets.size).toBe(FITS_PER_TICK);
  world.tick(4);
  expect([...owner.pets.values()].filter(({ bondedTo }) => bondedTo === owner.id)).toHaveLength(PETS);
});

test("naming a pet is charged for the search, and giving its id is not", async () => {
  const served = async (nameOf) => {
    const rig = testRegistry();
    const ana = await rig.join("Ana");
    await rig.admin("/petadmin give Ana duck");
    addPets(ana.host.pets, ana.owner, PETS - 1);
    const line = `/pet info ${nameOf(ana.owner)}`;
    const answers = await rig.finish(Promise.all(Array.from({ length: 120 }, () => ana.send(line))));
    return answers.filter(({ ok }) => ok).length;
  };
  const { burst, searchedPetsPerUnit } = REQUEST_LIMITS;
  expect(await served(({ pets }) => [...pets.keys()].at(-1))).toBe(burst);
  expect(await served(() => "duck")).toBe(Math.ceil(burst / (1 + PETS / searchedPetsPerUnit)));
});

test("mail that waits is listed once, however much there is, and all of it arrives after a restart", () => {
  const { world, ana } = scene();
  const bo = world.join("Bo");
  fillInventory(bo);
  const commit = vi.spyOn(world.store, "commit");
  const count = MAX_MAIL + 20;
  for (let sent = 0; sent < count; sent++) {
    // As in a database from before mailboxes had a limit.
    const { pets } = world.game;
    const pet = ana.give("duck");
    const [playerId, stack] = [bo.owner.id, ana.owner.bag.slots[ana.slotOf(pet.id)]];
    partWith(pets, ana.owner, pet);
    const mail = { id: `m${sent}`, playerId, petId: pet.id, generation: pet.generation, stack };
    perform(pets, { op: "mailPet", pet, mail, entry: { ...ledgerEntry(pets, pet, "transferred", ""), playerId } });
  }
  world.seconds(10);
  expect(commit.mock.results.flatMap(({ value }) => value.mail)).toHaveLength(count);

  world.restart();
  const back = world.join("Bo");
  expect(back.owner.mailbox.waiting).toHaveLength(count);
  back.do("/drop 0");
  world.seconds(1);
  expect([back.owner.pets.size, back.owner.mailbox.waiting.length]).toEqual([1, count - 1]);
});
