// A collector's pickup filter, with its verdict on each item worked out once.
import { isForPets, type PickupFilter, passesFilter } from "../../../shared/rules/filter.ts";
import { initialFilter } from "../../content/settings.ts";
import { nameOf } from "../../content/text.ts";
import type { Body } from "../body.ts";
import type { Asker } from "../owner.ts";

export type ItemFilter = (itemId: string) => boolean;

/** An edit replaces a filter, so its verdicts hold for as long as the content and its owner's language do. */
const KNOWN = new WeakMap<PickupFilter, Asker & { passes: ItemFilter }>();

export function filterOf({ owner: { content, language }, pet: { filter } }: Body): ItemFilter {
  const known = KNOWN.get(filter);
  if (known?.content === content && known.language === language) return known.passes;
  const passes = rememberVerdicts({ content, language }, filter);
  KNOWN.set(filter, { content, language, passes });
  return passes;
}

function rememberVerdicts(reader: Asker, filter: PickupFilter): ItemFilter {
  const verdicts = new Map<string, boolean>();
  return (id) => {
    let passes = verdicts.get(id);
    if (passes === undefined) {
      passes = judge(reader, filter, id);
      verdicts.set(id, passes);
    }
    return passes;
  };
}

function judge(reader: Asker, filter: PickupFilter, id: string): boolean {
  const { items, species } = reader.content;
  const { kinds = [], quality = 0, mysteryEgg } = items.get(id) ?? {};
  const name = nameOf(reader, "item", id);
  const item = { id, name, kinds, quality, isForPets: isForPets(species.values(), { id, mysteryEgg }) };
  return passesFilter(filter, item, initialFilter(reader));
}
