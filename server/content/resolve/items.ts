// The items that files declare, and those that species bring with them.

import type { ItemKind } from "../../../shared/rules/filter.ts";
import { RARITIES, VESSELS } from "../../../shared/rules/kinds.ts";
import type { Item, Species } from "../content.ts";
import { nameFromId } from "../names.ts";
import { type ItemFile, itemSchema } from "../schemas/items.ts";
import { plainItemTemplate, plainName } from "./item-info.ts";
import type { Entry } from "./validate.ts";

const FRAGMENT_STACK = 200;

export type ItemPattern = (typeof VESSELS)[keyof typeof VESSELS] | "fragment";

const KIND_OF_PART = {
  weapon: "weapon",
  armor: "armor",
  miningPower: "tool",
  gliderDurability: "glider",
  food: "consumable",
  block: "block",
  scroll: "utility",
  petFood: "consumable",
  resetsSkills: "utility",
} as const satisfies Partial<Record<keyof ItemFile, ItemKind>>;

const PARTS = Object.keys(KIND_OF_PART) as (keyof typeof KIND_OF_PART)[];
const GEAR: readonly ItemKind[] = ["weapon", "armor", "tool", "glider"];

/** A file may rename or recolour a generated item by declaring the same id. */
export function resolveItems(declared: readonly Entry<ItemFile>[], species: Iterable<Species>): Map<string, Item> {
  const all = [...species];
  const generated = new Map(all.flatMap(itemsOf).map((item) => [item.id.toLowerCase(), item]));
  const items = new Map<string, Item>();
  for (const entry of declared) {
    const base = generated.get(entry.id.toLowerCase());
    const item = base ? restyle(base, entry) : complete(entry);
    items.set(item.id, item);
  }
  for (const item of generated.values()) if (!items.has(item.id)) items.set(item.id, item);
  // An id that something else has taken since is that thing's.
  const taken = new Set([...items.keys()].map((id) => id.toLowerCase()));
  for (const { itemId, formerItemIds } of all) {
    const item = items.get(itemId);
    for (const id of formerItemIds) if (item && !taken.has(id.toLowerCase())) items.set(id, { ...item, id });
  }
  return items;
}

function complete(entry: Entry<ItemFile>): Item {
  const { id, says, fault } = entry;
  const { "item-info": info, ...value } = entry.value;
  const implied = PARTS.filter((part) => entry.value[part] !== undefined).map((part) => KIND_OF_PART[part]);
  const kinds = [...new Set([...value.kinds, ...implied])];
  const isGear = kinds.some((kind) => GEAR.includes(kind));
  if (isGear && says(["maxStack"]) && value.maxStack > 1) {
    fault("Weapons, armour, tools and gliders do not stack.", ["maxStack"]);
  }
  const name = value.name ?? plainName(info?.name) ?? nameFromId(id);
  const item = { ...value, id, name, kinds, maxStack: isGear || info?.unique ? 1 : value.maxStack };
  return info ? { ...item, info: plainItemTemplate(entry, info, name) } : item;
}

const PLAIN_ITEM = itemSchema.parse({ kinds: ["utility"] });

function itemsOf({ id, kind, name, rarity, binding, itemId, look, fragment }: Species): Item[] {
  const plain = { ...PLAIN_ITEM, quality: RARITIES.indexOf(rarity), color: look.colors[0] ?? PLAIN_ITEM.color };
  const vessel = nameFromId(binding === "item" ? VESSELS[kind] : "egg");
  const own = { ...plain, id: itemId, name: `${name} ${vessel}`, maxStack: 1, species: id };
  if (!fragment) return [own];
  return [own, { ...plain, id: fragment.itemId, name: `Pet Fragment: ${name}`, maxStack: FRAGMENT_STACK }];
}

/** A species' egg, rune or horn, and its fragment if it has one, as they are named unless a file renames them. */
export function generatedItemsOf(species: Species): { id: string; name: string; pattern: ItemPattern }[] {
  const vessel = species.binding === "item" ? VESSELS[species.kind] : "egg";
  return itemsOf(species).flatMap<{ id: string; name: string; pattern: ItemPattern }>(({ id, name }) =>
    id === species.itemId
      ? [id, ...species.formerItemIds].map((id) => ({ id, name, pattern: vessel }))
      : { id, name, pattern: "fragment" },
  );
}

function restyle(base: Item, { value, says, fault }: Entry<ItemFile>): Item {
  for (const key of [...PARTS, "kinds", "quality", "maxStack", "item-info"]) {
    if (says([key])) fault(`${base.id} belongs to a species, so it can have a name and a color but no ${key}.`, [key]);
  }
  const color = says(["color"]) ? value.color : base.color;
  return { ...base, name: value.name ?? base.name, color, ...(value.art && { art: value.art }) };
}
