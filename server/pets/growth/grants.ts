// What a pet has from its skills and its bond. Like every power, it is derived afresh and never stored.
import type { Modifier } from "../../../shared/rules/attributes.ts";
import { bondTier } from "../../../shared/rules/bond.ts";
import { rankOf, replayPicks, type Skill, type SkillProgress } from "../../../shared/rules/skills.ts";
import type { Species } from "../../content/content.ts";
import type { Pet } from "../saving/records.ts";

export function skillProgress({ skillTree }: Species, { level, skills }: Pet): SkillProgress | undefined {
  return skillTree && replayPicks(skillTree, level, skills).progress;
}

/** One entry for each rank that counts. */
function learned({ skillTree }: Species, { level, skills }: Pet): Skill[] {
  if (!skillTree || skills.length === 0) return [];
  const { progress } = replayPicks(skillTree, level, skills);
  return skillTree.skills.flatMap((skill) => Array<Skill>(rankOf(progress, skill.id)).fill(skill));
}

/** One for each attribute. */
export function grownModifiers(species: Species, pet: Pet): Modifier[] {
  const { bonus } = bondTier(pet.bond);
  if (bonus === 0 && pet.skills.length === 0) return [];
  const fromBond = bonus === 0 ? [] : species.bondBonuses.map((each) => ({ ...each, value: each.value * bonus }));
  const sums = new Map<string, Modifier>();
  for (const each of [...learned(species, pet).flatMap(({ bonuses }) => bonuses), ...fromBond]) {
    sums.set(each.attribute, { ...each, value: each.value + (sums.get(each.attribute)?.value ?? 0) });
  }
  return [...sums.values()];
}

/** The skill that would unlock an ability, named in lower case. Undefined if it is unlocked, or no skill names it. */
export function skillNeededFor(species: Species, pet: Pet, ability: string): Skill | undefined {
  const unlocks = ({ abilities }: Skill) => abilities.includes(ability);
  const skill = species.skillTree?.skills.find(unlocks);
  return skill && !learned(species, pet).some(unlocks) ? skill : undefined;
}

export function backpackSlotsFromSkills(species: Species, pet: Pet): number {
  return learned(species, pet).reduce((sum, { backpackSlots }) => sum + backpackSlots, 0);
}
