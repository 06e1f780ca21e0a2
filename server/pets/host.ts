// All that the pet system asks of a game. What a game tells the pets in return is in host-reports.ts.
//
// Everything is in blocks and ticks, with y up. A host is only ever handed its own avatars, monsters and loot back.

import type { GameEvent, UseOutcome } from "../../shared/protocol/events.ts";
import type { Refusal, Result } from "../../shared/protocol/results.ts";
import type { Attributes, Modifier } from "../../shared/rules/attributes.ts";
import type { DamageType, EffectName } from "../../shared/rules/kinds.ts";
import type { Stack } from "../../shared/rules/slots.ts";
import type { Position } from "../../shared/rules/space.ts";
import type { Content, MobType } from "../content/content.ts";
import type { Ground } from "../navigation/pathfinding.ts";
import type { WalkGoal, WalkProgress } from "../navigation/walking.ts";
import type { Body } from "./body.ts";
import type { Owner } from "./owner.ts";

export interface PetHost {
  /** `character` is what was last saved for them, or null. */
  enter(owner: Owner, character: unknown): Avatar;
  /** Their final save is being taken, and their companion is still out. */
  leaving?(owner: Owner): void;
  leave(owner: Owner): void;
  /** Able to act on the world, and to be acted on. */
  isPresent(owner: Owner): boolean;
  isHidden(owner: Owner): boolean;
  /** For one who is offline: where they were last seen, if anywhere. */
  lastPosition?(owner: Owner): Position | undefined;
  /** The full id of the copy or instance that they are in, or of the copy that `lastPosition` is in. */
  fullIdOf?(owner: Owner): string;

  /** The game's own, such as armour. They are summed with the pets' and then capped. */
  modifiersOf?(owner: Owner): readonly Modifier[];
  /** `owner.attributes` and `owner.ride` have been derived afresh. */
  attributesChanged(owner: Owner): void;
  /** A script has changed their bag, and whatever that sets off should happen now. */
  bagChanged?(owner: Owner): void;
  /** For an item that is nothing to the pet system. Undefined if it is nothing to the game either. */
  useItem?(owner: Owner, slot: number): Result<UseOutcome> | undefined;

  readonly ground: Ground;
  walk(body: Body, goal: WalkGoal): WalkProgress;
  standStill(body: Body): void;
  inSight(from: Position, to: Position): boolean;
  /** Tells everyone who can see that place, or only `doer` if they are hidden. */
  announce(at: Position, event: GameEvent, doer: Owner): void;

  // Without one of these parts, the pets that need it simply follow.
  readonly loot?: LootPart | undefined;
  readonly combat?: CombatPart | undefined;
  readonly effects?: EffectsPart | undefined;
  readonly drops?: DropsPart | undefined;
  /** It finds its monsters through `combat`. */
  readonly taming?: TamingPart | undefined;

  /** For a game that does not measure in blocks: what its own code is shown. */
  readonly gameUnits?: {
    point(at: Position): Position;
    attributes(attributes: Attributes, content: Content): Attributes;
  };

  /** For a kill that was only reported: what plays it out, loot and all. Without it, the kill is just credited. */
  stageKill?(type: string): ((owner: Owner, at: Position) => void) | Refusal;
  /** What the host saves of a player, as JSON, which crosses to the store's thread for much less than objects do. */
  characterOf?(owner: Owner): string | undefined;
  /** The host's own section of a batch, with these characters, by player id. */
  takeUnsaved?(characters: ReadonlyMap<string, string>): unknown;
}

/** A player's figure in the game. */
export interface Avatar extends Position {
  readonly type: "player";
  readonly key: string;
  readonly owner: Owner;
  readonly yaw: number;
  /** 0 while they stand on the ground. */
  readonly vy: number;
  readonly health: number;
  /** In blocks a second: what a pet must do to keep up. */
  readonly sprintSpeed: number;
  /** The animation that their mount shows. */
  readonly gait: string;
}

export interface Loot extends Position {
  readonly key: string;
  readonly stack: Stack;
  /** A player dropped, placed or stored it, so it earns no XP and no Loot Luck. */
  readonly handled: boolean;
  /** The id of the player who let go of it. A pet's item that is `handled` is fetched by their pets alone. */
  readonly droppedBy?: string | null | undefined;
  /** The id of the only player whose pets may take it, such as the one who killed or mined for it. */
  readonly reservedFor?: string | null | undefined;
  /** The pet system's tick at which it is anyone's. Without one, it is reserved for as long as `reservedFor` is set. */
  readonly reservedUntilTick?: number | null | undefined;
}

export interface LootPart {
  /** Of the accepted loot within `radius` of `center`, the nearest to `from`. */
  nearest(center: Position, radius: number, accept: (loot: Loot) => boolean, from: Position): Loot | undefined;
  /** It is still there, and this player may have at least some of it. `by` is the pet that would fetch it. */
  canTake(owner: Owner, loot: Loot, by: Body): boolean;
  /** Nothing solid lies between the two. Without it, `inSight` decides. */
  reaches?(from: Position, loot: Loot): boolean;
  /** Hands it to the player, with as much again if `doubled`. Returns how many of its own were taken. */
  take(owner: Owner, loot: Loot, doubled: boolean, by: Body): number;
}

export interface Monster extends Position {
  readonly type: "mob";
  readonly key: string;
  readonly health: number;
  /** Its `health` is that of one that is unhurt. */
  readonly kind: Pick<MobType, "id" | "health" | "temper">;
}

export interface Strike {
  amount: number;
  type: DamageType;
  /** Ignores armour, resistances and invulnerable phases. */
  unmitigated: boolean;
}

export interface CombatPart {
  nearest(center: Position, radius: number, accept: (monster: Monster) => boolean, from: Position): Monster | undefined;
  /** The living ones. */
  within(center: Position, radius: number): Iterable<Monster>;
  isAlive(monster: Monster): boolean;
  /** An area attack by this player's pets may hit it, though none of them is fighting it. */
  isEnemy(monster: Monster, owner: Owner): boolean;
  /** For that long, it goes for this pet and nobody else. */
  readonly taunt?: ((body: Body, monster: Monster, seconds: number) => void) | undefined;
  /** A `shot` may land later. Either way, the host reports the blow and any kill. */
  strike(body: Body, monster: Monster, strike: Strike, shot: boolean): void;
}

export interface TamingPart {
  /** Takes it out of the game, with no death, loot or XP. False if it cannot be had, and then no bait is spent. */
  take(owner: Owner, monster: Monster): boolean;
}

export interface Effect {
  name: EffectName;
  /** May be infinite. */
  seconds: number;
  amplifier: number;
}

export interface EffectsPart {
  /** False if it means nothing to that receiver. A kill by it goes to `from`. */
  apply(receiver: Avatar | Monster, effect: Effect, from: Owner): boolean;
  restore(owner: Owner, stamina: number, mana: number): void;
  /** `heal` would do something for them. */
  isWounded?(owner: Owner): boolean;
  heal?(owner: Owner, amount: number): void;
  /** All of it, or else none and false. Without it, abilities cost nothing. */
  spendMana?(owner: Owner, amount: number): boolean;
  /** Without it, every player is. */
  isAlly?(owner: Owner, other: Owner): boolean;
}

/** Ground on which the bag's items can lie. */
export interface DropsPart {
  /** Why nothing can lie there. */
  refusalAt(at: Position): Refusal | undefined;
  /** Another drop would push an older one out. */
  isFull(): boolean;
  /** `earner` is the player whose kill or reward it is. */
  put(stack: Stack, at: Position, handled: boolean, earner?: Owner): void;
}

export type Creature = Avatar | Monster | Body;
