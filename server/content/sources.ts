// Where each item comes from, worked out from the content itself so that a hint can never go stale.
import type { Language } from "../../shared/protocol/languages.ts";
import { BLOCKS } from "../../shared/rules/landscape.ts";
import type { Content, WorldSettings } from "./content.ts";
import { nameFromId } from "./names.ts";
import type { LootContainer } from "./schemas/loot.ts";
import { listOf, nameOf, t } from "./text.ts";

/** By item id, a sentence for each way that playing leads to it. An item that is absent cannot be had by playing. */
export function itemSources(content: Content, language: Language = "en"): Map<string, string[]> {
  const reader = { content, language };
  const withChance = (way: string, chance: number) => t(reader, "source.chance", { way, percent: chance * 100 });
  const amount = (quantity: number, id: string) => t(reader, "amount", { quantity, item: nameOf(reader, "item", id) });
  const sources = new Map<string, string[]>();
  const add = (itemId: string, way: string) => sources.set(itemId, [...new Set(sources.get(itemId)).add(way)]);
  const addLoot = (tableId: string | undefined, way: string) => {
    const table = tableId === undefined ? undefined : content.lootTables.get(tableId);
    for (const [itemId, chance] of table ? dropChances(table) : []) add(itemId, withChance(way, chance));
  };
  const worlds = [...content.worlds.values()];
  const where = (holds: (world: WorldSettings) => boolean) =>
    listOf(
      reader,
      worlds.filter(holds).map(({ id }) => nameOf(reader, "world", id)),
    );
  const habitat = (mob: string) =>
    content.config.mobDrops ? where((world) => world.mobsPerPlayer > 0 && (world.spawns[mob] ?? 0) > 0) : "";
  const droppedBy = (mob: string) => t(reader, "source.mob", { mob: nameOf(reader, "mob", mob), worlds: habitat(mob) });

  for (const { item } of content.config.starterKit) add(item, t(reader, "source.starterKit"));
  for (const { id, lootTable } of content.mobs.values()) {
    if (habitat(id)) addLoot(lootTable, droppedBy(id));
  }
  for (const world of worlds) {
    const way = t(reader, "source.chests", { world: nameOf(reader, "world", world.id) });
    if (world.terrain.hutChance > 0) addLoot(world.chestLoot, way);
  }
  for (const { id, block } of content.items.values()) {
    const found = block && where((world) => naturalBlocks(world).includes(id));
    if (!found) continue;
    const way = t(reader, "source.block", { block: nameOf(reader, "item", id), worlds: found });
    add(block.drops ?? id, way);
    addLoot(block.lootTable, way);
  }

  const markets = where((world) => world.trader !== undefined);
  const price = amount(content.trader.price, content.trader.currency);
  for (const { fragment } of content.species.values()) {
    if (!fragment?.mob || fragment.chance === 0) continue;
    const { itemId, mob, chance } = fragment;
    if (habitat(mob)) add(itemId, withChance(droppedBy(mob), chance));
    else if (content.hasOwnIds && content.config.mobDrops) {
      const name = content.mobs.has(mob) ? nameOf(reader, "mob", mob) : nameFromId(mob);
      add(itemId, withChance(t(reader, "source.monster", { mob: name }), chance));
    }
  }
  // What is crafted or bought may in turn be an ingredient or the currency.
  for (let known = -1; known < sources.size; ) {
    known = sources.size;
    for (const { makes, ingredients } of content.recipes.values()) {
      const needs = Object.entries(ingredients);
      if (!needs.every(([id]) => sources.has(id))) continue;
      const amounts = needs.map(([id, quantity]) => amount(quantity, id));
      add(makes, t(reader, "source.recipe", { ingredients: listOf(reader, amounts) }));
    }
    for (const { id, itemId, fragment, evolutions } of content.species.values()) {
      if (!sources.has(itemId) && !sources.has(fragment?.itemId ?? "")) continue;
      for (const { into, level, items } of evolutions) {
        const next = content.species.get(into);
        if (!next || !Object.keys(items).every((item) => sources.has(item))) continue;
        add(next.itemId, t(reader, "source.evolution", { species: nameOf(reader, "species", id), level }));
      }
    }
    for (const { fragment } of markets && sources.has(content.trader.currency) ? content.species.values() : []) {
      if (fragment && !fragment.mob) add(fragment.itemId, t(reader, "source.trader", { worlds: markets, price }));
    }
  }
  return sources;
}

/** By item id, the chance that one roll of the container gives at least one. Items it never gives are absent. */
export function dropChances({ Type, Item: item, Containers: children = [] }: LootContainer): Map<string, number> {
  const chances = new Map<string, number>();
  if (item) {
    const { ItemId, QuantityMin, QuantityMax = QuantityMin } = item;
    if (QuantityMax > 0) chances.set(ItemId, QuantityMin > 0 ? 1 : QuantityMax / (QuantityMax + 1));
  }
  const total = Type === "Choice" ? children.reduce((sum, child) => sum + child.Weight, 0) : 100;
  for (const child of children.filter(({ Weight }) => Weight > 0)) {
    for (const [itemId, inChild] of dropChances(child)) {
      const [before, chance] = [chances.get(itemId) ?? 0, (inChild * child.Weight) / total];
      // A Choice's children exclude each other; those of Multiple are independent.
      chances.set(itemId, Type === "Choice" ? before + chance : before + chance - before * chance);
    }
  }
  return chances;
}

/** The names of the mobs, blocks and worlds' chests that roll a loot table. */
export function usersOfTable(
  { mobs, items, worlds }: Pick<Content, "mobs" | "items" | "worlds">,
  id: string,
): string[] {
  return [
    ...[...mobs.values()].flatMap(({ name, lootTable }) => (lootTable === id ? [name] : [])),
    ...[...items.values()].flatMap(({ name, block }) => (block?.lootTable === id ? [name] : [])),
    ...[...worlds.values()].flatMap(({ name, chestLoot }) => (chestLoot === id ? [`Chests in ${name}`] : [])),
  ];
}

function naturalBlocks({ terrain }: WorldSettings): string[] {
  return [
    terrain.surface,
    terrain.soil,
    terrain.rock,
    ...Object.entries(terrain.ores).flatMap(([ore, chance]) => (chance > 0 ? [ore] : [])),
    ...(terrain.treeChance > 0 ? [terrain.trunk, terrain.leaves] : []),
    ...(terrain.flowerChance > 0 ? [BLOCKS.flower] : []),
    ...(terrain.hutChance > 0 ? [terrain.wall, BLOCKS.door, BLOCKS.chest] : []),
  ];
}
