// The stored format. After a change here, `npm run migration` writes its migrations for both databases.

import { sql } from "drizzle-orm";
import { index, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { TraderOffer } from "../../shared/protocol/details.ts";
import type { Ban } from "../../shared/protocol/operation-results.ts";
import type { Result } from "../../shared/protocol/results.ts";
import { STARTING_BOND } from "../../shared/rules/bond.ts";
import type { Slots, Stack } from "../../shared/rules/slots.ts";
import type { Answer, Collection, LedgerEntry, Pet } from "../pets/saving/records.ts";
import type { SavedCharacter } from "../survival/saved.ts";

const json = <T>() => text({ mode: "json" }).$type<T>();
const flag = () => integer({ mode: "boolean" }).notNull();

/** Values that the server makes once and keeps, such as the key that signs guests' tokens. */
export const secrets = sqliteTable("secrets", { name: text().primaryKey(), value: text().notNull() });

export const worlds = sqliteTable(
  "worlds",
  {
    id: text().primaryKey(),
    /** Of its latest lease. Drawn from one sequence for all worlds. */
    epoch: integer().notNull(),
    /** The process that took that lease. */
    holder: text(),
    /** In ms since 1970; 0 while nobody holds it. */
    leasedUntil: integer().notNull(),
    tick: integer().notNull(),
    /** The number and answers of the last batch under this lease, for when its acknowledgement is lost. */
    lastSequence: integer().notNull(),
    lastAnswers: json<Answer[]>().notNull(),
  },
  (table) => [index("worlds_epoch").on(table.epoch)],
);

export const players = sqliteTable(
  "players",
  {
    id: text().primaryKey(),
    name: text().notNull(),
    /** The name with case and compatibility forms folded away. */
    nameKey: text().notNull().unique(),
    /** Whose token opens this player: their own id, which null also means, or the account that took the guest over. */
    signsInAs: text().unique(),
    /** From the token that they last signed in with. */
    roles: json<string[]>().notNull(),
    /** By operators. Signing in leaves these as they are. */
    grantedRoles: json<string[]>().notNull().default([]),
    /** Their latest, which may have run out. */
    ban: json<Ban>(),
    createdAt: integer().notNull(),
    world: text(),
    epoch: integer().notNull(),
    /** The epoch of the world that holds their lease; null while none does. */
    leasedTo: integer(),
    /** Null until their first save; and `character`, until their first in the survival game. */
    character: json<SavedCharacter>(),
    inventory: json<Slots>(),
    collection: json<Collection>(),
  },
  (table) => [index("players_leased_to").on(table.leasedTo)],
);

const playerId = () =>
  text()
    .notNull()
    .references(() => players.id);

export const pets = sqliteTable(
  "pets",
  {
    id: text().primaryKey(),
    ownerId: playerId(),
    generation: integer().notNull(),
    /** Its valid item despawned, so none exists until it is restored. */
    lost: flag().default(false),
    species: text().notNull(),
    binding: text().$type<Pet["binding"]>().notNull(),
    starter: flag(),
    name: text().notNull(),
    level: integer().notNull(),
    xp: real().notNull(),
    stats: json<Pet["stats"]>().notNull(),
    filter: json<Pet["filter"]>().notNull(),
    stance: text().$type<Pet["stance"]>().notNull(),
    kills: integer().notNull(),
    itemsCollected: integer().notNull(),
    wounds: real().notNull(),
    recoversAt: integer().notNull(),
    variables: json<Pet["variables"]>().notNull().default({}),
    cooldowns: json<Pet["cooldowns"]>().notNull().default({}),
    data: json<Pet["data"]>().notNull().default({}),
    backpack: json<Pet["backpack"]>().notNull().default([]),
    timesBred: integer().notNull().default(0),
    bredAt: integer().notNull().default(0),
    skills: json<Pet["skills"]>().notNull().default([]),
    bond: real().notNull().default(STARTING_BOND),
    hunger: real().notNull().default(0),
    bondedTo: text(),
    variant: text().notNull().default(""),
  },
  (table) => [
    index("pets_owner").on(table.ownerId),
    index("pets_top_level").on(table.level, table.id),
    index("pets_top_level_of_species").on(table.species, table.level, table.id),
    // Few pets both fight and collect, so a save keeps up at most one of these two pairs.
    ...(["kills", "itemsCollected"] as const).flatMap((count) => {
      const hasAny = sql.raw(`"${count}" > 0`);
      return [
        index(`pets_top_${count.toLowerCase()}`).on(table[count], table.id).where(hasAny),
        index(`pets_top_${count.toLowerCase()}_of_species`).on(table.species, table[count], table.id).where(hasAny),
      ];
    }),
  ],
);

export const mail = sqliteTable(
  "mail",
  {
    id: text().primaryKey(),
    playerId: playerId(),
    petId: text().notNull(),
    generation: integer().notNull(),
    stack: json<Stack>(),
    /** The epoch of the player's lease under which their world knows that it waits. */
    knownInEpoch: integer().notNull().default(0),
  },
  (table) => [index("mail_player").on(table.playerId)],
);

/** Append-only, and it outlives the pets that it tells of. */
export const ledger = sqliteTable(
  "ledger",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    petId: text().notNull(),
    event: text().$type<LedgerEntry["event"]>().notNull(),
    playerId: playerId(),
    actor: text().notNull(),
    requestId: text(),
    detail: text().notNull(),
    at: integer().notNull(),
    /** Only where the pet is removed, and with it the row that had these. */
    petName: text(),
    petLevel: integer(),
  },
  (table) => [index("ledger_pet").on(table.petId), index("ledger_player").on(table.playerId)],
);

export const receipts = sqliteTable(
  "receipts",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    playerId: playerId(),
    requestId: text().notNull(),
    result: json<Result<unknown>>().notNull(),
    /** Of the request's name and payload. A receipt without one answers any request that has its id. */
    fingerprint: text(),
    at: integer().notNull(),
  },
  (table) => [index("receipts_player").on(table.playerId)],
);

/** Append-only: every change that an operator made. */
export const auditLog = sqliteTable(
  "audit_log",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    at: integer().notNull(),
    actor: text().notNull(),
    operation: text().notNull(),
    payload: json<unknown>().notNull(),
    playerId: text(),
    text: text().notNull(),
  },
  (table) => [index("audit_log_player").on(table.playerId)],
);

/** Operators' sessions that were ended before their cookies run out. */
export const signOuts = sqliteTable("sign_outs", { session: text().primaryKey(), expiresAt: integer().notNull() });

const scenery = () => ({
  world: text()
    .notNull()
    .references(() => worlds.id),
  key: text().notNull(),
  x: real().notNull(),
  y: real().notNull(),
  z: real().notNull(),
});

export const drops = sqliteTable(
  "drops",
  {
    ...scenery(),
    stack: json<Stack>().notNull(),
    handled: flag(),
    despawnsAtTick: integer().notNull(),
    droppedBy: text(),
    reservedFor: text(),
    reservedUntilTick: integer(),
  },
  (table) => [primaryKey({ columns: [table.world, table.key] })],
);

export const blocks = sqliteTable(
  "blocks",
  { ...scenery(), block: text().notNull(), placed: flag(), regrowsAtTick: integer() },
  (table) => [primaryKey({ columns: [table.world, table.key] })],
);

export const chests = sqliteTable("chests", { ...scenery(), slots: json<Slots>().notNull() }, (table) => [
  primaryKey({ columns: [table.world, table.key] }),
]);

export const traders = sqliteTable(
  "traders",
  { ...scenery(), type: text().notNull(), leavesAtTick: integer().notNull(), offers: json<TraderOffer[]>() },
  (table) => [primaryKey({ columns: [table.world, table.key] })],
);
