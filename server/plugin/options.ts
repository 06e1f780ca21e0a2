// What a game gives `PetsPlugin`. Every name here is public, and is kept once released.
// Positions, distances and speeds are in the game's own units, and `owner` is always a client's `sessionId`.
import type { Client } from "@colyseus/core";
import type { CloseReason } from "../../shared/protocol/connection.ts";
import type { PetState } from "../../shared/protocol/state.ts";
import type { Attributes } from "../../shared/rules/attributes.ts";
import type { DamageType, EffectName } from "../../shared/rules/kinds.ts";
import type { Report } from "../embedding/api.ts";

export interface PetsOptions {
  /** A `t.map(PetState)` in the room's state. The plugin fills it with the pets and mounts that are out. */
  bodies(): BodyMap;
  /** Who a client is. It is asked after the room's own `onJoin`. Nothing means that they have no pets here. */
  account(client: Client): RoomAccount | undefined | Promise<RoomAccount | undefined>;
  /** Where a player is, or nothing while they are dead or absent. Their pets then go home. */
  owner(owner: string): OwnerState | undefined | null;

  /** Default: the plane "xz" with y up, and one unit a block. */
  space?: Partial<Space>;
  /** Pets find their own way round what is not walkable. Without it or `move`, they walk straight. */
  walkable?(at: Point3): boolean;
  /** For a navmesh or physics: where a pet is after going `distance` toward `to`, or nothing if there is no way. */
  move?(from: Point3, to: Point3, distance: number, body: string): Point | undefined | null;
  /** Whether a blow or a reach can pass. Default: if all the ground between is walkable. */
  sees?(from: Point3, to: Point3): boolean;

  loot?: {
    near(at: Point3, radius: number): Iterable<RoomLoot>;
    /** Gives it to the player, with `extra` more from Loot Luck. False if it is gone, or they may not have it. */
    take(owner: string, key: string, extra: number): boolean;
  };
  combat?: {
    near(at: Point3, radius: number): Iterable<RoomMonster>;
    /** A kill is credited from this answer, so it needs no report. Nothing means that the monster is gone. */
    hurt(owner: string, key: string, amount: number, blow: Blow): { dealt: number; killed: boolean } | undefined | null;
    /** For that long, the monster should go for the pet whose key in `bodies` is `body`. */
    taunt?(owner: string, key: string, body: string, seconds: number): void;
  };
  /** Lets players tame the monsters of `combat.near`, by the `taming` of a species. */
  taming?: {
    /** Removes the monster, with no loot or XP. False if it is gone, or they may not have it: they then keep their bait. */
    take(owner: string, key: string): boolean;
  };
  effects?: {
    /** From a pet's script. False if it means nothing in this game. */
    apply?(target: { owner: string } | { monster: string }, effect: RoomEffect): boolean;
    /** Some pets grant these every 30 s. */
    restore?(owner: string, stamina: number, mana: number): void;
    /** From `HEAL`. */
    heal?(owner: string, amount: number): void;
    /** False keeps a heal from being cast for nothing. Default: true. */
    isWounded?(owner: string): boolean;
    /** Takes all of an ability's cost, or else none and answers false. Without it, abilities cost nothing. */
    spendMana?(owner: string, amount: number): boolean;
    /** Whether `other` is among the `ALLIES` of that player's pets. Default: true. */
    isAlly?(owner: string, other: string): boolean;
  };

  /** Called when a player's pets have arrived, and after every change. */
  onAttributes?(owner: string, attributes: Attributes & Record<string, number>): void;
  /** `ride` is undefined once they are on foot again. */
  onRide?(owner: string, ride: RoomRide | undefined): void;
  /** The player's pets have gone with them to another room, or were taken away. The player stays. */
  onPetsLeft?(owner: string, reason: CloseReason): void;
}

export interface BodyMap {
  set(key: string, body: PetState): unknown;
  delete(key: string): unknown;
}

export interface RoomAccount {
  /** Up to 64 characters, and never another's. The rest of the API finds this player by "user:" and this id. */
  id: string | number;
  /** A number is added if another player has it. */
  name: string;
  roles?: string[] | undefined;
  /** Default: the join option `language`, or English. */
  language?: string | undefined;
}

export interface Space {
  /** The ground. The third axis is up. */
  plane: "xz" | "xy";
  /** A block is about a metre: a pet walks some six a second, and follows at two or three. */
  unitsPerBlock: number;
}

/** The axis that points up may be left out. */
export interface Point {
  x: number;
  y?: number | undefined;
  z?: number | undefined;
}

export interface Point3 {
  x: number;
  y: number;
  z: number;
}

export interface OwnerState extends Point {
  /** As in `PetState`. Default: the way that they last moved. */
  yaw?: number | undefined;
  /** For scripts to read. */
  health?: number | undefined;
  /** Their pets are left out of `bodies` meanwhile. */
  hidden?: boolean | undefined;
}

export interface RoomLoot extends Point {
  key: string;
  itemId: string;
  quantity: number;
  /** False for what a player dropped, which earns no XP and no Loot Luck. */
  natural?: boolean | undefined;
  /** A player's key or account id. While it is set, only their pets fetch it: use it for what they killed or mined. */
  reservedFor?: string | number | null | undefined;
  /** The same, for who dropped it. An egg, rune or horn that is not `natural` is fetched by their pets alone. */
  droppedBy?: string | number | null | undefined;
}

export interface RoomMonster extends Point {
  key: string;
  type: string;
  /** Default true. A pet on guard attacks only those that are. */
  hostile?: boolean | undefined;
  /** 0 for a corpse. Without it, one that a pet killed counts as a corpse until it is gone, or two blocks away. */
  health?: number | undefined;
  maxHealth?: number | undefined;
}

export interface Blow {
  /** The pet's key in `bodies`. */
  body: string;
  type: DamageType;
  /** It is a shot from a distance. */
  ranged: boolean;
}

export interface RoomEffect {
  name: EffectName;
  seconds: number;
  /** 0 at its first level. */
  amplifier: number;
  /** The owner of the pet that caused it. */
  from: string;
}

export interface RoomRide {
  /** The mount's key in `bodies`. */
  body: string;
  /** In units a second. */
  speed: number;
  jumpHeight: number;
  glides: boolean;
  /** Only on a mount that flies. `climbSpeed` is in units a second, and `ceiling` is a height in units. */
  flight?: { climbSpeed: number; ceiling: number; staminaPerSecond: number };
}

/** A fight in the game. `damage` is how much that blow did, if the game wants pets to know. */
export type FightReport =
  | { attacked: string; damage?: number }
  /** With `body`, the monster hurt that pet, and not its owner. */
  | { hurtBy: string; damage?: number; body?: string };

export type RoomReport = FightReport | Omit<Report, "drops" | "at">;
