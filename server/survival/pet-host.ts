// The survival game as a host of pets.

import { isRefusal } from "../../shared/protocol/results.ts";
import { standStill, walk } from "../navigation/walking.ts";
import { keepFetched } from "../pets/bag/backpack.ts";
import { itemIn } from "../pets/bag/bag.ts";
import { less } from "../pets/bag/stacks.ts";
import type { PetHost } from "../pets/host.ts";
import type { PetSystem } from "../pets/system.ts";
import { deliver } from "./attack.ts";
import { heal } from "./damage.ts";
import { killMob } from "./death.ts";
import { canCollect, collect, earnedBy, spawnDrop } from "./drops.ts";
import { adoptAttributes, applyEffect, modifiersOf } from "./effects.ts";
import { type Drop, isAlive, isHidden, isPresent, type Mob, type Player, playerOf } from "./entities.ts";
import { noticeEquipment } from "./equipment.ts";
import { eat } from "./hunger.ts";
import { afflict } from "./mob-effects.ts";
import { taunt } from "./mob-targets.ts";
import {
  addPlayer,
  characterOf,
  keepCharacter,
  lastCopyId,
  lastPosition,
  newCharacter,
  removePlayer,
} from "./players.ts";
import { noChanges, type SavedCharacter } from "./saved.ts";
import { borderRefusal, selectMob } from "./select.ts";
import { isInSight, passageBetween } from "./sight.ts";
import { removeMob, spawnMob } from "./spawns.ts";
import { restore } from "./vitals.ts";
import { announceDeed } from "./witnesses.ts";
import type { World } from "./world.ts";

interface SurvivalHost extends PetHost {
  readonly world: World;
}

/** Undefined for the pets of another game's room. */
export function worldOf({ host }: PetSystem): World | undefined {
  return (host as Partial<SurvivalHost>).world;
}

export function petHostOf(world: World): SurvivalHost {
  return {
    world,
    enter: (owner, character: SavedCharacter | null) => addPlayer(world, owner, character ?? newCharacter()),
    leaving: (owner) => keepCharacter(world, playerOf(owner)),
    leave: (owner) => removePlayer(world, playerOf(owner)),
    isPresent: (owner) => isPresent(playerOf(owner)),
    isHidden: (owner) => isHidden(playerOf(owner)),
    lastPosition: (owner) => lastPosition(playerOf(owner)),
    fullIdOf: (owner) => (owner.offline ? lastCopyId(playerOf(owner)) : world.fullId),

    modifiersOf: (owner) => modifiersOf(playerOf(owner)),
    attributesChanged: (owner) => adoptAttributes(playerOf(owner)),
    bagChanged: (owner) => noticeEquipment(world, playerOf(owner)),
    useItem: (owner, slot) => itemIn(owner, slot)?.food && eat(world, playerOf(owner), slot),

    ground: world.terrain,
    walk: (body, goal) => walk(world, body, goal),
    standStill: (body) => standStill(world, body),
    inSight: (from, to) => isInSight(world.terrain, from, to),
    announce: (at, event, doer) => announceDeed(world, playerOf(doer), at, event),

    loot: {
      nearest: (center, radius, accept, from) => world.drops.nearest(center, radius, accept, from),
      canTake: (owner, drop: Drop, by) => canCollect(world, playerOf(owner), drop, by),
      reaches: (from, drop) => passageBetween(world.terrain, from, drop) !== undefined,
      take(owner, drop: Drop, doubled, by) {
        const copy = { itemId: drop.stack.itemId, quantity: collect(world, playerOf(owner), drop, by) };
        const overflow = doubled && less(copy, keepFetched(world.pets, by, copy));
        if (overflow)
          spawnDrop(world, overflow, owner.avatar, { handled: true, droppedBy: owner.id, ...earnedBy(world, owner) });
        return copy.quantity;
      },
    },
    combat: {
      nearest: (center, radius, accept, from) => world.mobs.nearest(center, radius, accept, from),
      within: (center, radius) => [...world.mobs.within(center, radius)].filter(isAlive),
      isAlive: (mob: Mob) => isAlive(mob),
      isEnemy: ({ kind, target }: Mob, owner) =>
        !kind.trader && (kind.temper === "hostile" || kind.temper === "still" || target?.owner === owner),
      taunt: (body, mob, seconds) => taunt(world, mob as Mob, body, seconds),
      strike: (body, mob: Mob, strike, shot) => deliver(world, body, mob, strike, shot),
    },
    taming: {
      take(_owner, mob: Mob) {
        removeMob(world, mob);
        return true;
      },
    },
    effects: {
      apply(receiver: Player | Mob, effect, from) {
        if (receiver.type === "mob") return isAlive(receiver) && afflict(world, receiver, effect, playerOf(from));
        if (isAlive(receiver)) applyEffect(world, receiver, effect);
        return isAlive(receiver);
      },
      restore: (owner, stamina, mana) => restore(playerOf(owner), stamina, mana),
      isWounded: ({ avatar, attributes }) => avatar.health > 0 && avatar.health < attributes.maxHealth,
      heal: (owner, amount) => heal(playerOf(owner), amount),
      spendMana(owner, amount) {
        const player = playerOf(owner);
        if (player.mana < amount) return false;
        player.mana -= amount;
        return true;
      },
    },
    drops: {
      refusalAt: (at) => borderRefusal(world, at),
      isFull: () => world.drops.size >= world.settings.maxDrops,
      put(stack, at, handled, earner) {
        spawnDrop(world, stack, at, {
          handled,
          droppedBy: (handled && earner?.id) || null,
          ...earnedBy(world, earner),
        });
      },
    },

    stageKill(type) {
      const kind = selectMob(world, type);
      if (isRefusal(kind)) return kind;
      return (owner, at) =>
        killMob(world, spawnMob(world, kind, at), { amount: kind.health, type: "melee", attacker: playerOf(owner) });
    },
    characterOf: (owner) => characterOf(world, playerOf(owner)),
    takeUnsaved(characters) {
      const { unsaved } = world;
      for (const [id, character] of characters) unsaved.characters.set(id, character);
      for (const [key, drop] of unsaved.drops) if (drop) unsaved.drops.set(key, { ...drop });
      world.unsaved = noChanges();
      return unsaved;
    },
  };
}
