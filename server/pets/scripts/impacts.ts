// DAMAGE, HEAL and TAUNT. A script may run in the middle of a blow, so each waits for a point at which none is landing.
import type { DamageType } from "../../../shared/rules/kinds.ts";
import { RANGES } from "../../content/script/arguments.ts";
import type { Reward } from "../../content/script/tree.ts";
import { isResting } from "../behaviour/combat.ts";
import { noteWounds } from "../behaviour/recovery.ts";
import type { Creature } from "../host.ts";
import type { PetSystem } from "../system.ts";
import type { Impact, Run } from "./state.ts";
import { amountIn } from "./values.ts";

export type ImpactReward = Reward & { type: Impact["type"] };

/** In one room. It is reached only while a game reports events and does not step its pets. */
const MAX_WAITING = 16_384;

/** Whether this game has what that reward needs at all. */
export function isSupported({ host }: PetSystem, { type }: Reward): boolean {
  if (type === "DAMAGE") return host.combat !== undefined;
  if (type === "TAUNT") return host.combat?.taunt !== undefined;
  return type !== "EFFECT" || host.effects !== undefined;
}

/** Whether it would do anything to that one. */
export function canAffect({ system, owner }: Run, { type }: ImpactReward, receiver: Creature): boolean {
  const { combat, effects } = system.host;
  if (type === "HEAL") {
    // A lost connection is a pause, and no way to heal in safety.
    if (!owner.connected || (receiver.type !== "mob" && !receiver.owner.connected)) return false;
    if (receiver.type === "pet") return !receiver.removed && receiver.health < receiver.maxHealth;
    return receiver.type === "player" && effects?.isWounded?.(receiver.owner) === true;
  }
  if (receiver.type !== "mob" || !combat || isResting(system, owner)) return false;
  return (type === "DAMAGE" || combat.taunt !== undefined) && combat.isAlive(receiver);
}

export function queueImpacts(run: Run, reward: ImpactReward, receivers: Creature[]): string | { skipped: string } {
  const { system, body, species } = run;
  const { scripts } = system;
  if (!isSupported(system, reward)) return { skipped: `this game has no way to ${reward.type.toLowerCase()}` };
  if (receivers.length === 0) return { skipped: "there is nobody whom it would affect" };
  if (scripts.impacts.length >= MAX_WAITING) return { skipped: "too many are waiting" };
  const amount = amountIn(run, reward.amount, reward.type === "TAUNT" ? RANGES.taunt : RANGES.health);
  const damageType: DamageType = reward.damageType ?? species.attackType;
  for (const receiver of receivers) {
    scripts.impacts.push({ type: reward.type, body, receiver, amount, damageType, depth: scripts.depth });
  }
  return `${amount} on ${receivers.map(({ key }) => key).join(", ")}`;
}

export function landImpacts(system: PetSystem): void {
  const { scripts } = system;
  if (scripts.impacts.length === 0) return;
  scripts.isLanding = true;
  // Those that these cause, as a kill may, join the end of the list, one level deeper.
  for (const impact of scripts.impacts) {
    scripts.depth = impact.depth;
    if (!impact.body.owner.left && impact.amount > 0) land(system, impact);
  }
  scripts.depth = 0;
  scripts.isLanding = false;
  scripts.impacts.length = 0;
}

function land(system: PetSystem, { type, body, receiver, amount, damageType }: Impact): void {
  const { combat, effects } = system.host;
  if (receiver.type === "player") {
    if (!receiver.owner.left) effects?.heal?.(receiver.owner, amount);
  } else if (receiver.type === "pet") {
    if (receiver.removed) return;
    receiver.health = Math.min(receiver.maxHealth, receiver.health + amount);
    noteWounds(system, receiver);
  } else if (combat?.isAlive(receiver)) {
    const unmitigated = !system.balance.useDamageSystem;
    const strike = { amount: amount * (1 + body.attributes.damage), type: damageType, unmitigated };
    if (type === "DAMAGE") combat.strike(body, receiver, strike, false);
    else if (!body.removed) combat.taunt?.(body, receiver, amount);
  }
}
