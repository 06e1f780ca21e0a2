// The operations of a batch, as SQL. Every change to a pet is conditional on what its writer believes of it.
import { and, eq, getTableColumns, sql } from "drizzle-orm";
import type { Answer, LedgerEntry, Operation, OperationName, Pet, PetRef } from "../game/records.ts";
import { findPlayer, setBan, setRole } from "./accounts.ts";
import { appendAudit } from "./audit-log.ts";
import type { Database } from "./database.ts";
import { petHistory } from "./history.ts";
import { matches, oncePerDatabase, placeholders } from "./placeholders.ts";
import { ledger, mail, pets, players, receipts } from "./tables.ts";

const { lost: _, ...PET } = getTableColumns(pets);
/** What a pet's holder may write. Its owner and generation change only by a claim or by mail. */
const PROGRESS = [
  "name",
  "level",
  "xp",
  "stats",
  "filter",
  "stance",
  "kills",
  "itemsCollected",
  "wounds",
  "recoversAt",
  "variables",
  "cooldowns",
] as const;

const lookUps = oncePerDatabase((db) => ({
  byOwner: db.select(PET).from(pets).where(matches(pets.ownerId)).orderBy(sql`rowid`).prepare(),
  owner: db.select({ id: pets.ownerId }).from(pets).where(matches(pets.id)).prepare(),
  ownerAtRequest: db
    .select({ id: ledger.playerId })
    .from(ledger)
    .where(and(matches(ledger.petId), matches(ledger.requestId)))
    .prepare(),
}));

export function petsOwnedBy(db: Database, playerId: string): Pet[] {
  return lookUps(db).byOwner.all({ ownerId: playerId });
}

export function findPetOwner(db: Database, petId: string, requestId: string | null = null): string | null {
  const { owner, ownerAtRequest } = lookUps(db);
  return (ownerAtRequest.get({ petId, requestId }) ?? owner.get({ id: petId }))?.id ?? null;
}

export function prepareOperations(db: Database): (operations: Operation[]) => Answer[] {
  const isCurrent = (pet: Pick<PetRef, "id" | "generation">) =>
    and(eq(pets.id, pet.id), eq(pets.generation, pet.generation));
  const isHeld = (pet: PetRef) => and(isCurrent(pet), eq(pets.ownerId, pet.ownerId));
  const insertEntry = db
    .insert(ledger)
    .values(placeholders(ledger, ["petId", "event", "playerId", "actor", "requestId", "detail", "at"]))
    .prepare();
  const record = (entry: LedgerEntry) => insertEntry.run({ ...entry });
  const insertReceipt = db
    .insert(receipts)
    .values(placeholders(receipts, ["playerId", "requestId", "result", "at"]))
    .prepare();
  const insertPet = db
    .insert(pets)
    .values(placeholders(pets, Object.keys(PET) as (keyof typeof PET)[]))
    .prepare();
  const stamped = and(matches(pets.id), matches(pets.generation));
  const readPet = db.select(PET).from(pets).where(stamped).prepare();
  const setOwner = db
    .update(pets)
    .set(placeholders(pets, ["ownerId"]))
    .where(stamped)
    .prepare();
  const writePet = db
    .update(pets)
    .set(placeholders(pets, PROGRESS))
    .where(and(stamped, matches(pets.ownerId)))
    .prepare();

  const handlers: { [N in OperationName]: (operation: Operation<N>, lastAnswer: unknown) => Answer<N> } = {
    createPet({ pet }) {
      insertPet.run({ ...pet });
      return null;
    },
    writePet({ pet, entry }) {
      const written = writePet.run({ ...pet }).changes > 0;
      if (written && entry) record(entry);
      return written;
    },
    claimPet({ pet: { ownerId, ...stamp }, at }) {
      const pet = readPet.get(stamp);
      if (!pet || pet.ownerId === ownerId) return pet ?? null;
      setOwner.run({ ...stamp, ownerId });
      record({ petId: pet.id, event: "claimed", playerId: ownerId, actor: ownerId, requestId: null, detail: "", at });
      return { ...pet, ownerId };
    },
    losePet(stamp) {
      db.update(pets).set({ lost: true }).where(isCurrent(stamp)).run();
      return null;
    },
    mailPet({ pet, mail: letter, entry }) {
      const readdressed = { ownerId: letter.playerId, generation: letter.generation, lost: false };
      if (db.update(pets).set(readdressed).where(isHeld(pet)).run().changes === 0) return false;
      db.delete(mail).where(eq(mail.petId, pet.id)).run();
      db.insert(mail).values(letter).run();
      record(entry);
      return true;
    },
    tradePet({ pet, entry }) {
      // Its giver carried it, so the row is theirs. If it is not, the rest of the trade must not be kept either.
      const moved = db.update(pets).set({ ownerId: entry.playerId }).where(isHeld(pet)).run();
      if (moved.changes === 0) throw new Error(`Pet ${pet.id} is not ${pet.ownerId}'s to trade`);
      record(entry);
      return null;
    },
    removePet({ pet, entry }) {
      if (db.delete(pets).where(isHeld(pet)).run().changes === 0) return false;
      db.delete(mail).where(eq(mail.petId, pet.id)).run();
      record(entry);
      return true;
    },
    takeMail({ id }) {
      db.delete(mail).where(eq(mail.id, id)).run();
      return null;
    },
    record({ entry }) {
      record(entry);
      return null;
    },
    receipt({ playerId, receipt, at, conditional }, lastAnswer) {
      if (!conditional || lastAnswer === true) insertReceipt.run({ playerId, ...receipt, at });
      return null;
    },
    audit({ record, conditional }, lastAnswer) {
      if (conditional && lastAnswer !== true) return false;
      appendAudit(db, record);
      return true;
    },
    setBan: ({ playerId, ban, at }) => setBan(db, playerId, ban, at),
    setRole: ({ playerId, role, granted }) => setRole(db, playerId, role, granted),
    petsOwnedBy: ({ playerId }) => petsOwnedBy(db, playerId),
    petHistory: ({ petId }) => petHistory(db, petId),
    findPlayer: ({ name }) => findPlayer(db, name),
    freePlayer({ playerId, worldEpoch }) {
      const isLeased = and(eq(players.id, playerId), eq(players.leasedTo, worldEpoch));
      db.update(players).set({ leasedTo: null }).where(isLeased).run();
      return null;
    },
    confirm: () => null,
  };
  const perform = <N extends OperationName>(operation: Operation<N> & { op: N }, lastAnswer: unknown) =>
    handlers[operation.op](operation, lastAnswer);
  return (operations) => {
    const answers: Answer[] = [];
    for (const operation of operations) answers.push(perform(operation, answers.at(-1)));
    return answers;
  };
}
