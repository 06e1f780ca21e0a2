// A species' breeding rules, and what they must agree with in other files.
import type { BreedingRules } from "../../../shared/rules/breeding.ts";
import type { PetKind } from "../../../shared/rules/kinds.ts";
import type { Content } from "../content.ts";
import { didYouMean } from "../names.ts";
import type { SpeciesFile } from "../schemas/species.ts";
import type { Entry } from "./validate.ts";

export function breedingOf({ id, value: { breeding } }: Entry<SpeciesFile>, kind: PetKind): BreedingRules | undefined {
  if (!breeding) return undefined;
  const young = breeding.young?.toLowerCase() ?? id;
  return { ...breeding, group: breeding.group.toLowerCase(), young: young.includes("/") ? young : `${kind}/${young}` };
}

/** `isInDoubt` is true of a species whose own file has a fault. */
export function checkBreeding(
  entry: Entry<SpeciesFile>,
  { species, items }: Pick<Content, "species" | "items">,
  isInDoubt: (id: string) => boolean,
): void {
  const own = species.get(entry.id);
  if (!own?.breeding) return;
  const { breeding, kind, progression } = own;
  const at = (...path: string[]) => ["breeding", ...path];
  const all = [...species.values()];

  const young = species.get(breeding.young);
  if (!young && !isInDoubt(breeding.young)) {
    const names = all.flatMap((each) => (each.kind === kind ? each.shortName : []));
    const written = entry.value.breeding?.young ?? "";
    entry.fault(`There is no species "${breeding.young}".${didYouMean(written, names)}`, at("young"));
  } else if (young && young.kind !== kind) {
    entry.fault(`${young.id} is of another kind. A ${kind} pet's young is a ${kind} pet.`, at("young"));
  } else if (young?.kind === "companion" && young.binding === "account") {
    entry.fault(`A player can have only one ${young.id}, so it cannot be bred.`, at("young"), at());
  }
  const stranger = all.find((each) => each.breeding?.group === breeding.group && each.kind !== kind);
  if (stranger) entry.fault(`${stranger.id} is in this group too, and a group is of one kind.`, at("group"));
  if (breeding.level > progression.maxLevel) {
    entry.warn(`It can never breed: its maximum level is ${progression.maxLevel}.`, at("level"));
  }
  for (const id of Object.keys(breeding.items)) {
    if (items.get(id)?.species) entry.fault(`${id} holds a pet, so it cannot be a cost.`, at("items", id));
  }
}
