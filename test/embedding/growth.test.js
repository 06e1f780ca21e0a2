import { expect, test } from "vitest";
import { tableFor } from "../../server/commands/table.ts";
import { readExtensions } from "../../server/embedding/extensions.ts";
import { findUsage } from "../../server/pets/requests/parse.ts";
import { embedded } from "../support/embedding.js";

test("a game hears a pet learn, forget, grow hungry, eat, bond and evolve", async () => {
  const { rig, ana, hear } = await embedded();
  const heard = hear("skillLearned", "skillsReset", "hungry", "fed", "bondTier", "evolved");
  const { id } = (await rig.admin("/petadmin give Ana duck 5")).data.pet;
  for (const item of ["Pet_Skill_Scroll", "Pet_Food_Seeds", "Ingredient_Feather 2"])
    await rig.admin(`/give Ana ${item}`);
  await rig.admin(`/petadmin bond ${id} 390 19`);
  for (const line of ["summon duck", "learn duck keen_nose", "resetskills duck"]) await ana.try(`/pet ${line}`);
  await rig.seconds(30);
  for (const line of ["feed", "evolve duck"]) await ana.try(`/pet ${line}`);
  await rig.seconds(1);
  expect(heard).toMatchObject([
    { name: "skillLearned", skill: "keen_nose", rank: 1, player: { name: "Ana" }, pet: { id } },
    { name: "skillsReset" },
    { name: "hungry" },
    { name: "bondTier", tier: "close", fromTier: "friendly" },
    { name: "fed", itemId: "Pet_Food_Seeds", favourite: true },
    { name: "evolved", fromSpecies: "collector/duck", pet: { id, species: "collector/mallard" } },
  ]);
});

test("a game that has a feed, a /pet evolve or a PET_FED of its own keeps them", () => {
  const command = (usage) => ({ usage, help: "Its own", run() {} });
  const commands = { feed: command("/feed"), grow: command("/pet evolve <pet>") };
  const { additions } = readExtensions([{ name: "farm", commands, scriptEvents: { PET_FED: {} } }]);
  const table = tableFor({ additions });
  const isTheGames = (line) => findUsage(table, line.split(" ")).command.added === true;
  expect(["feed", "pet evolve duck", "pet feed"].map(isTheGames)).toEqual([true, true, false]);
  expect(table.commands.filter(({ name }) => name === "feed")).toMatchObject([{ added: true }]);
});
