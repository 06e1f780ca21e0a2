// The game's server makes a player's requests for them.
import { expect, test } from "vitest";
import { dispatch } from "../../server/hosting/dispatch.ts";
import { testRoom } from "../support/room.js";

test.each(["in a room", "offline"])("a game raises and breeds the pets of a player who is %s", async (where) => {
  const room = testRoom();
  const { rig } = room;
  const ana = await room.join();
  const give = async () => (await rig.admin("/petadmin give Ana duck 10")).data.pet.id;
  const [pet, mate] = [await give(), await give()];
  for (const item of ["Ingredient_Feather", "Ingredient_Grain", "Pet_Skill_Scroll", "Pet_Food_Seeds"]) {
    await rig.admin(`/give Ana ${item} 16`);
  }
  await rig.admin(`/petadmin bond ${pet} 900 80`);
  if (where === "offline") await ana.leave();
  const ask = (name, message) => rig.finish(dispatch(rig.registry, "operator", name, { player: "Ana", ...message }));
  for (const [request, payload] of [
    ["learnSkill", { pet, skill: "quick_study" }],
    ["resetSkills", { pet }],
    ["learnSkill", { pet, skill: "keen_nose" }],
    ["feed", { pet }],
    ["previewBreeding", { pet, mate }],
    ["breed", { pet, mate }],
    ["evolve", { pet }],
    ...["skills", "evolutions", "bond"].map((query) => [query, { pet }]),
  ]) {
    const { ok, text } = await ask("actFor", { request, payload });
    expect(ok, `${request}: ${text}`).toBe(true);
  }
  if (where !== "offline") await ana.leave();
  const { owner } = await room.join();
  expect(owner.pets.size).toBe(3);
  expect([owner.pets.get(pet).species, owner.pets.get(pet).skills]).toEqual(["collector/mallard", ["keen_nose"]]);
  expect(rig.faults()).toEqual([]);
});

test("a transaction of an account that is offline, such as a market's, is not held to a player's rate", async () => {
  const room = testRoom({ config: { limits: { handOversPerMinute: 1 } } });
  const { rig } = room;
  const [market] = [await room.join("Market"), await room.join("Ana")];
  for (let count = 0; count < 7; count++) await rig.admin("/petadmin give Market duck");
  const petIds = [...market.owner.pets.keys()];
  await market.leave();
  for (const petId of petIds) {
    const order = { player: "Market", steps: [{ type: "transferPet", petId, to: "Ana" }] };
    expect(await rig.finish(dispatch(rig.registry, "operator", "transact", order))).toMatchObject({ ok: true });
  }
});
