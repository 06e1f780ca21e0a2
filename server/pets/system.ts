// One world's whole state: the host game, and the pet system on top of it.
import type { Emitter } from "nanoevents";
import type { Result } from "../../shared/protocol/results.ts";
import type { Attributes } from "../../shared/rules/attributes.ts";
import type { PetKind } from "../../shared/rules/kinds.ts";
import type { Stack } from "../../shared/rules/slots.ts";
import type { Position } from "../../shared/rules/space.ts";
import type { Species } from "../content/content.ts";
import type { Ally, Drop, Mob, Player } from "../survival/entities.ts";
import type { SavedCharacter } from "../survival/saved.ts";
import type { HostEvents, PickupQuestion, World } from "../survival/world.ts";
import type { Arrival } from "./arrivals.ts";
import type { PetEvents } from "./events.ts";
import type { Job } from "./requests/jobs.ts";
import type { Journal } from "./saving/journal.ts";
import type { Mail, Pet } from "./saving/records.ts";
import type { Scripts } from "./scripts/state.ts";
import type { Trade } from "./trade/trade-table.ts";

export type Intent = "recall" | "fight" | "fetch" | "follow" | "idle";

/** A pet that is out. Bodies are never stored. */
export interface Body extends Ally {
  readonly owner: Owner;
  readonly pet: Pet;
  species: Species;
  /** Derived from its own powers alone. */
  attributes: Attributes;
  intent: Intent;
  target: Mob | undefined;
  fetching: Drop | undefined;
  /** When it set out for `fetching`. */
  setOutAtTick: number;
  /** By key, the drops and mobs that it could not reach, and the tick at which it will try again. */
  readonly givenUp: Map<string, number>;
  /** For a companion: the place that it drifts to, relative to its owner. */
  perch: Position;
  /** For a mount: the distance that it has not yet been given XP for. */
  blocksRidden: number;
}

/** A player, as the pet system knows them. */
export interface Owner {
  readonly player: Player;
  /** Of their lease. */
  readonly epoch: number;
  /** From their token, and from operators. */
  roles: readonly string[];
  /** Set on someone who is offline and was loaded only to be edited: the character to save back untouched. */
  readonly offline: SavedCharacter | undefined;
  /** This world; or for one who is asleep, the world that they were last in. */
  readonly lastWorld: string | null;

  /** The pets that they have with them: account-bound, or with a valid item in their inventory. */
  readonly pets: Map<string, Pet>;
  readonly out: Map<PetKind, Body>;
  /** By pet id and generation: the items in their inventory that the store is checking, or found to be stale. */
  readonly claims: Map<string, { stale: boolean }>;
  mail: Mail[];
  /** The ids of all the mail that they were ever told of, since the store lists it until its removal commits. */
  readonly mailSeen: Set<string>;
  readonly discovered: Set<string>;
  companion: string | null;
  /** When next to try, after their companion could not come back. */
  recallsAtTick: number;
  nextRefreshTick: number;
  trade?: Trade | undefined;
  tradeInvitation?: { playerId: string; untilTick: number } | undefined;
  charging: { slot: number; egg: Stack; endsAtTick: number } | undefined;

  /** A request of theirs awaits a commit. Until then their other requests wait, and they are told nothing private. */
  locked: boolean;
  readonly receipts: Map<string, Result<unknown>>;
  /** The ids of pets whose details their client has yet to be sent. */
  readonly changedPets: Set<string>;
  /** The `inventoryVersion` last checked for pet items, and the one last saved. */
  trackedVersion: number;
  savedVersion: number;
}

export type Question = PickupQuestion | { about: "summon"; owner: Owner; pet: Pet } | { about: "trade"; trade: Trade };

export interface Game extends World {
  veto: ((question: Question) => string | undefined) | undefined;
  readonly events: Emitter<HostEvents & PetEvents>;
  /** By player id. */
  readonly owners: Map<string, Owner>;
  readonly bodies: Map<string, Body>;
  readonly journal: Journal;
  readonly scripts: Scripts;
  jobs: Job[];
  /** The job being run, for the ledger. */
  currentJob: Job | undefined;
  arrivals: Arrival[];
  /** By player id: what to call once their final save has committed. */
  readonly departures: Map<string, () => void>;
  /** False while saves are failing, so that nothing is promised that may not be kept. */
  canSave: boolean;
}
