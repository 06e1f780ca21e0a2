import type { Owner } from "../../client-sdk/knowledge.ts";
import type { RefusalCode } from "../../shared/protocol/results.ts";
import type { Position } from "../../shared/rules/space.ts";
import type { Terrain } from "../../shared/rules/terrain.ts";

export type Reply = { ok: true } | { ok: false; code: RefusalCode | "no_answer"; text: string };

/** As much of the client SDK's `Game` as a bot's routine uses. The benchmark supplies it without a connection. */
export interface Actor {
  readonly predicted: Readonly<Position>;
  readonly terrain: Terrain;
  readonly state: {
    readonly mobs: {
      get(key: string): Position | undefined;
      forEach(visit: (mob: Position, key: string) => void): void;
    };
  };
  move(controls: { moveX: number; moveZ: number; jump: boolean }): void;
  attack(payload: { mob: string }): Promise<Reply>;
  mine(block: Position): Promise<Reply>;
}

/** An actor with a connection: the client SDK, or the light client that most bots use. */
export interface Puppet extends Actor {
  readonly connected: boolean;
  readonly me: Readonly<Owner>;
  /** As the server last told it. */
  readonly self: Readonly<Position & { health: number; mount: string }>;
  readonly playersInView: number;
  use(payload: { slot: number }): Promise<Reply>;
  summon(payload: { pet: string }): Promise<Reply>;
  /** Call once a step. It sends that step's input. */
  update(now: number): void;
  leave(): Promise<void>;
}
