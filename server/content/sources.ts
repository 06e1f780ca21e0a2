// Where each item comes from, worked out from the content itself so that a hint can never go stale.
import { BLOCKS } from "../../shared/rules/landscape.ts";
import type { Content, WorldSettings } from "./content.ts";
import type { LootContainer } from "./schemas/loot.ts";

/** By item id, a sentence for each way that playing leads to it. An item that is absent cannot be had by playing. */
export function itemSources(content: Content): Map<string, string[]> {
  const sources = new Map<string, string[]>();
  const add = (itemId: string, way: string) => sources.set(itemId, [...new Set(sources.get(itemId)).add(way)]);
  const addLoot = (tableId: string | undefined, way: string) => {
    const table = tableId === undefined ? undefined : content.lootTables.get(tableId);
    for (const [itemId, chance] of table ? dropChances(table) : []) add(itemId, `${way} (${percent(chance)})`);
  };
  const worlds = [...content.worlds.values()];
  const where = (holds: (world: WorldSettings) => boolean) => listOf(worlds.filter(holds).map(({ name }) => name));
  const habitat = (mob: string) =>
    content.config.mobDrops ? where((world) => world.mobsPerPlayer > 0 && (world.spawns[mob] ?? 0) > 0) : "";

  for (const { item } of content.config.starterKit) add(item, "In the starter kit");
  for (const { id, name, lootTable } of content.mobs.values()) {
    if (habitat(id)) addLoot(lootTable, `Dropped by ${name} in ${habitat(id)}`);
  }
  for (const world of worlds) {
    if (world.terrain.hutChance > 0) addLoot(world.chestLoot, `In the chests of huts in ${world.name}`);
  }
  for (const { id, name, block } of content.items.values()) {
    const found = block && where((world) => naturalBlocks(world).includes(id));
    if (!found) continue;
    add(block.drops ?? id, `From breaking ${name} in ${found}`);
    addLoot(block.lootTable, `From breaking ${name} in ${found}`);
  }

  const markets = where((world) => world.trader !== undefined);
  const price = `${content.trader.price} ${content.items.get(content.trader.currency)?.name}`;
  for (const { fragment } of content.species.values()) {
    if (!fragment?.mob || fragment.chance === 0 || !habitat(fragment.mob)) continue;
    const dropper = `${content.mobs.get(fragment.mob)?.name} in ${habitat(fragment.mob)}`;
    add(fragment.itemId, `Dropped by ${dropper} (${percent(fragment.chance)})`);
  }
  // What is crafted or bought may in turn be an ingredient or the currency.
  for (let known = -1; known < sources.size; ) {
    known = sources.size;
    for (const { makes, ingredients } of content.recipes.values()) {
      const needs = Object.entries(ingredients);
      if (!needs.every(([id]) => sources.has(id))) continue;
      add(makes, `Crafted from ${listOf(needs.map(([id, quantity]) => `${quantity} ${content.items.get(id)?.name}`))}`);
    }
    for (const { fragment } of markets && sources.has(content.trader.currency) ? content.species.values() : []) {
      if (fragment && !fragment.mob) add(fragment.itemId, `Sold by wandering traders in ${markets} for ${price} each`);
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

function percent(chance: number): string {
  return `${Number((chance * 100).toPrecision(2))}%`;
}

const LIST = new Intl.ListFormat("en-GB");

function listOf(names: string[]): string {
  return LIST.format(names);
}
