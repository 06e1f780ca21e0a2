import type { GameEvent } from "../../shared/protocol/events.ts";
import type { Language } from "../../shared/protocol/languages.ts";
import type { Attributes, Modifier } from "../../shared/rules/attributes.ts";
import type { EffectName } from "../../shared/rules/kinds.ts";
import type { Gait, MoveInput, Mover } from "../../shared/rules/movement.ts";
import type { Slots } from "../../shared/rules/slots.ts";
import type { Position } from "../../shared/rules/space.ts";
import type { BlockChange } from "../../shared/rules/terrain.ts";
import type { MobType } from "../content/content.ts";
import type { Equipment } from "./equipment.ts";
import type { MobEffects } from "./mob-effects.ts";
import type { SavedCharacter, SavedDrop, SavedTrader } from "./saved.ts";

export interface Entity extends Position {
  /** Its key in the state that clients see. */
  readonly key: string;
}

interface Living extends Entity {
  /** Differs between creatures, so that their periodic work falls on different ticks. */
  readonly phase: number;
  yaw: number;
  health: number;
  /** No longer in the world. Whoever still points at it must let go. */
  removed: boolean;
}

export interface InputSource {
  next(): MoveInput | undefined;
}

export interface Ride {
  readonly key: string;
  /** In blocks a second. */
  speed: number;
  jumpBlocks: number;
  glides: boolean;
}

export type Posture = "sprint" | "sneak" | "glide";

export interface Player extends Living, Mover, Omit<SavedCharacter, "effects" | "waits"> {
  readonly type: "player";
  /** The account, which outlives this visit's `key`. */
  readonly id: string;
  readonly name: string;
  /** The one that they chose, or else the one that their client asked for. */
  language: Language;
  readonly clientLanguage: Language;
  readonly slots: Slots;
  /** Rises with every change to `slots` or `held`. Each reader remembers the last one that it dealt with. */
  inventoryVersion: number;
  /** Events for this player's client, until replication takes them. */
  readonly outbox: GameEvent[];

  /** What the pets that are out grant. Set from outside; the host game only reads it. */
  granted: readonly Modifier[];
  /** Replaced whole whenever it is derived again. */
  attributes: Attributes;
  readonly effects: Map<EffectName, { amplifier: number; endsAtTick: number }>;

  inputs: InputSource | undefined;
  /** Movement steps earned and not yet taken. */
  steps: number;
  gait: Gait;
  /** Unlike their gait, it lasts through a jump. */
  posture: Posture | undefined;
  /** What they held and wore when it was last announced. */
  equipment: Equipment;
  /** The highest point since they last stood on the ground. */
  peakY: number;
  /** Out of stamina, and not yet recovered enough to sprint. */
  winded: boolean;
  ride: Ride | undefined;

  lastActiveTick: number;
  afk: boolean;
  lastCombatTick: number;
  attackReadyTick: number;
  /** Their ally's cooldown. It is kept here so that a new ally does not start without it. */
  allyReadyTick: number;
  respawnsAtTick: number;
  mining: (BlockChange & { secondsLeft: number }) | undefined;
  /** The share of a tick that their last block did not need. It goes to the next, so that a small bonus adds up. */
  miningCarry: number;
  /** How many living mobs were spawned for this player. */
  spawnedMobs: number;
  nextSpawnTick: number;
}

export interface Walker extends Living {
  animation: string;
  /** The attack animation shows until then. */
  attackingUntilTick: number;
  attackReadyTick: number;
  /** A way around an obstacle: the waypoints left, last first, and the goal it was planned for. */
  route: { waypoints: Position[]; goal: Position } | undefined;
  /** After a search that found no way, the next waits until then. */
  stuckUntilTick: number;
}

export interface Mob extends Walker {
  readonly type: "mob";
  kind: MobType;
  target: Player | Ally | undefined;
  /** When it took on its target, or was last hurt by it. */
  provokedAtTick: number;
  wanderTo: Position | undefined;
  /** The player whose share it counts against; undefined if an operator spawned it. */
  spawnedFor: Player | undefined;
  /** Undefined until its invulnerable phase has begun. */
  invulnerableUntilTick: number | undefined;
  /** It explodes when its attack is next ready. */
  fuseLit: boolean;
  effects: MobEffects | undefined;
  trade: Pick<SavedTrader, "leavesAtTick" | "offers"> | undefined;
}

/** Something that fights on a player's side. It is all that the host game knows of a pet. */
export interface Ally extends Walker {
  readonly type: "ally";
  readonly master: Player;
  /** 0 for one that cannot be hurt. */
  maxHealth: number;
  armor: number;
}

export type Creature = Player | Mob | Ally;

export interface Drop extends SavedDrop {
  /** Nobody can take it before then, so that what a player drops does not come straight back. */
  readyAtTick: number;
}

export function isAlive(creature: Creature): boolean {
  return !creature.removed && (creature.health > 0 || (creature.type === "ally" && creature.maxHealth === 0));
}

/** Alive and not spectating: able to act on the world, and to be acted on. */
export function isPresent(player: Player): boolean {
  return isAlive(player) && !player.spectating;
}

export function isHidden(player: Player): boolean {
  return player.spectating || player.effects.has("invisibility");
}
