// The names by which scripts know items.
import type { Content, Item } from "./content.ts";
import { lookUp } from "./names.ts";

/** "Diamond Ore", DIAMOND_ORE and minecraft:diamond_ore are one name. */
export function foldName(name: string): string {
  return name
    .toLowerCase()
    .replace(/^minecraft:/, "")
    .replace(/[\s_-]/g, "");
}

/** By its id; or the blank item of the pet with that code or id; or by its name. */
export function itemCalled({ items, species }: Pick<Content, "items" | "species">, typed: string): Item | undefined {
  const byId = lookUp(items, typed);
  if (byId) return byId;
  const wanted = foldName(typed);
  for (const { id, code, itemId } of species.values()) {
    if (foldName(id) === wanted || (code && foldName(code) === wanted)) return items.get(itemId);
  }
  return [...items.values()].find(({ id, name }) => foldName(id) === wanted || foldName(name) === wanted);
}
