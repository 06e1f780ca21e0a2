// From the survival game's events to what the pet system is told.
import {
  blowLanded,
  itemCrafted,
  itemExpired,
  monsterAttacked,
  naturalBlockBroken,
  ownerAttacked,
  ownerDied,
  ownerTeleporting,
  petHurt,
} from "../pets/host-reports.ts";
import { playerOf } from "./entities.ts";
import { setSpeeds } from "./player-movement.ts";
import type { World } from "./world.ts";

export function tellPets(world: World): void {
  const { events, pets } = world;
  events.on("attacked", ({ owner }, mob) => ownerAttacked(pets, owner, mob));
  events.on("hit", (victim, attacker, dealt) => {
    const [mob, fighter] = victim.type === "mob" ? [victim, attacker] : [attacker, victim];
    // A shot can land after whoever fired it has left.
    if (mob.type !== "mob" || fighter.type === "mob" || fighter.owner.left) return;
    if (mob === victim) blowLanded(pets, fighter.owner, fighter.type === "pet" ? fighter : undefined, mob, dealt);
    else monsterAttacked(pets, fighter.owner, mob);
  });
  events.on("petHurt", (body) => petHurt(pets, body));
  events.on("blockBroken", ({ owner }, _block, natural) => natural && naturalBlockBroken(pets, owner));
  events.on("crafted", ({ owner }, { makes, quantity }, times) =>
    itemCrafted(pets, owner, { itemId: makes, quantity: quantity * times }, times),
  );
  events.on("died", ({ owner }) => ownerDied(pets, owner));
  events.on("teleporting", ({ owner }) => ownerTeleporting(pets, owner));
  events.on("expired", (stack) => itemExpired(pets, stack));

  // Their client may predict with its very first state.
  pets.events.on("arrived", (owner) => setSpeeds(world, playerOf(owner)));
  pets.events.on("stopped", (owner) => {
    playerOf(owner).mining = undefined;
  });
}
