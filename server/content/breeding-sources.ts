import type { Content, Species } from "./content.ts";
import { listOf, nameOf, type Reader, t } from "./text.ts";

/** The "how to get it" hint of a species that can be bred. One that only its own kind bears needs `hasOtherWay`. */
export function breedingWays(reader: Reader & { content: Content }, young: Species, hasOtherWay: boolean): string[] {
  const all = [...reader.content.species.values()];
  const parents = all.filter((each) => each.breeding?.young === young.id && (hasOtherWay || each.id !== young.id));
  return parents.map(({ id, breeding }) => {
    const mates = all.flatMap((each) =>
      each.breeding?.group === breeding?.group ? nameOf(reader, "species", each.id) : [],
    );
    const species = nameOf(reader, "species", id);
    return t(reader, "source.breeding", { species, level: breeding?.level ?? 1, mates: listOf(reader, mates) });
  });
}
