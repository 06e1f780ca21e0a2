// The pet system's side of saving: what is waiting to be written, and who is waiting for it to commit.

import type { Owner } from "../owner.ts";
import type { PetSystem } from "../system.ts";
import type {
  Answer,
  Batch,
  Carried,
  Commit,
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

export function savePlayer(owner: Owner, leaving: boolean): PlayerSave {
  const { id, epoch, bag } = owner;
  const isWhole = leaving || hasChanged(owner);
  bag.savedVersion = bag.version;
  const data = {
    inventory: isWhole ? [...bag.slots] : null,
    collection: {
      discovered: [...owner.discovered],
      companion: owner.companions[0] ?? null,
      ...(owner.companions.length > 1 && { otherCompanions: owner.companions.slice(1) }),
      ...(Object.keys(owner.cooldowns).length > 0 && { cooldowns: owner.cooldowns }),
      ...(owner.selfCast.length > 0 && { selfCast: owner.selfCast }),
      ...(Object.keys(owner.misses).length > 0 && { misses: owner.misses }),
      language: owner.chosenLanguage,
      handOversWholeAt: owner.handOversWholeAt,
    },
  };
  return { id, epoch, data, leaving };
}

/**
 * Takes everything unsaved; call it between ticks. Every item and pet is in it as of one moment. A batch that is not
 * `routine` leaves out players whose inventory is unchanged, as only their position and vitals would be in it.
 */
export function takeBatch(system: PetSystem, routine: boolean): { batch: Batch; committed(commit: Commit): void } {
  const { journal } = system;
  for (const pet of journal.pets) perform(system, { op: "writePet", pet: { ...pet } });
  const saved = [...system.owners.values()].filter((owner) => routine || hasChanged(owner));
  const players = [...journal.leavers, ...saved.map((owner) => savePlayer(owner, false))];
  const { operations, waiters } = journal;

  journal.pets.clear();
  Object.assign(journal, { operations: [], waiters: new Map(), leavers: [] });
  return {
    batch: { tick: system.tick, players, operations, host: system.host.takeUnsaved?.(saved) },
    committed: (commit) => journal.commits.push({ commit, waiters }),
  };
}
