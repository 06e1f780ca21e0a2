// What the console's page for a player asks of the server.
import { expect, test } from "vitest";
import { succeeded, until, useServer } from "../support/server.js";

test("an operator corrects one stat, sees a void egg, and finds the pets that a player no longer has", async () => {
  const server = await useServer();
  const operate = async (name, body) => succeeded((await server.http(`/api/admin/operations/${name}`, { body })).body);
  const [ana] = await Promise.all([server.enter("Anastasia"), server.guest("Ben")]);
  const give = async (level) => (await operate("givePet", { player: "Anastasia", species: "dragon", level })).pet.id;
  const [petId, sent, deleted] = [await give(50), await give(2), await give(3)];

  const { stats } = await operate("petStats", { petId });
  const { pool } = await operate("statRanges", { species: "dragon" });
  expect(stats.length).toBeGreaterThan(1);
  await operate("setLevel", { petId, level: 1 });
  const change = { type: stats[0].type, base: pool[stats[0].type].minBase };
  await operate("setStats", { petId, stats: [change], keep: true });
  expect((await operate("petStats", { petId })).stats).toEqual([{ ...stats[0], ...change }, ...stats.slice(1)]);

  await operate("restorePet", { player: "Anastasia", pet: petId });
  const { inventory, voidSlots } = await until(async () => {
    const report = await server.report("Anastasia");
    return report.inventory.some(({ generation }) => generation === 1) && report;
  });
  expect(inventory.filter(({ slot }) => voidSlots.includes(slot))).toMatchObject([{ petId, generation: 0 }]);

  await ana.do(`/pet rename ${deleted} Ёжик`);
  succeeded(await ana.room.request("transfer", { pet: sent, to: "Ben" }));
  await operate("removePet", { petId: deleted });
  const gone = { id: deleted, name: "Ёжик", level: 3, owner: "Anastasia", removed: expect.any(Number) };
  const past = await operate("findPets", { formerOwner: "Anastasia" });
  expect(past.pets).toMatchObject([{ id: sent, owner: "Ben", removed: null }, gone]);
  for (const query of [deleted, "ёжи"]) expect((await operate("findPets", { query })).pets).toMatchObject([gone]);

  const logged = async (query) => (await operate("auditLog", { query })).entries.map(({ operation }) => operation);
  expect([await logged("Set stats"), await logged("%")]).toEqual([["setStats"], []]);
  expect(await logged("nasta")).toEqual(await logged(undefined));
});
