// What the host game announces before it happens, so that a listener can stop it.
//
// An attempt comes after its rule's checks and before its changes. A listener must leave inventories, blocks and
// creatures where they are, since those checks are not made again.
import { type Refusal, refuse } from "../../shared/protocol/results.ts";
import type { DamageType } from "../../shared/rules/kinds.ts";
import type { Stack } from "../../shared/rules/slots.ts";
import type { BlockChange } from "../../shared/rules/terrain.ts";
import { t } from "../content/text.ts";
import type { Ally, Creature, Mob, Player } from "./entities.ts";
import type { World } from "./world.ts";

export interface Verdict {
  readonly cancelled: { event: boolean; drops: boolean; message: boolean };
  /** A listener did something about it, so it was not in vain even if the host game has no use for it. */
  answered: boolean;
}

interface Attempts {
  breaking: [block: BlockChange, natural: boolean];
  placing: [block: BlockChange, stack: Stack];
  touching: [block: BlockChange];
  interacting: [other: Creature];
  attacking: [mob: Mob];
  /** Not for reflected damage, or for damage that nobody dealt. */
  hurting: [attacker: Creature, amount: number];
  /** Only its drops can be stopped. Not for a kill by reflected damage. */
  slaying: [mob: Mob, by: Player | Ally];
  /** Not for a death by reflected damage. */
  dying: [cause: DamageType, attacker: Creature | undefined];
  using: [stack: Stack];
  eating: [stack: Stack];
  dropping: [stack: Stack];
  chatting: [text: string];
  commanding: [line: string];
}

export type AttemptEvents = { [N in keyof Attempts]: (verdict: Verdict, player: Player, ...rest: Attempts[N]) => void };

export function cancellation(world: World): Refusal {
  return refuse("cancelled", t(world, "refused.stoppedByPet"));
}

export function unopposed(): Verdict {
  return { cancelled: { event: false, drops: false, message: false }, answered: false };
}

export function attempt<N extends keyof Attempts>(
  world: World,
  name: N,
  player: Player,
  ...rest: Attempts[N]
): Verdict {
  const verdict = unopposed();
  const events = world.events as { emit(name: N, verdict: Verdict, player: Player, ...rest: Attempts[N]): void };
  events.emit(name, verdict, player, ...rest);
  return verdict;
}
