// Each call to the store, as the transaction that both databases run for it.
import { findBan, findPlayer, findSignIn, register, secret, upgradeGuest } from "./accounts.ts";
import { appendAudit, readAudit } from "./audit-log.ts";
import { commit, commitAll } from "./commit.ts";
import { roleHolders, tallyBlanks, tallyPets } from "./holders.ts";
import {
  acquirePlayer,
  closeWorld,
  heldLeases,
  lastCopies,
  leaseHolding,
  openWorld,
  sceneryPage,
  sweepRooms,
} from "./leases.ts";
import { findPetOwner } from "./operations.ts";
import { searchPets } from "./pet-search.ts";
import { searchPlayers } from "./player-search.ts";
import { rankPets } from "./rankings.ts";
import { isSignedOut, signOut } from "./sign-outs.ts";
import type { Steps } from "./statements.ts";
import type { BlockingStore } from "./store.ts";

export type TransactionName = Exclude<keyof BlockingStore, "close">;

export interface Transaction<Args extends unknown[] = unknown[], Answer = unknown> {
  /** Of those that run `alone`, only one runs at a time: each decides by the absence of a row, which cannot be locked. */
  kind: "read" | "write" | "alone";
  /** `now` is by the database's clock, so that processes whose own clocks differ agree on when a lease ends. */
  steps(now: number, ...args: Args): Steps<Answer>;
}

export const TRANSACTIONS: {
  [K in TransactionName]: Transaction<Parameters<BlockingStore[K]>, ReturnType<BlockingStore[K]>>;
} = {
  secret: { kind: "alone", steps: (_, name) => secret(name) },
  register: { kind: "write", steps: (now, identity) => register(identity, now) },
  findSignIn: { kind: "read", steps: (_, id) => findSignIn(id) },
  upgradeGuest: { kind: "write", steps: (now, guestId, account) => upgradeGuest(guestId, account, now) },
  findPlayer: { kind: "read", steps: (_, name) => findPlayer(name) },
  findPetOwner: { kind: "read", steps: (_, petId, requestId) => findPetOwner(petId, requestId) },
  searchPlayers: { kind: "read", steps: (now, query) => searchPlayers(query, now) },
  searchPets: { kind: "read", steps: (_, query) => searchPets(query) },
  rankPets: { kind: "read", steps: (_, query) => rankPets(query) },
  tallyPets: { kind: "read", steps: (_, species, level) => tallyPets(species, level) },
  tallyBlanks: { kind: "read", steps: (_, itemId) => tallyBlanks(itemId) },
  roleHolders: { kind: "read", steps: (_, role) => roleHolders(role) },
  signOut: { kind: "write", steps: (now, session, expiresAt) => signOut(session, expiresAt, now) },
  isSignedOut: { kind: "read", steps: (_, session) => isSignedOut(session) },
  findBan: { kind: "read", steps: (now, playerId) => findBan(playerId, now) },
  appendAudit: { kind: "write", steps: (_, record) => appendAudit(record) },
  readAudit: { kind: "read", steps: (_, query) => readAudit(query) },
  heldLeases: { kind: "read", steps: heldLeases },
  leaseHolding: { kind: "read", steps: (now, playerId) => leaseHolding(playerId, now) },
  lastCopies: { kind: "read", steps: (_, playerId) => lastCopies(playerId) },
  openWorld: { kind: "alone", steps: (now, world, holder, paged) => openWorld(world, holder ?? null, now, paged) },
  sceneryPage: { kind: "write", steps: (now, lease, kind, after) => sceneryPage(lease, kind, after, now) },
  closeWorld: { kind: "write", steps: (now, lease) => closeWorld(lease, now) },
  acquirePlayer: { kind: "write", steps: (now, lease, id, entering) => acquirePlayer(lease, id, entering, now) },
  commit: { kind: "write", steps: (now, lease, sequence, batch) => commit(lease, sequence, batch, now) },
  commitAll: { kind: "write", steps: (now, batches) => commitAll(batches, now) },
  sweepRooms: { kind: "write", steps: sweepRooms },
};
