import { expect, test } from "vitest";
import { embedded } from "../support/embedding.js";

const files = {
  "config.json": { starterKit: [], variants: { shiny: { chance: 1 } } },
  "pet-types/collector/fox.json": { taming: { mob: "test_dummy_stationary", item: "Dirt", chance: 1 } },
};

test.each([
  ["openEgg", "/use 0", "eggOpened", "revealed", { itemId: "Mystery_Egg" }],
  ["tame", "/pet tame", "taming", "tamed", { species: "collector/fox", monster: { type: "test_dummy_stationary" } }],
])("a game can veto %s, hears of it, and a retry does it once", async (attempt, line, event, how, facts) => {
  const { rig, menagerie, ana } = await embedded({ files });
  for (const order of ["/give Ana Mystery_Egg 2", "/give Ana Dirt 2", "/tp Ana 0.5 0 0.5"]) await rig.admin(order);
  for (const z of [1, 2]) await rig.admin(`/spawn mob sandbox test_dummy_stationary 2 0 ${z}`);
  const [asked, heard, before] = [[], [], [...ana.owner.bag.slots]];
  for (const name of ["hatched", event]) menagerie.on(name, (news) => heard.push(news));

  const lift = menagerie.veto(attempt, (question) => asked.push(question) && "Not now.");
  expect(await ana.try(line)).toMatchObject({ code: "vetoed", text: "Not now." });
  expect([asked, heard, ana.owner.bag.slots]).toMatchObject([[{ player: { name: "Ana" }, ...facts }], [], before]);

  lift();
  const answer = await ana.try(line, "once");
  expect(await ana.try(line, "once")).toEqual(answer);
  const pet = { id: answer.data.pet.id, variant: "shiny" };
  expect(heard).toMatchObject([
    { how, pet },
    { pet, ...facts },
  ]);
});
