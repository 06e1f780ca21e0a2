import type { DamageType } from "../../shared/rules/kinds.ts";
import type { Stack } from "../../shared/rules/slots.ts";
import type { BlockChange } from "../../shared/rules/terrain.ts";
import type { Verdict } from "../pets/scripts/verdict.ts";
import { unopposed } from "../pets/scripts/verdict.ts";
import type { Creature, Mob, Player } from "./entities.ts";
import type { World } from "./world.ts";

interface Attempts {
  breaking: [block: BlockChange, natural: boolean];
  placing: [block: BlockChange, stack: Stack];
  touching: [block: BlockChange];
  interacting: [other: Creature];
  attacking: [mob: Mob];
  /** Not for reflected damage, or for damage that nobody dealt. */
  hurting: [attacker: Creature, amount: number];
  /** Not for a death by reflected damage. */
  dying: [cause: DamageType, attacker: Creature | undefined];
  eating: [stack: Stack];
  dropping: [stack: Stack];
  chatting: [text: string];
}

export type AttemptEvents = { [N in keyof Attempts]: (verdict: Verdict, player: Player, ...rest: Attempts[N]) => void };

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
