// The pet system's whole state in one room. It is synchronous and deterministic, and knows its game only as a `PetHost`.

import { createNanoEvents, type Emitter } from "nanoevents";
import type { Clock } from "../../shared/rules/clock.ts";
import type { ResumableRandom } from "../../shared/rules/random.ts";
import type { Content } from "../content/content.ts";
import type { CombatBalance } from "../content/schemas/config.ts";
import type { Arrivals } from "./arrivals.ts";
import { sendForbiddenHome, sendHome, summonRefusal } from "./behaviour/summon.ts";
import type { Body } from "./body.ts";
import type { ConnectionChanges } from "./connection.ts";
import type { PetEvents, Veto } from "./events.ts";
import { applyBuffs } from "./growth/buffs.ts";
import { fitLater, fitWaitingPets } from "./growth/fitting.ts";
import type { PetHost } from "./host.ts";
import type { Owner } from "./owner.ts";
import type { WildClaim } from "./ownership/wild.ts";
import type { CommandTables } from "./requests/command.ts";
import type { JobQueue } from "./requests/jobs.ts";
import { type Journal, newJournal } from "./saving/journal.ts";
import type { Pet } from "./saving/records.ts";
import { listenForScripts } from "./scripts/listeners.ts";
import { newScripts, type Scripts } from "./scripts/state.ts";
import { restartScripts } from "./scripts/steps.ts";

export interface PetSystemOptions extends Omit<Clock, "serial"> {
  /** The world's id, or the name of another game's room. */
  readonly id: string;
  readonly host: PetHost;
  readonly random: ResumableRandom;
  readonly commands: CommandTables;
  content: Content;
  balance: CombatBalance;
}

export interface PetSystem extends PetSystemOptions, Clock, JobQueue, ConnectionChanges, Arrivals {
  /** By player id. */
  readonly owners: Map<string, Owner>;
  readonly bodies: Map<string, Body>;
  /** By a monster's key. */
  readonly wildClaims: Map<string, WildClaim>;
  /** Pets whose stats have yet to be fitted to the content, oldest first. */
  readonly unfitted: Map<Pet, Owner>;
  readonly journal: Journal;
  readonly scripts: Scripts;
  readonly totals: { kills: number; pickups: number };
  readonly events: Emitter<PetEvents>;
  veto: Veto | undefined;
}

export function createPetSystem(options: PetSystemOptions): PetSystem {
  const system: PetSystem = {
    id: options.id,
    host: options.host,
    random: options.random,
    commands: options.commands,
    content: options.content,
    balance: options.balance,
    epoch: options.epoch,
    serial: 0,
    tick: options.tick,
    now: options.now,
    owners: new Map(),
    bodies: new Map(),
    wildClaims: new Map(),
    unfitted: new Map(),
    journal: newJournal(),
    scripts: newScripts(),
    totals: { kills: 0, pickups: 0 },
    events: createNanoEvents(),
    veto: undefined,
    jobs: [],
    currentJob: undefined,
    canSave: true,
    arrivals: [],
    departures: new Map(),
    connectionChanges: new Map(),
  };
  listenForScripts(system);
  return system;
}

/** Call between ticks. */
export function swapPetContent(system: PetSystem, content: Content, balance: CombatBalance): void {
  system.content = content;
  system.balance = balance;
  for (const owner of system.owners.values()) owner.content = content;
  for (const body of system.bodies.values()) {
    const species = content.species.get(body.pet.species);
    if (species && !summonRefusal(body.owner, species)) body.species = species;
    else sendHome(system, body, "disabled");
  }
  restartScripts(system);
  for (const owner of system.owners.values()) {
    for (const pet of owner.pets.values()) fitLater(system, owner, pet);
    sendForbiddenHome(system, owner);
    applyBuffs(system, owner);
  }
  fitWaitingPets(system);
}
