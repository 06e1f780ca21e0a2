// The game's side of saving: what is waiting to be written, and who is waiting for it to commit.

import { saveCharacter } from "../../survival/players.ts";
import { noSceneryChanges } from "../../survival/saved.ts";
import type { Game, Owner } from "../system.ts";
import type { Answer, Batch, Commit, LedgerEntry, Operation, OperationName, Pet, PlayerSave } from "./records.ts";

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
  { journal }: Game,
  operation: Operation<N> & { op: N },
  then?: (answer: Answer<N>) => void,
): void {
  if (then) journal.waiters.set(journal.operations.length, then as (answer: Answer) => void);
  journal.operations.push(operation as Operation);
}

/** Call after any change to a pet that `owner` has with them. It is saved, and their client is told. */
export function touch(game: Game, owner: Owner, pet: Pet): void {
  game.journal.pets.add(pet);
  owner.changedPets.add(pet.id);
}

export function ledgerEntry(game: Game, pet: Pet, event: LedgerEntry["event"], detail: string): LedgerEntry {
  const { actor = pet.ownerId, requestId = null } = game.currentJob ?? {};
  return { petId: pet.id, event, playerId: pet.ownerId, actor, requestId, detail, at: game.now };
}

export function record(game: Game, pet: Pet, event: LedgerEntry["event"], detail: string): void {
  perform(game, { op: "record", entry: ledgerEntry(game, pet, event, detail) });
}

function hasChanged({ locked, savedVersion, player }: Owner): boolean {
  return locked || savedVersion !== player.inventoryVersion;
}

export function savePlayer(game: Game, owner: Owner, leaving: boolean): PlayerSave {
  const { player } = owner;
  const isWhole = leaving || hasChanged(owner);
  owner.savedVersion = player.inventoryVersion;
  const data = {
    character: owner.offline ?? saveCharacter(game, player),
    inventory: isWhole ? [...player.slots] : null,
    collection: { discovered: [...owner.discovered], companion: owner.companion },
  };
  return { id: player.id, epoch: owner.epoch, data, leaving };
}

/**
 * Takes everything unsaved; call it between ticks. Every item and pet is in it as of one moment. A batch that is not
 * `routine` leaves out players whose inventory is unchanged, as only their position and vitals would be in it.
 */
export function takeBatch(game: Game, routine: boolean): { batch: Batch; committed(commit: Commit): void } {
  const { journal } = game;
  for (const pet of journal.pets) perform(game, { op: "writePet", pet: { ...pet } });
  const players = journal.leavers;
  for (const owner of game.owners.values()) {
    if (routine || hasChanged(owner)) players.push(savePlayer(game, owner, false));
  }
  const { operations, waiters } = journal;
  const scenery = game.unsaved;
  for (const [key, drop] of scenery.drops) if (drop) scenery.drops.set(key, { ...drop });

  journal.pets.clear();
  Object.assign(journal, { operations: [], waiters: new Map(), leavers: [] });
  game.unsaved = noSceneryChanges();
  return {
    batch: { tick: game.tick, players, operations, scenery },
    committed: (commit) => journal.commits.push({ commit, waiters }),
  };
}
