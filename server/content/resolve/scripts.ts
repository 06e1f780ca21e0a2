// Scripts are resolved last, since their lines name items, mobs and worlds.

import type { Content, Species } from "../content.ts";
import type { Layer } from "../files/layer.ts";
import { scriptTextKeys } from "../locales/overrides.ts";
import type { SpeciesFile } from "../schemas/species.ts";
import type { Scope } from "./conform.ts";
import { resolveScript } from "./script.ts";
import type { Entry } from "./validate.ts";

export function withScripts(
  entries: readonly Entry<SpeciesFile>[],
  content: Pick<Content, "config" | "items" | "species" | "mobs" | "vocabulary">,
  layer: Layer,
  { ids, unread, hasOwnIds = false }: Scope,
): Map<string, Species> {
  const isInDoubt = (typed: string) => {
    const name = typed.toLowerCase();
    const [item, mob] = [ids.item?.get(name), ids.mob?.get(name)];
    return unread.has(name) || (!!item && !content.items.has(item)) || (!!mob && !content.mobs.has(mob));
  };
  const known = {
    ...content,
    worlds: [...(ids.world?.values() ?? [])],
    texts: scriptTextKeys(layer),
    isInDoubt,
    hasOwnIds,
  };
  const species = new Map(content.species);
  for (const entry of entries) {
    const [plain, script] = [species.get(entry.id), resolveScript(entry, known)];
    if (plain && script) species.set(entry.id, { ...plain, script });
  }
  return species;
}
