// How operators inspect and repair a pet's skills, bond and species.
import { OPERATIONS } from "../../../shared/protocol/operations.ts";
import { isRefusal, ok, refuse } from "../../../shared/protocol/results.ts";
import { bondTier } from "../../../shared/rules/bond.ts";
import { replayPicks } from "../../../shared/rules/skills.ts";
import { changeSpecies } from "../growth/evolution.ts";
import { withPick } from "../growth/skills.ts";
import { editPet, type PetEdit, withPet } from "../ownership/admin.ts";
import { petAnswer } from "../ownership/details.ts";
import { duplicateRefusal } from "../ownership/eggs.ts";
import { kindOf, selectSpecies } from "../ownership/select.ts";
import { type Command, command, type Work } from "../requests/command.ts";
import { durably } from "../requests/jobs.ts";
import { record } from "../saving/journal.ts";

function edit(petId: string, what: string, change: PetEdit): Work {
  return { on: "owner", petId, run: (system, owner, asker) => editPet(system, owner, asker, petId, what, change) };
}

export const GROWTH_ADMIN_COMMANDS: Command[] = [
  command("petGrowth", OPERATIONS.petGrowth, {
    help: "Show a pet's bond, hunger and skill picks as they are stored, and which picks count",
    lines: ["/petadmin growth <petId>"],
    permission: "pets.admin.view",
    query: true,
    work: ({ petId }) => ({
      on: "owner",
      petId,
      run: (system, owner, asker) =>
        withPet(owner, asker, petId, ({ species, level, bond, hunger, skills }) => {
          const tree = system.content.species.get(species)?.skillTree;
          const replayed = tree && replayPicks(tree, level, skills);
          const [counted, points] = [replayed?.counted ?? [], replayed?.progress.points ?? 0];
          const lines = [
            `Bond ${bond} (${bondTier(bond).name}), hunger ${hunger}.`,
            `Picks: ${skills.join(", ") || "none"}.`,
            `Those that count: ${counted.join(", ") || "none"}. Free points: ${points}.`,
          ];
          return ok(lines.join("\n"), { bond, hunger, picks: [...skills], counted, points });
        }),
    }),
  }),
  command("setBond", OPERATIONS.setBond, {
    help: "Set a pet's bond, and its hunger",
    lines: ["/petadmin bond <petId> <bond> [hunger]"],
    permission: "pets.admin.edit",
    // It is the bond with the present owner, even if the pet is still in their mail.
    work: ({ petId, bond, hunger }) =>
      edit(petId, `bond set to ${bond}`, (_system, pet) => ({
        bond,
        hunger: hunger ?? pet.hunger,
        bondedTo: pet.ownerId,
      })),
  }),
  command("setSkills", OPERATIONS.setSkills, {
    help: "Replace a pet's skill picks with ones that it could have learned in that order; with none, reset them",
    lines: ["/petadmin resetskills <petId>"],
    permission: "pets.admin.edit",
    work: ({ petId, skills: names }) =>
      edit(petId, names.length > 0 ? "skills set" : "skills reset", (_system, pet, _species, asker) => {
        let skills: string[] = [];
        for (const name of names) {
          const picks = withPick(asker, { ...pet, skills }, name);
          if (isRefusal(picks)) return picks;
          skills = picks.skills;
        }
        return { skills };
      }),
  }),
  command("setSpecies", OPERATIONS.setSpecies, {
    help: "Make a pet another species of its kind, at no cost, as to undo an evolution",
    lines: ["/petadmin species <petId> <species>"],
    permission: "pets.admin.edit",
    work: ({ petId, species: name }) => ({
      on: "owner",
      petId,
      run(system, owner, asker) {
        const pet = owner.pets.get(petId);
        if (!pet) return refuse("not_owned", `${owner.name} does not have its item. Restore the pet first.`);
        const into = selectSpecies(asker, name, kindOf(pet.species));
        if (isRefusal(into)) return into;
        if (into.id === pet.species) return refuse("invalid_request", `${pet.name} is of that species already.`);
        if (into.binding !== pet.binding) {
          return refuse("wrong_kind", `${pet.name} is bound to its ${pet.binding}, and ${into.id} is not.`);
        }
        const duplicate = duplicateRefusal(owner, into, asker);
        if (duplicate) return duplicate;
        const change = `${pet.species} > ${into.id}`;
        changeSpecies(system, owner, pet, into);
        record(system, pet, "edited", change);
        return durably(petAnswer(system, owner, pet, `${pet.name} (${petId}): ${change}.`, asker));
      },
    }),
  }),
];
