// The pet system's side of saving: what is waiting to be written, and who is waiting for it to commit.

import type { Owner } from "../owner.ts";
import type { PetSystem } from "../system.ts";
import { LastSaved } from "./last-saved.ts";
import type {
  Answer,
  Batch,
  Carried,
  Collection,
  Commit,
  Gains,
  LedgerEntry,
  Operation,
  OperationName,
  Pet,
  PlayerSave,
} from "./records.ts";

type Waiters = Map<number, (answer: Answer) => void>;

export interface Journal {
  operations: Operation[];
  /** By index in `operations`. While there are any, a batch is wanted at once. */
  waiters: Waiters;
  /** Pets to be written at the end of the next batch. */
  readonly pets: Set<Pet>;
  leavers: PlayerSave[];
  /** Commits that have come back since the last tick. */
  readonly commits: { commit: Commit; waiters: Waiters }[];
}

export function newJournal(): Journal {
  return { operations: [], waiters: new Map(), pets: new Set(), leavers: [], commits: [] };
}

/** `then` runs at the start of the first tick after the operation has committed. */
export function perform<N extends OperationName>(
  { journal }: PetSystem,
  operation: Operation<N> & { op: N },
  then?: (answer: Answer<N>) => void,
): void {
  if (then) journal.waiters.set(journal.operations.length, then as (answer: Answer) => void);
  journal.operations.push(operation as Operation);
}

/** Call after any change to a pet that `owner` has with them. It is saved, and their client is told. */
export function touch(system: PetSystem, owner: Owner, pet: Pet): void {
  system.journal.pets.add(pet);
  owner.changedPets.add(pet.id);
}

/** For a pet that `owner` has with them. It is written ahead of whatever next hands the pet over or reads it. */
export function writeCarried(system: PetSystem, owner: Owner, pet: Pet, changes: Partial<Carried>): void {
  const { id, ownerId, generation, backpack, timesBred, bredAt } = Object.assign(pet, changes);
  perform(system, { op: "writeCarried", pet: { id, ownerId, generation, backpack, timesBred, bredAt } });
  owner.changedPets.add(id);
}

type Subject = Pick<Pet, "id" | "ownerId">;

export function ledgerEntry(system: PetSystem, pet: Subject, event: LedgerEntry["event"], detail: string): LedgerEntry {
  const { request, requestId = null } = system.currentJob ?? {};
  const actor = request?.actor ?? pet.ownerId;
  return { petId: pet.id, event, playerId: pet.ownerId, actor, requestId, detail, at: system.now };
}

export function record(system: PetSystem, pet: Subject, event: LedgerEntry["event"], detail: string): void {
  perform(system, { op: "record", entry: ledgerEntry(system, pet, event, detail) });
}

function hasChanged({ locked, bag }: Owner): boolean {
  return locked || bag.savedVersion !== bag.version;
}

function collectionOf(owner: Owner): Collection {
  return {
    discovered: [...owner.discovered],
    companion: owner.companions[0] ?? null,
    ...(owner.companions.length > 1 && { otherCompanions: owner.companions.slice(1) }),
    ...(Object.keys(owner.cooldowns).length > 0 && { cooldowns: owner.cooldowns }),
    ...(owner.selfCast.length > 0 && { selfCast: owner.selfCast }),
    ...(Object.keys(owner.misses).length > 0 && { misses: owner.misses }),
    language: owner.chosenLanguage,
    handOversWholeAt: owner.handOversWholeAt,
  };
}

export function finalSave(owner: Owner): PlayerSave {
  const { id, epoch, bag } = owner;
  return { id, epoch, data: { inventory: [...bag.slots], collection: collectionOf(owner) }, leaving: true };
}

/**
 * Takes everything unsaved; call it between ticks. Every item and pet is in it as of one moment. A batch that is not
 * `routine` leaves out players whose inventory is unchanged, as only their position and vitals would be in it. `early`
 * has characters that were taken since the last routine batch, and loses any that this one takes afresh.
 */
export function takeBatch(
  system: PetSystem,
  routine: boolean,
  lastSaved = new LastSaved(),
  early?: Map<Owner, string | undefined>,
): { batch: Batch; committed(commit: Commit): void } {
  const { journal, host } = system;
  writePets(system, lastSaved);
  const { operations, waiters, leavers: players } = journal;
  const characters = new Map<string, string>();
  for (const owner of system.owners.values()) {
    const isWhole = hasChanged(owner);
    if (!isWhole && !routine) continue;
    const { id, epoch, bag } = owner;
    if (isWhole) early?.delete(owner);
    bag.savedVersion = bag.version;
    const character = early?.get(owner) ?? host.characterOf?.(owner);
    if (character !== undefined && lastSaved.takeCharacter(owner, character)) characters.set(id, character);
    const collection = lastSaved.takeCollection(owner) ? collectionOf(owner) : null;
    players.push({ id, epoch, data: { inventory: isWhole ? [...bag.slots] : null, collection }, leaving: false });
  }

  Object.assign(journal, { operations: [], waiters: new Map(), leavers: [] });
  return {
    batch: { tick: system.tick, players, operations, host: host.takeUnsaved?.(characters) },
    committed: (commit) => journal.commits.push({ commit, waiters }),
  };
}

function writePets(system: PetSystem, lastSaved: LastSaved): void {
  const { journal, owners } = system;
  for (const operation of journal.operations) {
    const carried = "pet" in operation && owners.get(operation.pet.ownerId)?.pets.get(operation.pet.id);
    if (carried) lastSaved.forget(carried);
  }
  const gained: Gains[] = [];
  for (const pet of journal.pets) {
    const gains = lastSaved.takeGains(pet);
    if (gains) gained.push(gains);
    else perform(system, { op: "writePet", pet: { ...pet } });
  }
  if (gained.length > 0) perform(system, { op: "writeGains", pets: gained });
  journal.pets.clear();
}
