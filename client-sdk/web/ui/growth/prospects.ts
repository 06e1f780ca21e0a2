// What a pet could do next. The server decides; these only say what is worth offering.
import { type SkillTree, skillObstacle } from "../../../../shared/rules/skills.ts";
import type { CatalogSpecies, Evolution, PetDetails } from "../../../index.ts";
import type { Session } from "../session.ts";

export const PET_TABS = ["care", "skills", "evolution"] as const;
export type PetTab = (typeof PET_TABS)[number];

export function treeOf({ catalog }: Session, species: CatalogSpecies | undefined): SkillTree | undefined {
  return catalog.value.skillTrees.find(({ id }) => id === species?.skillTree);
}

export function isHungry({ mood }: PetDetails): boolean {
  return mood === "hungry" || mood === "starving";
}

/** Each with the species that it leads to. */
export function formsOf(session: Session, species: CatalogSpecies | undefined) {
  return (species?.evolutions ?? []).flatMap((evolution) => {
    const form = session.species.value.get(evolution.into);
    return form ? { ...evolution, form } : [];
  });
}

export function canEvolve({ carried }: Session, pet: PetDetails, { level, bond, items }: Evolution): boolean {
  return pet.level >= level && pet.bond >= bond && Object.entries(items).every(([id, count]) => carried(id) >= count);
}

/** The tabs of the pet's window that have something for the player to do, the most exciting first. */
export function prospectsOf(session: Session, pet: PetDetails): PetTab[] {
  const species = session.species.value.get(pet.species);
  const { skills, level } = pet;
  const waits: Record<PetTab, boolean | undefined> = {
    care: isHungry(pet),
    skills: skills && treeOf(session, species)?.skills.some((skill) => !skillObstacle(skill, level, skills)),
    evolution: formsOf(session, species).some((evolution) => canEvolve(session, pet, evolution)),
  };
  return PET_TABS.filter((tab) => waits[tab]).reverse();
}

/** The pets that are out, and then the rest. */
export function outFirst({ me }: Session): PetDetails[] {
  return [...me.pets.value.values()].sort((a, b) => Number(b.summoned) - Number(a.summoned));
}
