import { expect, test } from "vitest";
import { tableFor } from "../../server/commands/table.ts";
import { embed } from "../../server/embedding/embed.ts";
import { readExtensions } from "../../server/embedding/extensions.ts";
import { findUsage } from "../../server/pets/requests/parse.ts";
import { embedded } from "../support/embedding.js";
import { testRegistry } from "../support/registry.js";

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

test("scripts hear a game's own PET_FED when it is reported, and not when a pet eats", async () => {
  const { additions } = readExtensions([{ name: "farm", scriptEvents: { PET_FED: {} } }]);
  const files = { "pet-types/collector/duck.json": { exp: { PET_FED: ["ALL -> 7"] }, statPool: "none" } };
  const rig = testRegistry(files, { additions });
  const ana = await rig.join("Ana");
  const { id } = (await rig.admin("/petadmin give Ana duck")).data.pet;
  await rig.admin("/give Ana Pet_Food_Seeds");
  await rig.admin(`/petadmin bond ${id} 0 50`);
  await ana.try("/pet summon duck");
  const xp = async () => (await ana.try("/pet info duck")).data.pet.xp;
  expect([(await ana.try("/pet feed")).ok, await xp()]).toEqual([true, 0]);
  const reported = embed(rig.registry, readExtensions([])).report("Ana", { event: "PET_FED" });
  await rig.seconds(1);
  expect([(await reported).ok, await xp()]).toEqual([true, 7]);
});
