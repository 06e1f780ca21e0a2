// What a game tells the pets, inside a tick. Events that matter only to scripts go straight to `fire`.

import { newId } from "../../shared/rules/clock.ts";
import type { Stack } from "../../shared/rules/slots.ts";
import { provoke, rewardBlow } from "./behaviour/combat.ts";
import { firstOut } from "./behaviour/party.ts";
import { defeat, noteWounds } from "./behaviour/recovery.ts";
import { sendAllHome, sendHome } from "./behaviour/summon.ts";
import type { Body } from "./body.ts";
import { givesXp, rewardPets } from "./growth/progress.ts";
import type { Monster } from "./host.ts";
import type { Owner } from "./owner.ts";
import { dropFragments } from "./ownership/fragments.ts";
import { stampOn } from "./ownership/holding.ts";
import { claimWild } from "./ownership/wild.ts";
import { perform, touch } from "./saving/journal.ts";
import { consult, fire } from "./scripts/fire.ts";
import { about } from "./scripts/listeners.ts";
import type { Verdict } from "./scripts/verdict.ts";
import type { PetSystem } from "./system.ts";

/** The owner swung or shot at it, whether or not the blow lands. */
export function ownerAttacked(system: PetSystem, owner: Owner, monster: Monster): void {
  claimWild(system, owner, monster);
  provoke(system, owner, monster, "ordered");
}

/** It struck the owner, or one of their pets. */
export function monsterAttacked(system: PetSystem, owner: Owner, monster: Monster): void {
  provoke(system, owner, monster, "attacked");
}

/** `by` is the pet that struck, if the owner did not. */
export function blowLanded(
  system: PetSystem,
  owner: Owner,
  by: Body | undefined,
  monster: Monster,
  dealt: number,
): void {
  claimWild(system, owner, monster);
  rewardBlow(system, owner, by, monster, dealt);
  system.events.emit("dealt", owner, by, monster, dealt);
}

/** Before its loot falls, which the verdict may forbid. */
export function monsterFalling(system: PetSystem, owner: Owner, by: Body | undefined, monster: Monster): Verdict {
  const verdict = consult(system, owner, about(system, monster, { event: "PLAYER_KILLS" }));
  if (by && !by.removed) fire(system, owner, about(system, monster, { event: "PET_KILLS", verdict, only: by }));
  return verdict;
}

export function monsterKilled(
  system: PetSystem,
  owner: Owner,
  by: Body | undefined,
  monster: Monster,
  dropsLoot: boolean,
): void {
  const killer = by?.removed ? undefined : by?.pet;
  if (killer) {
    killer.kills++;
    touch(system, owner, killer);
  }
  system.totals.kills++;
  owner.outbox.push({ type: "kill", mob: monster.key, mobType: monster.kind.id, ...(killer && { petId: killer.id }) });
  rewardBlow(system, owner, by, monster, "kill");
  if (givesXp(system, monster.kind)) rewardPets(system, owner, "mobKill");
  if (dropsLoot) dropFragments(system, owner, monster);
  system.events.emit("killed", owner, by, monster);
}

/** Both of the above, for a game that has no say in between. */
export function creditKill(system: PetSystem, owner: Owner, by: Body | undefined, monster: Monster): void {
  monsterKilled(system, owner, by, monster, !monsterFalling(system, owner, by, monster).cancelled.drops);
}

/** The game has lowered `body.health`, perhaps to 0. */
export function petHurt(system: PetSystem, body: Body): void {
  (body.health > 0 ? noteWounds : defeat)(system, body);
}

export function ownerDied(system: PetSystem, owner: Owner): void {
  sendAllHome(system, owner, "owner_died");
}

/** Before they move. */
export function ownerTeleporting(system: PetSystem, owner: Owner): void {
  const mount = firstOut(owner, "mount");
  if (mount) sendHome(system, mount, "teleported");
}

export function naturalBlockBroken(system: PetSystem, owner: Owner): void {
  rewardPets(system, owner, "blockBreak");
}

/** `made` is the whole yield of crafting it that many `times`. */
export function itemCrafted(system: PetSystem, owner: Owner, made: Stack, times: number): void {
  rewardPets(system, owner, "crafting", times);
  fire(system, owner, { event: "ITEM_CRAFT", stack: made, subject: made.itemId, times });
}

/** A stack that lay on the ground has despawned. */
export function itemExpired(system: PetSystem, stack: Stack): void {
  const stamp = stampOn(stack);
  if (!stamp) return;
  if (!system.content.config.returnLostPets) perform(system, { op: "losePet", ...stamp });
  // Someone waits for it, so that it is committed, and its mail seen, at once.
  else perform(system, { op: "returnPet", ...stamp, stack, mailId: newId(system, "t"), at: system.now }, () => {});
}
