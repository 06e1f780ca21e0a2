// A random player fills and empties backpacks, and breeds.
import { pick, wholeBetween } from "../../shared/rules/random.ts";
import type { Request } from "./requests.ts";
import type { Move, Turn } from "./turn.ts";

const slotsInUse = (slots: readonly unknown[]) => slots.flatMap((stack, slot) => (stack ? slot : []));

/** Any slot of the bag, so that pets' items and bound ones are tried too. */
function pack({ scene, owner }: Turn): Request | undefined {
  const carriers = [...owner.pets.values()].filter(({ species }) => owner.content.species.get(species)?.backpack);
  const [pet, slot] = [pick(scene.random, carriers), pick(scene.random, slotsInUse(owner.bag.slots))];
  if (!pet || slot === undefined) return undefined;
  const quantity = scene.random() < 0.5 ? undefined : wholeBetween(scene.random, 1, 3);
  return {
    name: "putInBackpack",
    message: { pet: pet.id, slot, quantity },
    promises: () => [{}],
  };
}

function unpack({ scene, owner }: Turn): Request | undefined {
  const laden = [...owner.pets.values()].filter(({ backpack }) => backpack.length > 0);
  const pet = pick(scene.random, laden);
  if (!pet) return undefined;
  const slot = scene.random() < 0.3 ? undefined : pick(scene.random, slotsInUse(pet.backpack));
  return {
    name: "takeFromBackpack",
    message: { pet: pet.id, slot },
    promises: () => [{}],
  };
}

/** Now and then a pair that cannot breed is tried: a starter pet, or pets of two kinds. */
function breed({ scene, owner }: Turn): Request | undefined {
  const isCareless = scene.random() < 0.15;
  const groupOf = ({ species }: { species: string }) => owner.content.species.get(species)?.breeding?.group;
  const breeders = [...owner.pets.values()].filter((each) => groupOf(each) && (isCareless || !each.starter));
  const pet = pick(scene.random, breeders);
  const others = breeders.filter((each) => pet && each !== pet && (isCareless || groupOf(each) === groupOf(pet)));
  const mate = pick(scene.random, others);
  if (!pet || !mate) return undefined;
  return {
    name: "breed",
    message: { pet: pet.id, mate: mate.id },
    promises: (data) => [data.pet?.id, pet.id, mate.id].map((petId) => ({ petId, owner: owner.id })),
  };
}

export const BACKPACK_MOVES: Move[] = [
  [5, pack],
  [2, unpack],
  [8, breed],
];
