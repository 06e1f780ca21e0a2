// The operations of a batch, as SQL. Every change to a pet is conditional on what its writer believes of it.
import { and, eq, getTableColumns, sql } from "drizzle-orm";
import type { Answer, LedgerEntry, Operation, OperationName, Pet, PetRef } from "../game/records.ts";
import { findPlayer } from "./accounts.ts";
import type { Database } from "./database.ts";
import { petHistory } from "./history.ts";
import { placeholders } from "./placeholders.ts";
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

export function petsOwnedBy(db: Database, playerId: string): Pet[] {
  return db.select(PET).from(pets).where(eq(pets.ownerId, playerId)).orderBy(sql`rowid`).all();
}

export function prepareOperations(db: Database): (operation: Operation) => Answer {
  const isCurrent = (pet: Pick<PetRef, "id" | "generation">) =>
    and(eq(pets.id, pet.id), eq(pets.generation, pet.generation));
  const isHeld = (pet: PetRef) => and(isCurrent(pet), eq(pets.ownerId, pet.ownerId));
  const record = (entry: LedgerEntry) => db.insert(ledger).values(entry).run();
  const matches = (["id", "generation", "ownerId"] as const).map((name) => eq(pets[name], sql.placeholder(name)));
  const writePet = db
    .update(pets)
    .set(placeholders(pets, PROGRESS))
    .where(and(...matches))
    .prepare();

  const handlers: { [N in OperationName]: (operation: Operation<N>) => Answer<N> } = {
    createPet({ pet }) {
      db.insert(pets).values(pet).run();
      return null;
    },
    writePet({ pet, entry }) {
      const written = writePet.run({ ...pet }).changes > 0;
      if (written && entry) record(entry);
      return written;
    },
    claimPet({ pet: { ownerId, ...stamp }, at }) {
      const pet = db.select(PET).from(pets).where(isCurrent(stamp)).get();
      if (!pet || pet.ownerId === ownerId) return pet ?? null;
      db.update(pets).set({ ownerId }).where(isCurrent(stamp)).run();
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
    receipt({ playerId, receipt, at }) {
      db.insert(receipts)
        .values({ playerId, ...receipt, at })
        .run();
      return null;
    },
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
  return <N extends OperationName>(operation: Operation<N> & { op: N }) => handlers[operation.op](operation);
}
