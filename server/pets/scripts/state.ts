// What a world keeps for its pets' scripts, and what one event looks like to them. All of the state is plain data.

import type { ScriptRan } from "../../../shared/protocol/operation-results.ts";
import type { TraceEntry } from "../../../shared/protocol/trace.ts";
import type { DamageType } from "../../../shared/rules/kinds.ts";
import type { Stack } from "../../../shared/rules/slots.ts";
import type { Position } from "../../../shared/rules/space.ts";
import type { BlockChange } from "../../../shared/rules/terrain.ts";
import type { Species } from "../../content/content.ts";
import { LIMITS } from "../../content/script/limits.ts";
import type { Action, Script } from "../../content/script/tree.ts";
import type { EventName } from "../../content/script/vocabulary.ts";
import type { Body } from "../body.ts";
import type { Creature, Monster } from "../host.ts";
import type { Owner } from "../owner.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import type { Verdict } from "./verdict.ts";

export interface Happening {
  event: EventName;
  subject?: string | undefined;
  /** What `SUBJECT:data` is matched with. The host game's things all have 0. */
  data?: number;
  /** The other party, which is `TARGET`. */
  entity?: Creature | undefined;
  block?: BlockChange;
  stack?: Stack | undefined;
  damage?: number;
  message?: string;
  command?: string;
  fromWorld?: string;
  ability?: string;
  /** It earns its `exp`, and runs no action. */
  onlyEarns?: boolean;
  /** False if it can be farmed, so that it earns no XP. */
  natural?: boolean;
  /** How many times over it earns its `exp`. */
  times?: number;
  /** On TIMER: the count of seconds that intervals divide. */
  second?: number;
  /** The one pet that hears it. Otherwise, all that the owner has out. */
  only?: Body | undefined;
  /** On what can still be cancelled. */
  verdict?: Verdict;
  /** Is told what will run, before any reward. False stops all of it. Not called if no pet listens. */
  judged?(ran: ScriptRan[]): boolean;
}

export interface Delivery {
  stack: Stack;
  at: Position;
  /** Undefined for the ground. */
  owner: Owner | undefined;
  depth: number;
}

export interface Impact {
  type: "DAMAGE" | "HEAL" | "TAUNT";
  body: Body;
  receiver: Creature;
  amount: number;
  damageType: DamageType;
  depth: number;
}

export interface ScriptCommand {
  petId: string;
  action: string;
  owner: Owner;
  asOperator: boolean;
  fixed: readonly string[];
  words: string[];
  depth: number;
}

export interface Scripts {
  /** How many events, each caused by a reward of the last, have led to what is running now. */
  depth: number;
  /** By pet id: the work done in this tick. */
  readonly steps: Map<string, number>;
  /** The pets that are out and listen for TIMER. */
  readonly timed: Set<Body>;
  /** Items and commands wait for a point in the tick at which no inventory is half-way through a change. */
  deliveries: Delivery[];
  commands: ScriptCommand[];
  readonly impacts: Impact[];
  /** While impacts land. Their damage runs no PET_ATTACK action, which could deal more of it. */
  isLanding: boolean;
  /** Those who came back in this tick, before their companion did. */
  respawned: Owner[];
  /** By pet id: why its script is off. */
  readonly failed: Map<string, string>;
  /** By pet id. */
  readonly traces: Map<string, { entries: TraceEntry[]; endsAtTick: number }>;
}

export function newScripts(): Scripts {
  return {
    depth: 0,
    steps: new Map(),
    timed: new Set(),
    deliveries: [],
    commands: [],
    impacts: [],
    isLanding: false,
    respawned: [],
    failed: new Map(),
    traces: new Map(),
  };
}

/** What placeholders are filled from. An item's text has no happening. */
export interface Scene {
  system: PetSystem;
  owner: Owner;
  pet: Pet;
  species: Species;
  script: Script;
  happening?: Happening;
  action?: Action | undefined;
  /** The line being worked on, to name if it fails. */
  source: string;
  arguments?: readonly string[] | undefined;
  steps: number;
}

/** One pet dealing with one event. */
export interface Run extends Scene {
  body: Body;
  happening: Happening;
  /** As they were when that action first looked. */
  enemies?: { of: Action; found: Monster[] };
  /** In a cast: the keys of those that its rewards have reached. */
  reached?: Set<string>;
  trace: ((entry: Omit<TraceEntry, "tick" | "action">) => void) | undefined;
}

export class ScriptFailure extends Error {}

export function spend(scene: Scene, steps: number): void {
  scene.steps += steps;
  const { most } = LIMITS.stepsPerEvent;
  if (scene.steps > most) throw new ScriptFailure(`One event took more than ${most} steps.`);
}
