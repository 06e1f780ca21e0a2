import type { Catalog, CatalogItem, CatalogMob, CatalogSpecies } from "../index.ts";

/** The catalog by id. An operator can add content while the page is open, so any id may be missing. */
export interface Index {
  species: ReadonlyMap<string, CatalogSpecies>;
  items: ReadonlyMap<string, CatalogItem>;
  mobs: ReadonlyMap<string, CatalogMob>;
}

export function indexCatalog({ species, items, mobs }: Catalog): Index {
  const byId = <T extends { id: string }>(list: T[]) => new Map(list.map((each) => [each.id, each]));
  return { species: byId(species), items: byId(items), mobs: byId(mobs) };
}
