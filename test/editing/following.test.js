// What an edit changes beside its own entry.
import { expect, test } from "vitest";
import { loadContent } from "../../server/content/load.ts";
import { editorsOf } from "../../server/ops/editing/editors.ts";
import { dataFolder, succeeded } from "../support/server.js";

function useFolder(files) {
  const dataDir = dataFolder(files);
  const editors = editorsOf(dataDir);
  const loaded = () => loadContent(dataDir).content;
  const edit = (editor, id, changes, more) => {
    const revision = editors.read(loaded(), editor, id).data?.entries[0].revision ?? "none";
    return editors.save(editor, { id, revision, changes, ...more });
  };
  return { edit, loaded };
}

const only = (ItemId) => ({ Container: { Type: "Single", Item: { ItemId } } });

test("every id that a species' item has had still stands for it, and loot tables give the newest", () => {
  const { edit, loaded } = useFolder({
    "pet-types/collector/pup.yml": "rarity: rare\n",
    "loot-tables/bat.json": only("Pet_Egg_Pup"),
  });
  for (const changes of [{ binding: "account" }, { itemId: "Pup_One" }, { itemId: "Pup_Two" }, { itemId: "Pup_One" }]) {
    succeeded(edit("species", "collector/pup", changes));
  }
  const { items, species, lootTables } = loaded();
  const ids = [...items.values()].flatMap((item) => (item.species === "collector/pup" ? item.id : []));
  expect(ids.sort()).toEqual(["Egg_PetsPlus_Pup", "Pet_Egg_Pup", "Pup_One", "Pup_Two"]);
  expect(species.get("collector/pup").itemId).toBe("Pup_One");
  expect(lootTables.get("bat").Item.ItemId).toBe("Pup_One");
});

test("a shipped species' first item stands for it even if the change was made by hand", () => {
  const { items } = useFolder({ "pet-types/collector/duck.json": { binding: "account" } }).loaded();
  expect(items.get("Pet_Egg_Duck").species).toBe("collector/duck");
});

test.each([
  ["that drops nothing", "bat", "bat", {}],
  ["that shares a table", "chicken", "chicken", {}],
  ["whose namesake others roll", "zombie", "zombie_only", {}],
  ["that the data folder gives another", "cow", "cow", { "mobs/farm.yml": "Cow: # ours\n  lootTable: fowl\n" }],
])("a mob %s can be given a table of its own", (_, mob, table, files) => {
  const { edit, loaded } = useFolder(files);
  const tablesOf = ({ mobs }) => Object.fromEntries([...mobs.values()].map(({ id, lootTable }) => [id, lootTable]));
  const before = tablesOf(loaded());
  expect(succeeded(edit("loot", table, only("Pet_Egg_Fox"), { mob })).mobs).toEqual([mob]);
  expect(tablesOf(loaded())).toEqual({ ...before, [mob]: table });
});

test("no table is made for a mob that does not exist", () => {
  const { edit, loaded } = useFolder();
  expect(edit("loot", "eggs", only("Pet_Egg_Fox"), { mob: "chiken" }).text).toContain('Did you mean "chicken"?');
  expect(loaded().lootTables.has("eggs")).toBe(false);
});
