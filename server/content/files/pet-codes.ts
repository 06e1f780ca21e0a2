// Files in which pets are keyed by code, at the top level or under `Pets:`.
import { PET_KINDS, type PetKind } from "../../../shared/rules/kinds.ts";
import { type Fault, quote } from "../fault.ts";
import { didYouMean } from "../names.ts";
import { scriptFields } from "../schemas/script.ts";
import { speciesSchema } from "../schemas/species.ts";
import { translateSpecies } from "./dialects.ts";
import type { Draft } from "./layer.ts";
import { choiceIn } from "./spelling.ts";
import { type Field, fieldOf, fieldsOf, type MapNode, mergeTrees, scalarNode, textAt } from "./tree.ts";

const SCRIPT_KEYS = Object.keys(scriptFields);
const SPECIES_KEYS = ["kind", ...Object.keys(speciesSchema.shape)];
/** The keys of a species that themselves hold keys, and so could be taken for a pet's code. */
const HOLDERS = [
  "actions",
  "backpack",
  "breeding",
  "upgrades",
  "item-info",
  "exp",
  "variables",
  "look",
  "bonuses",
  "xpSources",
  "abilities",
  "taming",
  "variants",
];

function isAction({ key, node }: Field): boolean {
  return !choiceIn(key, SPECIES_KEYS) && fieldOf(node, "event") !== undefined;
}

function isPet({ key, node }: Field): boolean {
  if (choiceIn(key, HOLDERS)) return false;
  if (fieldsOf(node).some(isAction)) return true;
  const keys = fieldsOf(node).map((field) => field.key);
  // "Imp" may be a pet, or a misspelt "exp". A short key is too near too many others to tell which.
  const isScriptKey = (each: string) =>
    choiceIn(each, SCRIPT_KEYS) || (each.length > 5 && didYouMean(each, SCRIPT_KEYS));
  if (didYouMean(key, HOLDERS)) return keys.some(isScriptKey);
  return keys.some((each) => didYouMean(each, SPECIES_KEYS));
}

/** The pets of such a file; undefined for a file that is one species. A code that starts with "_" is a template. */
export function codedEntries(file: MapNode, faults: Fault[]): Field[] | undefined {
  const fields = file.fields.filter(({ key }) => !key.startsWith("_"));
  const pets = fieldOf(file, "pets");
  if (pets?.node.kind !== "map") {
    const namesSpeciesKey = fields.some((field) => choiceIn(field.key, SPECIES_KEYS) && !isPet(field));
    return !namesSpeciesKey && fields.some(isPet) ? fields : undefined;
  }
  for (const { key, place } of fields.filter((field) => field !== pets)) {
    faults.push({ ...place, cause: `Unknown key ${quote(key)}. Beside "Pets" there is nothing else; indent it.` });
  }
  return pets.node.fields.filter(({ key }) => !key.startsWith("_"));
}

/** An entry with only `item-info` is a plain item. `usualKind` is its folder's. */
export function codedDraft(
  { key, place, node }: Field,
  usualKind: PetKind,
  faults: Fault[],
): { section: "items" | "pet-types"; draft: Draft } | undefined {
  const id = key.replace(/[ -]/g, "_");
  if (!/^\w{1,48}$/.test(id)) {
    const cause = `A code is up to 48 letters, digits, underscores, hyphens or spaces, not ${quote(key)}.`;
    return void faults.push({ ...place, cause });
  }
  if (node.kind !== "map") {
    const cause = `${quote(key)} stands where a pet's code should. If it is a key of the pet above, indent it.`;
    return void faults.push({ ...place, cause });
  }
  if (node.fields.length === 1 && fieldOf(node, "item-info")) return { section: "items", draft: { id, place, node } };

  const kindField = fieldOf(node, "kind");
  const typed = textAt(node, ["kind"]) ?? "";
  const kind = kindField ? choiceIn(typed, PET_KINDS) : usualKind;
  if (!kind) {
    const cause = `kind is one of: ${PET_KINDS.join(", ")}.${didYouMean(typed, PET_KINDS)}`;
    return void faults.push({ ...(kindField?.node.place ?? place), cause });
  }
  const code = fieldOf(node, "code") ? [] : [{ key: "code", place, node: scalarNode(key, place) }];
  const fields = [...node.fields.filter((field) => field !== kindField), ...code];
  const species = translateSpecies(withActionsGathered({ ...node, fields }), faults);
  return { section: "pet-types", draft: { id: `${kind}/${id.toLowerCase()}`, place, node: species } };
}

/** An action may stand directly under its pet's code. */
function withActionsGathered(pet: MapNode): MapNode {
  const loose = pet.fields.filter(isAction);
  if (loose.length === 0) return pet;
  const under = (key: string, node: MapNode): MapNode => ({ ...pet, fields: [{ key, place: pet.place, node }] });
  const rest = { ...pet, fields: pet.fields.filter((field) => !loose.includes(field)) };
  return mergeTrees(under("actions", under("default", { ...pet, fields: loose })), rest) as MapNode;
}
