// A tree's own abilities become those of each species that names it, so that they are written once.
import { quote } from "../fault.ts";
import type { Path } from "../files/tree.ts";
import type { SkillTreeFile } from "../schemas/growth.ts";
import type { SpeciesFile } from "../schemas/species.ts";
import type { Entry } from "./validate.ts";

/** The ids of the tree's abilities that a species takes: all but those that it has under the same id. */
export function abilitiesFromTree(species: SpeciesFile, tree: SkillTreeFile | undefined): string[] {
  return Object.keys(tree?.abilities ?? {}).filter((id) => !Object.hasOwn(species.abilities, id));
}

/** A fault in an ability of the tree's is reported in the tree's file, where it has the same path. */
export function withTreeAbilities(
  entry: Entry<SpeciesFile>,
  tree: Entry<SkillTreeFile> | undefined,
): Entry<SpeciesFile> {
  if (!tree) return entry;
  const abilities = { ...entry.value.abilities };
  const taken = abilitiesFromTree(entry.value, tree.value);
  for (const [id, ability] of Object.entries(tree.value.abilities)) if (taken.includes(id)) abilities[id] = ability;
  for (const [key, skill] of Object.entries(tree.value.skills)) {
    skill.abilities.forEach((name, index) => {
      if (Object.hasOwn(abilities, name.toLowerCase())) return;
      const cause = `Neither this tree nor ${entry.id} has an ability ${quote(name)}, so nothing is unlocked.`;
      tree.warn(cause, ["skills", key, "abilities", index]);
    });
  }
  if (taken.length === 0) return entry;
  const fileOf = ([key, id]: Path = []) => (key === "abilities" && taken.includes(String(id)) ? tree : entry);
  return {
    ...entry,
    value: { ...entry.value, abilities },
    says: (path) => path.join() === "abilities" || fileOf(path).says(path),
    isShipped: (path) => fileOf(path).isShipped(path),
    fault: (cause, ...paths) => fileOf(paths[0]).fault(cause, ...paths),
    warn: (cause, path) => fileOf(path).warn(cause, path),
    faultWithin: (cause, path, at, isWarning) => fileOf(path).faultWithin(cause, path, at, isWarning),
  };
}
