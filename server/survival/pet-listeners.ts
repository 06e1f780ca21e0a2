// Everything that the pet system does because of something in the host game.

import { provoke, rewardBlow } from "../pets/behaviour/combat.ts";
import { defeat, noteWounds } from "../pets/behaviour/recovery.ts";
import { sendAllHome, sendHome } from "../pets/behaviour/summon.ts";
import { givesXp, rewardPets } from "../pets/growth/progress.ts";
import { dropFragments } from "../pets/ownership/fragments.ts";
import { stampOn } from "../pets/ownership/holding.ts";
import { perform, touch } from "../pets/saving/journal.ts";
import type { Game, Owner } from "../pets/system.ts";
import type { Creature, Player } from "./entities.ts";

export function listenToHost(game: Game): void {
  const { events } = game;
  const bodyOf = (creature: Creature) => game.bodies.get(creature.key);
  /** Runs only while the player is still here: a shot can land after whoever fired it has left. */
  const withOwner = (player: Player, then: (owner: Owner) => void) => {
    const owner = game.owners.get(player.id);
    if (owner?.player === player) then(owner);
  };

  events.on("attacked", (player, mob) => withOwner(player, (owner) => provoke(game, owner, mob, "ordered")));

  events.on("hit", (victim, attacker, dealt) => {
    const [mob, fighter] = victim.type === "mob" ? [victim, attacker] : [attacker, victim];
    if (mob.type !== "mob" || fighter.type === "mob") return;
    withOwner(fighter.type === "ally" ? fighter.master : fighter, (owner) => {
      if (mob === victim) rewardBlow(game, owner, fighter, mob, dealt);
      else provoke(game, owner, mob, "attacked");
    });
  });

  events.on("killed", (mob, player, by, dropsLoot) =>
    withOwner(player, (owner) => {
      const killer = by.type === "ally" ? bodyOf(by) : undefined;
      if (killer) {
        killer.pet.kills++;
        touch(game, owner, killer.pet);
      }
      player.outbox.push({ type: "kill", mob: mob.key, mobType: mob.kind.id, ...(killer && { petId: killer.pet.id }) });
      rewardBlow(game, owner, by, mob, "kill");
      if (givesXp(game, mob.kind)) rewardPets(game, owner, "mobKill");
      if (dropsLoot) dropFragments(game, mob);
    }),
  );

  events.on("allyHurt", (ally) => {
    const body = bodyOf(ally);
    if (body) (body.health > 0 ? noteWounds : defeat)(game, body);
  });

  events.on("blockBroken", (player, _block, natural) => {
    if (natural) withOwner(player, (owner) => rewardPets(game, owner, "blockBreak"));
  });

  events.on("crafted", (player, _recipe, times) =>
    withOwner(player, (owner) => rewardPets(game, owner, "crafting", times)),
  );

  events.on("died", (player) => withOwner(player, (owner) => sendAllHome(game, owner, "owner_died")));

  events.on("teleporting", (player) =>
    withOwner(player, (owner) => {
      const mount = owner.out.get("mount");
      if (mount) sendHome(game, mount, "teleported");
    }),
  );

  events.on("expired", (stack) => {
    const stamp = stampOn(stack);
    if (stamp) perform(game, { op: "losePet", ...stamp });
  });
}
