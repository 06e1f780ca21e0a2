// The public face of the content. Fields are picked one by one, so that nothing of an operator's can leak.
import type { Catalog, CatalogSpecies } from "../../shared/protocol/catalog.ts";
import type { Content, Species } from "./content.ts";
import { itemSources } from "./sources.ts";

export function buildCatalog(content: Content): Catalog {
  const sources = itemSources(content);
  return {
    species: [...content.species.values()].map((species) => describeSpecies(species, sources)),
    items: [...content.items.values()].map(({ id, name, kinds, quality, maxStack, color }) => ({
      id,
      name,
      kinds,
      quality,
      maxStack,
      color,
    })),
    mobs: [...content.mobs.values()].map(({ id, name, temper, boss, trader, look }) => ({
      id,
      name,
      temper,
      boss,
      trader,
      look,
    })),
    recipes: [...content.recipes.values()].map(({ id, ingredients, makes, quantity }) => ({
      id,
      ingredients,
      itemId: makes,
      quantity,
    })),
    worlds: [...content.worlds.values()].map(({ id, name, maxPlayers }) => ({ id, name, maxPlayers })),
    defaultWorld: content.config.defaultWorld,
    modules: content.config.modules,
  };
}

function describeSpecies(species: Species, sources: ReadonlyMap<string, string[]>): CatalogSpecies {
  const { id, kind, name, rarity, description, binding, itemId, section, progression, powers, fragment, look } =
    species;
  const fragmentWays = (fragment && sources.get(fragment.itemId)) ?? [];
  return {
    id,
    kind,
    name,
    rarity,
    maxLevel: progression.maxLevel,
    description,
    binding,
    itemId,
    section,
    progression,
    statUnlockLevels: species.stats.unlockLevels,
    powers,
    rideSpeed: kind === "mount" ? species.rideSpeed : undefined,
    fragment: fragment && { itemId: fragment.itemId, required: fragment.required },
    howToGet: [...(sources.get(itemId) ?? []), ...fragmentWays.map((way) => `${fragment?.required} fragments: ${way}`)],
    look,
  };
}
