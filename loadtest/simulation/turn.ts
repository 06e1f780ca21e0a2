// What a random player sees when they choose a move, and how they choose among their things.
import type { Owner } from "../../server/pets/owner.ts";
import type { PetSystem } from "../../server/pets/system.ts";
import type { World } from "../../server/survival/world.ts";
import { pick, wholeBetween } from "../../shared/rules/random.ts";
import type { Stack } from "../../shared/rules/slots.ts";
import type { Request } from "./requests.ts";
import type { Scene } from "./scene.ts";

export interface Turn {
  scene: Scene;
  system: PetSystem;
  /** Undefined in another game's room. */
  game: World | undefined;
  owner: Owner;
  everyone: readonly string[];
  play(request: Request): void;
}

export type Move = [weight: number, choose: (turn: Turn) => Request | undefined];

export const isPet = (stack: Stack) => stack.petId !== undefined;

export function withSlot(
  { scene, owner }: Turn,
  wanted: (stack: Stack) => boolean,
  then: (slot: number) => Request,
): Request | undefined {
  const slot = pick(
    scene.random,
    owner.bag.slots.flatMap((stack, index) => (stack && wanted(stack) ? index : [])),
  );
  return slot === undefined ? undefined : then(slot);
}

export function withPet({ scene, owner }: Turn, then: (petId: string) => Request): Request | undefined {
  const petId = pick(scene.random, [...owner.pets.keys()]);
  return petId === undefined ? undefined : then(petId);
}

export function some({ scene }: Turn): { quantity?: number } {
  return scene.random() < 0.6 ? {} : { quantity: wholeBetween(scene.random, 1, 3) };
}
