// What a species says of other species and of items, which can be checked only once all of those are resolved.
import type { Evolution } from "../../../shared/protocol/catalog.ts";
import type { PetKind } from "../../../shared/rules/kinds.ts";
import type { Content, Species } from "../content.ts";
import { quote } from "../fault.ts";
import { didYouMean } from "../names.ts";
import type { SpeciesFile } from "../schemas/species.ts";
import type { Entry } from "./validate.ts";

export function evolutionsOf({ evolutions }: SpeciesFile, kind: PetKind): Evolution[] {
  return evolutions.map(({ into, ...needs }) => ({
    into: (into.includes("/") ? into : `${kind}/${into}`).toLowerCase(),
    ...needs,
  }));
}

/** `isInDoubt` is true of a species whose own file has a fault. */
export function checkGrowth(
  entry: Entry<SpeciesFile>,
  { species: all, items }: Pick<Content, "species" | "items">,
  isInDoubt: (speciesId: string) => boolean,
): void {
  const species = all.get(entry.id);
  if (!species) return;
  species.evolutions.forEach(({ into, level }, index) => {
    const cause = isInDoubt(into) ? undefined : faultOfTarget(all, species, into, index);
    if (cause) entry.fault(cause, ["evolutions", index, "into"]);
    // The rest are warnings: a change to one species' binding or maximum must not stop a server from starting.
    const { binding = species.binding } = all.get(into) ?? {};
    if (!cause && binding !== species.binding && entry.isOwn(["evolutions", index, "into"])) {
      entry.warn(`${into} is bound to its ${binding}, so this cannot evolve into it.`, ["evolutions", index, "into"]);
    }
    const { maxLevel } = species.progression;
    if (level > maxLevel && entry.isOwn(["evolutions", index, "level"])) {
      entry.warn(`It only goes up to level ${maxLevel}, so it cannot evolve here.`, ["evolutions", index, "level"]);
    }
  });
  for (const [id, { level }] of Object.entries(entry.value.abilities)) {
    const { maxLevel } = species.progression;
    if (level > maxLevel && entry.isOwn(["abilities", id, "level"])) {
      entry.warn(`It only goes up to level ${maxLevel}, so it can never cast this.`, ["abilities", id, "level"]);
    }
  }
  species.favouriteFoods.forEach((id, index) => {
    if (items.has(id) && !items.get(id)?.petFood && entry.isOwn(["favouriteFoods", index])) {
      entry.warn(`No pet eats ${id}. Give that item a "petFood".`, ["favouriteFoods", index]);
    }
  });
}

function faultOfTarget(all: Content["species"], species: Species, into: string, index: number): string | undefined {
  const { id, kind, evolutions } = species;
  const target = all.get(into);
  if (!into.startsWith(`${kind}/`)) return `A ${kind} pet can only evolve into another of its kind, not ${into}.`;
  if (!target) {
    const names = [...all.values()].flatMap((each) => (each.kind === kind ? each.shortName : []));
    return `There is no species ${quote(into)}.${didYouMean(into.slice(kind.length + 1), names)}`;
  }
  if (evolutions.findIndex((each) => each.into === into) < index) return `${into} is listed twice.`;
  const ways = new Map([[into, [id, into]]]);
  for (const [from, way] of ways) {
    for (const next of all.get(from)?.evolutions ?? [])
      if (!ways.has(next.into)) ways.set(next.into, [...way, next.into]);
  }
  const cycle = ways.get(id);
  return cycle && `Evolutions must not form a cycle, and these do: ${cycle.join(" > ")}.`;
}
