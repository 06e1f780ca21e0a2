// A random player's attempts at taming, and their mystery eggs.
import { MYSTERY_EGG } from "./finding-book.ts";
import type { Request } from "./requests.ts";
import { count } from "./scene.ts";
import { BAIT } from "./stage.ts";
import type { Turn } from "./turn.ts";

export function tameNearest(turn: Turn): Request | undefined {
  const mob = turn.game?.mobs.nearest(turn.owner.avatar, 5, () => true);
  return mob && attemptOn(turn, mob.key);
}

/** They go on until they are refused, even once the mob is theirs. */
function attemptOn(turn: Turn, mob: string): Request {
  const { scene, owner, play } = turn;
  return {
    name: "tame",
    message: { mob },
    creates: { [BAIT]: -1 },
    promises: ({ pet }) => [{}, { petId: pet?.id ?? "", owner: owner.id }],
    succeeded({ pet }) {
      count(scene, pet ? "tamed" : "baitWasted");
      if (pet) scene.auditor.books.finding.tamed(mob, pet.id);
      play(attemptOn(turn, mob));
    },
  };
}

export function openMysteryEgg(turn: Turn): Request | undefined {
  const { scene, owner, play } = turn;
  const slot = owner.bag.slots.findIndex((stack) => stack?.itemId === MYSTERY_EGG.item);
  if (slot < 0) return undefined;
  return {
    name: "use",
    message: { slot },
    promises: ({ action, pet }) => (action === "hatched" ? [{ petId: pet?.id, owner: owner.id }] : []),
    succeeded({ action }) {
      if (action !== "hatched") return;
      count(scene, "mysteryEggs");
      const next = scene.random() < 0.5 && openMysteryEgg(turn);
      if (next) play(next);
    },
  };
}
