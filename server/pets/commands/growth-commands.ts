// What players do about their pets' skills, evolution and bond.
import { isRefusal } from "../../../shared/protocol/results.ts";
import { evolve, showEvolutions } from "../growth/evolution.ts";
import { feed, showBond } from "../growth/feeding.ts";
import { learnSkill, resetSkills, showSkills } from "../growth/skills.ts";
import type { Owner } from "../owner.ts";
import type { PetAnswer } from "../ownership/details.ts";
import { selectPet } from "../ownership/select.ts";
import type { Outcome } from "../requests/jobs.ts";
import { playerCommands } from "../requests/player-command.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";

function onPet<P extends { pet: string }>(
  run: (system: PetSystem, owner: Owner, pet: Pet, payload: P) => Outcome<PetAnswer>,
) {
  return (system: PetSystem, owner: Owner, payload: P) => {
    const pet = selectPet(owner, payload.pet);
    return isRefusal(pet) ? pet : run(system, owner, pet, payload);
  };
}

export const GROWTH_COMMANDS = playerCommands("pets.use", {
  skills: { lines: ["/pet skills <pet>"], query: true, run: onPet(showSkills) },
  learnSkill: {
    lines: ["/pet learn <pet> <skill> [rank]"],
    changesWorld: true,
    run: onPet((system, owner, pet, { skill, rank }) => learnSkill(system, owner, pet, skill, rank)),
  },
  resetSkills: { lines: ["/pet resetskills <pet>"], run: onPet(resetSkills) },
  evolutions: { lines: ["/pet evolutions <pet>"], query: true, run: onPet(showEvolutions) },
  evolve: {
    lines: ["/pet evolve <pet> [into]"],
    run: onPet((system, owner, pet, { into }) => evolve(system, owner, pet, into)),
  },
  bond: { lines: ["/pet bond <pet>"], query: true, run: onPet(showBond) },
  feed: { lines: ["/pet feed [pet] [item]"], run: feed },
});
