// What a running server says of an edit before and after it, and what becomes of what players have.
import { expect, test } from "vitest";
import { succeeded, useServer, writeFiles } from "../support/server.js";

async function useEditing(files) {
  const server = await useServer(files);
  const operate = async (name, body) => (await server.http(`/api/admin/operations/${name}`, { body })).body;
  const read = async (editor, id) => succeeded(await operate("readContent", { editor, id })).entries[0];
  const edit = async (editor, id, changes, more) => {
    const name = `edit${editor[0].toUpperCase()}${editor.slice(1)}`;
    return operate(name, { id, revision: (await read(editor, id)).revision, changes, ...more });
  };
  const warnings = async (editor, id, changes) => (await edit(editor, id, changes, { askFirst: true })).warnings;
  return { server, operate, read, edit, warnings };
}

test("an edit of a species first says whom it affects, and their blank eggs and pets outlast it", async () => {
  const { server, operate, read, edit, warnings } = await useEditing();
  const FOX = "collector/fox";
  const [ana] = await Promise.all([server.enter("Ana"), server.enter("Ben")]);
  await server.admin("/petadmin give Ana fox 9");
  await server.admin("/petadmin give Ben fox 5");
  succeeded(await operate("give", { player: "Ana", item: "Pet_Egg_Fox", quantity: 2 }));

  expect(await warnings("species", FOX, { maxLevel: 5 })).toEqual([expect.stringMatching(/^1 .* 1 player \(Ana\)/)]);
  expect(await warnings("species", FOX, { itemId: "Fox_Egg" })).toEqual([
    expect.stringMatching(/^2 blank Pet_Egg_Fox items of 1 player \(Ana\)/),
    expect.stringMatching(/^2 .* 2 players \(Ana, Ben\)/),
  ]);
  expect((await read("species", FOX)).revision).toBe("none");
  succeeded(await edit("species", FOX, { maxLevel: 9 }, { askFirst: true }));

  succeeded(await edit("species", FOX, { maxLevel: 5, itemId: "Fox_Egg" }));
  const { inventory, pets } = await server.report("Ana");
  expect(pets).toMatchObject([{ level: 9, maxLevel: 9, xpToNext: 0 }]);
  const blanks = inventory.filter(({ itemId, petId }) => itemId === "Pet_Egg_Fox" && !petId);
  expect(await ana.do(`/use ${blanks[0].slot}`)).toMatchObject({ action: "hatched", pet: { species: FOX } });
  succeeded(await edit("species", FOX, { binding: "account" }));
  expect(await ana.do(`/use ${blanks[1].slot}`)).toMatchObject({ action: "charging" });
});

test("an edit is said to be in effect only if all of it is", async () => {
  const { server, read, edit } = await useEditing({ "worlds/sandbox.json": { combatBalance: { mortality: false } } });
  for (const [editor, id, changes, cause] of [
    ["species", "companion/tally_crow", { maxLevel: 7 }, "upgrades.max-level is 10"],
    ["species", "collector/duck", { costPerLevel: 7 }, "its progression is exponential"],
    ["switches", undefined, { combatBalance: { mortality: true } }, "Sandbox"],
    ["roles", undefined, { roles: { aide: ["pets.admin.veiw"] } }, 'Did you mean "pets.admin.view"?'],
    ["roles", undefined, { roles: { aide: ["pets.*", "-pets.admn.*"] } }, 'Did you mean "pets.admin.*"?'],
  ]) {
    const { text, data } = await edit(editor, id, changes);
    expect(data.caveats).toEqual([expect.stringContaining(cause)]);
    expect(text).not.toContain("It is in effect");
  }
  const { text } = await edit("species", "companion/tally_crow", { maxLevel: null, upgrades: { "max-level": 7 } });
  expect(text).toMatch(/It is in effect\.$/);

  expect((await read("lootLuck")).isLoaded).toBe(true);
  writeFiles(server.dataDir, { "loot_luck_blacklist.json": { patterns: ["Ore_*"] } });
  expect((await read("lootLuck")).isLoaded).toBe(false);
});

test("a removed role's grants go, so a later role of that name has no holders", async () => {
  const warden = { warden: ["admin.players"] };
  const { server, edit, warnings } = await useEditing({ "config.json": { roles: warden } });
  const [ana] = await Promise.all([server.enter("Ana"), server.guest("Ben")]);
  const grant = () => Promise.all(["Ana", "Ben"].map((name) => server.admin(`/petadmin grant ${name} warden`)));
  const staff = async () => (await server.admin("/petadmin staff")).players;
  await grant();
  await ana.do("/petadmin players");
  expect(await warnings("roles", undefined, { roles: { warden: null } })).toEqual([expect.stringMatching(/Ana, Ben/)]);
  succeeded(await edit("roles", undefined, { roles: { warden: null } }));
  expect(await staff()).toEqual([]);
  succeeded(await edit("roles", undefined, { roles: warden }));
  expect((await ana.try("/petadmin players")).code).toBe("forbidden");

  await grant();
  writeFiles(server.dataDir, { "config.json": {} });
  await server.admin("/petadmin reload");
  succeeded(await edit("roles", undefined, { roles: warden }));
  expect(await staff()).toEqual([]);
});
