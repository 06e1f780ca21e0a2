// Whom a reward goes to.
import { distance } from "../../../shared/rules/space.ts";
import type { Reward } from "../../content/script/tree.ts";
import { isResting } from "../behaviour/combat.ts";
import type { Body } from "../body.ts";
import type { Creature, Monster } from "../host.ts";
import type { Owner } from "../owner.ts";
import type { PetSystem } from "../system.ts";
import { type Run, spend } from "./state.ts";

/** What it costs of the pet's budget to look round for enemies or allies. */
const SEARCH_STEPS = 10;

export function ownerNamed(system: PetSystem, name: string): Owner | undefined {
  const wanted = name.toLowerCase();
  for (const owner of system.owners.values()) if (!owner.offline && owner.name.toLowerCase() === wanted) return owner;
  return undefined;
}

/** Those of a group that `accept` likes, up to the action's number. Each after the first costs the reward's steps again. */
export function groupOf(run: Run, { receiver, steps }: Reward, accept: (each: Creature) => boolean): Creature[] {
  const group: Creature[] = receiver === "enemies" ? enemiesOf(run).filter(accept) : alliesOf(run, accept);
  const chosen = group.slice(0, run.action?.maxTargets);
  spend(run, Math.max(0, chosen.length - 1) * steps);
  return chosen;
}

/**
 * Monsters that are hostile or in a fight with the party, which the pet can see: its own target first, and then the
 * nearest. A pet that may not fight has none.
 */
export function enemiesOf(run: Run): Monster[] {
  const { system, owner, body, action } = run;
  const { host } = system;
  const { combat } = host;
  if (!combat || !action || isResting(system, owner)) return [];
  if (run.enemies?.of === action) return run.enemies.found;
  spend(run, SEARCH_STEPS);
  const fought = [...owner.out].map(({ target }) => target?.key);
  const near: Monster[] = [];
  for (const monster of combat.within(body, action.radius)) {
    const isEnemy = fought.includes(monster.key) || combat.isEnemy(monster, owner);
    if (isEnemy && distance(body, monster) <= action.radius) near.push(monster);
  }
  const rank = (monster: Monster) => (monster.key === body.target?.key ? -1 : distance(body, monster));
  const found: Monster[] = [];
  for (const monster of near.sort((a, b) => rank(a) - rank(b))) {
    if (host.inSight(body, monster) && found.push(monster) === action.maxTargets) break;
  }
  run.enemies = { of: action, found };
  return found;
}

/**
 * Players and their pets, this one among them: its owner first, and then the nearest. In a crowd, sorting them is most
 * of the cost, so only those that `accept` likes are sorted.
 */
export function alliesOf(run: Run, accept: (each: Creature) => boolean = () => true): (Owner["avatar"] | Body)[] {
  const { system, owner, body, action } = run;
  const { host } = system;
  const radius = action?.radius ?? 0;
  spend(run, SEARCH_STEPS);
  const allies: { ally: Owner["avatar"] | Body; rank: number }[] = [];
  const reach = radius + system.content.config.petTeleportDistance;
  for (const other of system.owners.values()) {
    if (Math.abs(other.avatar.x - body.x) > reach || Math.abs(other.avatar.z - body.z) > reach) continue;
    if (other.offline || !other.connected || !host.isPresent(other)) continue;
    if (other !== owner && (host.isHidden(other) || host.effects?.isAlly?.(owner, other) === false)) continue;
    for (const ally of [other.avatar, ...other.out]) {
      const away = distance(body, ally);
      if (away <= radius && accept(ally)) allies.push({ ally, rank: ally === owner.avatar ? -1 : away });
    }
  }
  return allies.sort((a, b) => a.rank - b.rank).map(({ ally }) => ally);
}
