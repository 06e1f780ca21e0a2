import type { Attributes } from "../../shared/rules/attributes.ts";
import type { EffectName } from "../../shared/rules/kinds.ts";
import type { Gait, MoveInput, Mover } from "../../shared/rules/movement.ts";
import type { Position } from "../../shared/rules/space.ts";
import type { BlockChange } from "../../shared/rules/terrain.ts";
import type { MobType } from "../content/content.ts";
import type { Walker } from "../navigation/walking.ts";
import type { Body } from "../pets/body.ts";
import type { Ride } from "../pets/growth/buffs.ts";
import type { Owner } from "../pets/owner.ts";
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

export type Posture = "sprint" | "sneak" | "glide";

export interface Player extends Living, Mover, Omit<SavedCharacter, "effects" | "waits" | "held" | "chosenLanguage"> {
  readonly type: "player";
  readonly owner: Owner;
  /** As the pet system last derived them, like `ride`. */
  attributes: Attributes;
  readonly effects: Map<EffectName, { amplifier: number; endsAtTick: number }>;

  inputs: InputSource | undefined;
  /** Movement steps earned and not yet taken. */
  steps: number;
  /** As of their last input. */
  holdsJump: boolean;
  gait: Gait;
  /** Unlike their gait, it lasts through a jump. */
  posture: Posture | undefined;
  /** What they held and wore when it was last announced. */
  equipment: Equipment;
  /** The highest point since they last stood on the ground. */
  peakY: number;
  /** They did not choose the fall that they are in, so the landing will not hurt. */
  fallForgiven: boolean;
  /** While their connection is lost: the mobs that were after them or their pets. */
  pursuers: Mob[];
  /** Out of stamina, and not yet recovered enough to sprint. */
  winded: boolean;
  /** They have been in the air on a flier since they last stood, so their stamina does not come back. */
  awaitsLanding: boolean;
  ride: Ride | undefined;

  /** Since they spawned they have stayed in the protected radius, and neither they nor a pet of theirs has struck. */
  sheltered: boolean;
  lastCombatTick: number;
  attackReadyTick: number;
  respawnsAtTick: number;
  /** When they next look for drops to pick up. */
  gathersAtTick: number;
  mining: (BlockChange & { secondsLeft: number }) | undefined;
  /** The share of a tick that their last block did not need. It goes to the next, so that a small bonus adds up. */
  miningCarry: number;
  /** The key of the chest or trader that they last looked at. In reach of it, they hear of its changes. */
  browsing: string | undefined;
  /** How many living mobs were spawned for this player. */
  spawnedMobs: number;
  nextSpawnTick: number;
}

export interface Mob extends Living, Walker {
  readonly type: "mob";
  kind: MobType;
  target: Player | Body | undefined;
  /** When it took on its target, or was last hurt by it. */
  provokedAtTick: number;
  /** Until then it keeps to the pet that taunted it. */
  tauntedUntilTick?: number;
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

export type Creature = Player | Mob | Body;

export interface Drop extends SavedDrop {
  /** Nobody can take it before then, so that what a player drops does not come straight back. */
  readyAtTick: number;
}

/** An owner's avatar in this game is their player. */
export function playerOf({ avatar }: Owner): Player {
  return avatar as Player;
}

export function isAlive(creature: Creature): boolean {
  return !creature.removed && (creature.health > 0 || (creature.type === "pet" && creature.maxHealth === 0));
}

/** Alive and not spectating: able to act on the world, and to be acted on. */
export function isPresent(player: Player): boolean {
  return isAlive(player) && !player.spectating;
}

/** A player whose connection is lost, or a pet of theirs. It neither hurts nor is hurt. */
export function isCutOff(creature: Creature): boolean {
  return creature.type !== "mob" && !creature.owner.connected;
}

/** From a mob that appeared by itself, which anyone may have led to the spawn point. An operator's is meant to be there. */
export function isShelteredFrom(mob: Mob, player: Player): boolean {
  return player.sheltered && mob.spawnedFor !== undefined;
}

export function isHidden(player: Player): boolean {
  return player.spectating || player.effects.has("invisibility");
}
