// The rules that a schema cannot state, because they involve two values or two files.
import type { z } from "zod";
import { BLOCKS } from "../../../shared/rules/landscape.ts";
import { CARRY_SLOTS } from "../../../shared/rules/slots.ts";
import type { Content, Item, MobType } from "../content.ts";
import type { Path } from "../files/tree.ts";
import { didYouMean } from "../names.ts";
import type { Acquisition } from "../schemas/acquisition.ts";
import type { Config } from "../schemas/config.ts";
import type { ItemFile, recipeSchema } from "../schemas/items.ts";
import type { LootContainer } from "../schemas/loot.ts";
import type { StatPool } from "../schemas/stat-pool.ts";
import type { worldSchema } from "../schemas/worlds.ts";
import { usersOfTable } from "../sources.ts";
import type { Scope } from "./conform.ts";
import { NO_POOL } from "./species.ts";
import type { Entry } from "./validate.ts";

type Items = ReadonlyMap<string, Item>;
type Faulty = Pick<Entry<unknown>, "fault">;

const NOT_ITEMS = [BLOCKS.air, BLOCKS.bedrock, BLOCKS.lava, BLOCKS.openDoor].map((id) => id.toLowerCase());
const TERRAIN_BLOCKS = ["surface", "soil", "rock", "trunk", "leaves", "wall"] as const;

function checkOrder<K extends string>(entry: Faulty, path: Path, values: { [key in K]?: number }, min: K, max: K) {
  const [low, high] = [values[min], values[max]];
  if (low === undefined || high === undefined || low <= high) return;
  entry.fault(`${min} (${low}) is above ${max} (${high}).`, [...path, min], [...path, max]);
}

/** Whatever is used up could take a hatched pet with it. */
function checkExpendable(entry: Faulty, path: Path, item: Item | undefined, use: string): void {
  if (item?.species) entry.fault(`${item.id} holds a pet, so it cannot be ${use}.`, path);
}

export function checkStatPool(entry: Entry<StatPool>): void {
  for (const [rarity, rule] of Object.entries(entry.value.rarityRules)) {
    checkOrder(entry, ["rarityRules", rarity], rule, "minQuality", "maxQuality");
    if (rule.unlockLevels.some((level, slot) => level < (rule.unlockLevels[slot - 1] ?? 0))) {
      entry.fault("unlockLevels must go from the lowest to the highest.", ["rarityRules", rarity, "unlockLevels"]);
    }
  }
  for (const [id, pool] of Object.entries(entry.value.pools)) {
    if (id.toLowerCase() === NO_POOL)
      entry.fault(`"${NO_POOL}" means no pool, so no pool can have it as a name.`, ["pools", id]);
    for (const [type, range] of Object.entries(pool)) {
      checkOrder(entry, ["pools", id, type], range, "minBase", "maxBase");
      checkOrder(entry, ["pools", id, type], range, "minPerLevel", "maxPerLevel");
    }
  }
}

export function checkConfig({ value, fault }: Entry<Config>, items: Items): void {
  let slots = 0;
  for (const { item, quantity } of value.starterKit)
    slots += Math.ceil(quantity / (items.get(item)?.maxStack ?? quantity));
  if (slots > CARRY_SLOTS)
    fault(`The starter kit needs ${slots} slots, and a player has ${CARRY_SLOTS}.`, ["starterKit"]);
}

export function checkAcquisition(entry: Entry<Acquisition>, items: Items): void {
  const { trader } = entry.value;
  checkOrder(entry, ["trader"], trader, "minStock", "maxStock");
  checkExpendable(entry, ["trader", "currency"], items.get(trader.currency), "a currency");
}

export function checkItem(entry: Entry<ItemFile>, items: Items): void {
  const ammo = entry.value.weapon?.ammo;
  if (ammo) checkExpendable(entry, ["weapon", "ammo"], items.get(ammo), "ammunition");
  if (NOT_ITEMS.includes(entry.id.toLowerCase()))
    entry.fault(`${entry.id} is part of the terrain, and cannot be an item.`);
  if (Object.values<string>(BLOCKS).includes(entry.id) && !NOT_ITEMS.includes(entry.id.toLowerCase())) {
    checkBlock(entry, ["block"], items.get(entry.id));
  }
}

export function checkRecipe(entry: Entry<z.output<typeof recipeSchema>>, items: Items): void {
  const ingredients = Object.keys(entry.value.ingredients);
  if (ingredients.length === 0) entry.fault("A recipe needs at least one ingredient.", ["ingredients"]);
  for (const id of ingredients) checkExpendable(entry, ["ingredients", id], items.get(id), "an ingredient");
}

export function checkLoot(entry: Faulty, container: LootContainer, path: Path = ["Container"]): void {
  const { Type, Item: item, Containers: children = [] } = container;
  const isGroup = Type === "Multiple" || Type === "Choice";
  if (Type === "Single" && !item) entry.fault("A Single container needs an Item.", path);
  if (Type !== "Single" && item)
    entry.fault(`Only a Single container has an Item; this is ${Type}.`, [...path, "Item"], [...path, "Type"]);
  if (!isGroup && children.length > 0) {
    entry.fault(
      `Only Multiple and Choice have Containers; this is ${Type}.`,
      [...path, "Containers"],
      [...path, "Type"],
    );
  }
  if (Type === "Choice" && !children.some((child) => child.Weight > 0)) {
    entry.fault("A Choice needs at least one container with a Weight above 0.", path);
  }
  if (item) checkOrder(entry, [...path, "Item"], item, "QuantityMin", "QuantityMax");
  children.forEach((child, index) => {
    const childPath = [...path, "Containers", index];
    if (Type === "Multiple" && child.Weight > 100) {
      entry.fault(`Inside Multiple a Weight is a percent, so at most 100, not ${child.Weight}.`, [
        ...childPath,
        "Weight",
      ]);
    }
    checkLoot(entry, child, childPath);
  });
}

/** A table that nothing rolls, with nearly a mob's name, was meant for that mob. */
export function checkTableName(table: Entry<unknown>, { ids, mentioned }: Scope): void {
  if (ids.mob?.has(table.id) || mentioned.some(({ referent, id }) => referent === "loot table" && id === table.id))
    return;
  const meant = didYouMean(table.id, ids.mob?.values() ?? []);
  if (meant) table.fault(`Nothing rolls this table, and no mob is named "${table.id}".${meant}`);
}

export function checkTableUse(table: Entry<unknown>, content: Pick<Content, "mobs" | "items" | "worlds">): void {
  if (usersOfTable(content, table.id).length > 0) return;
  table.warn(
    `Nothing rolls the loot table "${table.id}". Name it as a mob's or a block's lootTable, or a world's chestLoot.`,
  );
}

function checkBlock(entry: Faulty, path: Path, item: Item | undefined): void {
  if (item && !item.block) entry.fault(`${item.id} is part of the terrain, so its item needs a "block" part.`, path);
}

export function checkWorld(
  entry: Entry<z.output<typeof worldSchema>>,
  items: Items,
  mobs: ReadonlyMap<string, MobType>,
  acquisition: Acquisition,
) {
  const { terrain, spawns, spawnRadius, trader } = entry.value;
  for (const key of TERRAIN_BLOCKS) checkBlock(entry, ["terrain", key], items.get(terrain[key]));
  for (const ore of Object.keys(terrain.ores)) checkBlock(entry, ["terrain", "ores", ore], items.get(ore));
  if (Object.values(terrain.ores).reduce((sum, chance) => sum + chance, 0) > 1 + 1e-9) {
    entry.fault("The ores' chances add up to more than 1.", ["terrain", "ores"]);
  }
  if (spawnRadius >= terrain.radius) {
    entry.fault(
      `spawnRadius must be below the terrain's radius (${terrain.radius}).`,
      ["spawnRadius"],
      ["terrain", "radius"],
    );
  }
  if (trader && mobs.get(trader.mob)?.trader === false) {
    entry.fault(`${trader.mob} is not a trader: its mob type needs "trader": true.`, ["trader", "mob"]);
  }
  if (trader && !acquisition.trader.currency) {
    entry.fault("A trader needs something to be paid in. Name an item as trader.currency in acquisition.json.", [
      "trader",
    ]);
  }
  for (const mob of Object.keys(spawns)) {
    if (mobs.get(mob)?.trader) entry.fault(`${mob} is a trader: name it under "trader" instead.`, ["spawns", mob]);
  }
}
