import { takeIn } from "../../server/pets/ownership/holding.ts";
import { perform, record } from "../../server/pets/saving/journal.ts";

/** Gives a player that many account-bound copies of their first pet, without a commit for each. */
export function addPets(system, owner, count) {
  const [model] = owner.pets.values();
  for (let made = 0; made < count; made++) {
    const pet = { ...structuredClone(model), id: `${model.id}-${made}`, binding: "account" };
    perform(system, { op: "createPet", pet: { ...pet } });
    record(system, pet, "given", pet.species);
    takeIn(system, owner, pet);
  }
}
