// A shop's or a market's order: several steps for one player, of which any may be refused.
import { wholeBetween } from "../../shared/rules/random.ts";
import type { Request } from "./requests.ts";
import type { PetRow } from "./rows.ts";
import { count, oneOf, type Scene } from "./scene.ts";
import { EGGS, RECIPE } from "./stage.ts";

/** `pet` is as it was last saved, so it may have moved on. */
export function randomTransaction(scene: Scene, players: readonly string[], pet: PetRow | undefined): Request {
  const { random } = scene;
  const price = wholeBetween(random, 1, 8);
  const petId = random() < 0.7 ? pet?.id : undefined;
  const data = { price, mark: random() };
  const partings = [{ type: "transferPet", petId, to: oneOf(scene, players) }, { type: "removePet", petId }, undefined];
  const parting = oneOf(scene, [0, 0, 0, 1, 2, 2]);
  const onPets = [
    random() < 0.4 && { type: "givePet", species: oneOf(scene, Object.keys(EGGS)) },
    petId && { type: "setPetData", petId, data },
    petId && partings[parting],
  ].filter(Boolean);
  const steps = [
    { type: "giveItems", items: { [RECIPE.makes]: 1 } },
    ...onPets,
    // Last, so that a player who cannot pay is refused after all the other steps have passed.
    { type: "takeItems", items: { [RECIPE.from]: price } },
  ];
  return {
    name: "transact",
    message: { player: (petId && pet?.ownerId) ?? oneOf(scene, players), steps },
    creates: { [RECIPE.makes]: 1, [RECIPE.from]: -price },
    footprint: {
      entries: onPets.length,
      sets: petId === undefined ? undefined : { petId, data: JSON.stringify(data) },
    },
    promises: ({ petIds = [] }) => [{}, ...[...petIds, ...(petId ? [petId] : [])].map((id) => ({ petId: id }))],
    succeeded() {
      for (const step of steps) if (step) count(scene, `${step.type}Step`);
    },
  };
}
