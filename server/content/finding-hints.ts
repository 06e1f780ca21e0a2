// The "how to get it" hints for the ways that end in a pet, and not in its egg.

import type { Language } from "../../shared/protocol/languages.ts";
import type { Content, Species } from "./content.ts";
import { nameFromId } from "./names.ts";
import { nameOf, t } from "./text.ts";

type Reader = { content: Content; language: Language };

/** Another game's monster has no name but its type. */
export function monsterName(reader: Reader, type: string): string {
  const id = type.toLowerCase();
  return reader.content.mobs.has(id) ? nameOf(reader, "mob", id) : nameFromId(type);
}

/** `sources` is from `itemSources`. A game with ids of its own hands out bait and eggs in ways that we cannot see. */
export function findingHints(reader: Reader, species: Species, sources: ReadonlyMap<string, string[]>): string[] {
  const { items, worlds, hasOwnIds } = reader.content;
  const hints: string[] = [];
  const add = (way: string, chance: number) => hints.push(t(reader, "source.chance", { way, percent: chance * 100 }));
  const { taming } = species;
  const isWild = (mob: string) => [...worlds.values()].some((world) => world.mobsPerPlayer > 0 && world.spawns[mob]);
  if (taming?.chance && (hasOwnIds || (isWild(taming.mob) && sources.has(taming.item)))) {
    const names = { mob: monsterName(reader, taming.mob), item: nameOf(reader, "item", taming.item) };
    const share = taming.belowHealth;
    add(share ? t(reader, "source.tamingHurt", { ...names, share }) : t(reader, "source.taming", names), taming.chance);
  }
  for (const { id, mysteryEgg } of items.values()) {
    const outcome = mysteryEgg?.odds.find((each) => each.species === species.id);
    if (!outcome || !(hasOwnIds || sources.has(id))) continue;
    add(t(reader, "source.mysteryEgg", { item: nameOf(reader, "item", id) }), outcome.chance);
  }
  return hints;
}
