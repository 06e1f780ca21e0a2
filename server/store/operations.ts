// The operations of a batch, as SQL. Every change to a pet is conditional on what its writer believes of it.

import { and, eq, getTableColumns, sql } from "drizzle-orm";
import { backpackDetail } from "../../shared/rules/backpack.ts";
import {
  type Answer,
  COUNTS,
  DESPAWNED,
  GAINS,
  MAX_MAIL,
  type Operation,
  type OperationName,
  type Operations,
  type Pet,
} from "../pets/saving/records.ts";
import { findPlayer, setBan, setRole } from "./accounts.ts";
import { appendAudit } from "./audit-log.ts";
import { petHistory } from "./history.ts";
import { recentReceipts } from "./receipts.ts";
import { change, matches, namesOf, placeholders, query, type Steps, sharedColumns, type Tables } from "./statements.ts";

type Pets = Tables["pets"];

function petColumns(pets: Pets) {
  const { lost: _, ...columns } = sharedColumns(pets);
  return columns;
}

export function mailColumns(mail: Tables["mail"]) {
  const { knownInEpoch: _, ...columns } = getTableColumns(mail);
  return columns;
}

/** Its owner and generation change only by a claim or by mail, and the `Carried` columns only by `writeCarried`. */
function progressColumns(pets: Pets) {
  const { id, ownerId, generation, binding, starter, backpack, timesBred, bredAt, ...progress } = petColumns(pets);
  return progress;
}

const isCurrent = (pets: Pets) => and(matches(pets.id), matches(pets.generation));
const isHeld = (pets: Pets) => and(isCurrent(pets), matches(pets.ownerId));

const ownedPets = query(({ db, pets }) =>
  db.select(petColumns(pets)).from(pets).where(matches(pets.ownerId)).orderBy(sql`rowid`),
);
const ownedPet = query(({ db, pets }) => db.select(petColumns(pets)).from(pets).where(isHeld(pets)));
const oneOfSpecies = query(({ db, pets }) =>
  db
    .select(petColumns(pets))
    .from(pets)
    .where(and(matches(pets.ownerId), matches(pets.species)))
    .limit(1),
);
const mailIds = query(({ db, mail }) =>
  db.select({ id: mail.id }).from(mail).where(matches(mail.playerId)).limit(MAX_MAIL),
);
const ownerNow = query(({ db, pets }) => db.select({ id: pets.ownerId }).from(pets).where(matches(pets.id)));
const ownerAtRequest = query(({ db, ledger }) =>
  db
    .select({ id: ledger.playerId })
    .from(ledger)
    .where(and(matches(ledger.petId), matches(ledger.requestId))),
);
const lockPet = query(({ db, pets, locked }) => locked(db.select(petColumns(pets)).from(pets).where(isCurrent(pets))));

const addPet = change(({ db, pets }) => db.insert(pets).values(placeholders(pets, namesOf(petColumns(pets)))));
const writeProgress = change(({ db, pets }) =>
  db
    .update(pets)
    .set(placeholders(pets, namesOf(progressColumns(pets))))
    .where(isHeld(pets)),
);
const gainsWith = (...counts: (typeof COUNTS)[number][]) =>
  change(({ db, pets }) =>
    db
      .update(pets)
      .set(placeholders(pets, [...GAINS, ...counts]))
      .where(isHeld(pets)),
  );
const writeGains = gainsWith();
const WRITES_WITH_COUNT = COUNTS.map((count) => ({ count, write: gainsWith(count) }));
const writeCarried = change(({ db, pets }) =>
  db
    .update(pets)
    .set(placeholders(pets, ["backpack", "timesBred", "bredAt"]))
    .where(isHeld(pets)),
);
const markLost = change(({ db, pets }) => db.update(pets).set({ lost: true }).where(isCurrent(pets)));
const handOver = change(({ db, pets }) =>
  db
    .update(pets)
    .set({ ownerId: sql`${sql.placeholder("to")}` })
    .where(isHeld(pets)),
);
const readdress = change(({ db, pets }) =>
  db
    .update(pets)
    .set({ ownerId: sql`${sql.placeholder("to")}`, generation: sql`${sql.placeholder("newGeneration")}`, lost: false })
    .where(isHeld(pets)),
);
const deletePet = change(({ db, pets }) => db.delete(pets).where(isHeld(pets)));

const postMail = change(({ db, mail }) => db.insert(mail).values(placeholders(mail, namesOf(mailColumns(mail)))));
const markMail = change(({ db, mail }) =>
  db
    .update(mail)
    .set(placeholders(mail, ["knownInEpoch"]))
    .where(matches(mail.id)),
);
const deleteMail = change(({ db, mail }) => db.delete(mail).where(matches(mail.id)));
const deleteMailOfPet = change(({ db, mail }) => db.delete(mail).where(matches(mail.petId)));
const ENTRY = ["petId", "event", "playerId", "actor", "requestId", "detail", "at"] as const;
const addEntry = change(({ db, ledger }) => db.insert(ledger).values(placeholders(ledger, ENTRY)));
const addLastEntry = change(({ db, ledger }) =>
  db.insert(ledger).values(placeholders(ledger, [...ENTRY, "petName", "petLevel"])),
);
const addReceipt = change(({ db, receipts }) =>
  db.insert(receipts).values(placeholders(receipts, ["playerId", "requestId", "result", "fingerprint", "at"])),
);
export const endPlayerLease = change(({ db, players }) =>
  db
    .update(players)
    .set({ leasedTo: null })
    .where(and(matches(players.id, "playerId"), eq(players.leasedTo, sql.placeholder("worldEpoch")))),
);

export function petsOwnedBy(playerId: string): Steps<Pet[]> {
  return ownedPets.all({ ownerId: playerId });
}

export function* findPetOwner(petId: string, requestId: string | null = null): Steps<string | null> {
  return ((yield* ownerAtRequest.first({ petId, requestId })) ?? (yield* ownerNow.first({ id: petId })))?.id ?? null;
}

/** Posts the item to whoever owns the pet. Nothing, if it was stale. */
export function* returnPet(item: Operations["returnPet"][0], detail: string): Steps<void> {
  const { id, generation, stack, mailId, at } = item;
  const pet = yield* lockPet.first({ id, generation });
  if (!pet) return;
  const addressed = { petId: id, playerId: pet.ownerId };
  yield* postMail.once({ ...addressed, id: mailId, generation, stack });
  yield* addEntry.once({ ...addressed, event: "restored", actor: pet.ownerId, requestId: null, detail, at });
}

function* withNoAnswer(steps?: Steps<unknown>): Steps<null> {
  if (steps) yield* steps;
  return null;
}

const HANDLERS: { [N in OperationName]: (operation: Operation<N>, lastAnswer: unknown) => Steps<Answer<N>> } = {
  createPet: ({ pet }) => withNoAnswer(addPet.once(pet)),
  *writePet({ pet, entry }) {
    const written = (yield* writeProgress.once(pet)) > 0;
    if (written && entry) yield* addEntry.once(entry);
    return written;
  },
  *writeGains({ pets }) {
    yield* writeGains.each(pets.filter((pet) => !COUNTS.some((count) => count in pet)));
    for (const { count, write } of WRITES_WITH_COUNT) yield* write.each(pets.filter((pet) => count in pet));
    return null;
  },
  *writeCarried({ pet }) {
    // The bag that gave or took these items is in this batch too, and must not be kept without the pet.
    if ((yield* writeCarried.once(pet)) === 0) throw new Error(`Pet ${pet.id} is not ${pet.ownerId}'s to change`);
    return null;
  },
  *claimPet({ pet: { ownerId, ...stamp }, at }) {
    const pet = yield* lockPet.first(stamp);
    if (!pet || pet.ownerId === ownerId) return pet ?? null;
    yield* handOver.once({ ...pet, to: ownerId });
    const entry = { event: "claimed", playerId: ownerId, actor: ownerId, requestId: null, at };
    yield* addEntry.once({ ...entry, petId: pet.id, detail: backpackDetail(pet.backpack) });
    return { ...pet, ownerId };
  },
  losePet: (stamp) => withNoAnswer(markLost.once(stamp)),
  returnPet: (item) => withNoAnswer(returnPet(item, DESPAWNED)),
  *mailPet({ pet, mail, entry }) {
    if ((yield* readdress.once({ ...pet, to: mail.playerId, newGeneration: mail.generation })) === 0) return false;
    yield* deleteMailOfPet.once({ petId: pet.id });
    yield* postMail.once(mail);
    yield* addEntry.once(entry);
    return true;
  },
  *tradePet({ pet, entry }) {
    // Its giver carried it, so the row is theirs. If it is not, the rest of the trade must not be kept either.
    const moved = yield* handOver.once({ ...pet, to: entry.playerId });
    if (moved === 0) throw new Error(`Pet ${pet.id} is not ${pet.ownerId}'s to trade`);
    return yield* withNoAnswer(addEntry.once(entry));
  },
  *removePet({ pet, entry }) {
    // A pet that is not carried was read a while ago.
    if ((yield* lockPet.first(pet))?.backpack.length) return false;
    if ((yield* deletePet.once(pet)) === 0) return false;
    yield* deleteMailOfPet.once({ petId: pet.id });
    yield* addLastEntry.once({ ...entry, petName: pet.name, petLevel: pet.level });
    return true;
  },
  takeMail: (mail) => withNoAnswer(deleteMail.once(mail)),
  holdMail: ({ id, epoch }) => withNoAnswer(markMail.once({ id, knownInEpoch: epoch })),
  record: ({ entry }) => withNoAnswer(addEntry.once(entry)),
  receipt: ({ playerId, receipt, at, conditional }, lastAnswer) =>
    withNoAnswer(
      addReceipt.each(
        !conditional || lastAnswer === true
          ? [{ playerId, ...receipt, fingerprint: receipt.fingerprint ?? null, at }]
          : [],
      ),
    ),
  trimReceipts: ({ playerId }) => withNoAnswer(recentReceipts(playerId)),
  *audit({ record, conditional }, lastAnswer) {
    if (conditional && lastAnswer !== true) return false;
    yield* appendAudit(record);
    return true;
  },
  setBan: ({ playerId, ban, at }) => setBan(playerId, ban, at),
  setRole: ({ playerId, role, granted }) => setRole(playerId, role, granted),
  petsOwnedBy: ({ playerId }) => petsOwnedBy(playerId),
  *ownedPet({ pet }) {
    return (yield* ownedPet.first(pet)) ?? null;
  },
  *recipient({ name, species }) {
    const player = yield* findPlayer(name);
    if (!player) return null;
    const alike = yield* oneOfSpecies.all({ ownerId: player.id, species });
    return { player, alike, mail: (yield* mailIds.all({ playerId: player.id })).length };
  },
  petHistory: ({ petId }) => petHistory(petId),
  findPlayer: ({ name }) => findPlayer(name),
  freePlayer: (lease) => withNoAnswer(endPlayerLease.once(lease)),
  confirm: () => withNoAnswer(),
};

function perform<N extends OperationName>(operation: Operation<N> & { op: N }, lastAnswer: unknown): Steps<Answer> {
  return HANDLERS[operation.op](operation, lastAnswer);
}

/** Each run of pets' plain writes is one step, which spares PostgreSQL a wait for each. */
export function* performAll(operations: Operation[]): Steps<Answer[]> {
  const answers: Answer[] = [];
  const progress: Pet[] = [];
  function* flush(): Steps<void> {
    for (const count of yield* writeProgress.each(progress.splice(0))) answers.push(count > 0);
  }
  for (const operation of operations) {
    if (operation.op === "writePet" && !operation.entry) {
      progress.push(operation.pet);
    } else {
      yield* flush();
      answers.push(yield* perform(operation, answers.at(-1)));
    }
  }
  yield* flush();
  return answers;
}
