// What the server needs of a database. Every call is one transaction.
import { isInstance, parseFullId } from "../../shared/protocol/copies.ts";
import type { AuditEntry, Ban, PetListing, PlayerListing } from "../../shared/protocol/operation-results.ts";
import type { RankedPet, RankingQuery } from "../../shared/protocol/rankings.ts";
import type {
  AuditQuery,
  AuditRecord,
  Batch,
  Commit,
  LoadedPlayer,
  PetQuery,
  PlayerQuery,
  PlayerSummary,
} from "../pets/saving/records.ts";
import type { LoadedWorld, Scenery } from "../survival/saved.ts";
import type { RoleHolder, Tally } from "./holders.ts";

export type { LoadedWorld, Scenery };

/** A world can have any number of these two. A page of either takes a few ms to take in. */
export const SCENERY_PAGE_ROWS = { blocks: 4000, chests: 400 };
export type PagedKind = keyof typeof SCENERY_PAGE_ROWS;

/** A world's lease lasts this long past its last commit. */
export const LEASE_SECONDS = 10;

/** Starts the lease of another game's room, which has a row only while it lives. No world's id starts so. */
export const ROOM_MARK = "#";

export function roomLeaseId(roomName: string, unique: string): string {
  return `${ROOM_MARK}${unique}/${roomName}`;
}

export function isRoom(leaseId: string): boolean {
  return leaseId.startsWith(ROOM_MARK);
}

/** Another game's room, or a private instance. A process may have hundreds, so they share commits and leave no row. */
export function isShortLived(leaseId: string): boolean {
  return isRoom(leaseId) || isInstance(leaseId);
}

/** A world's id, whichever copy or instance of it the lease is for, or a room's name. */
export function worldNameOf(leaseId: string): string {
  return isRoom(leaseId) ? leaseId.slice(leaseId.indexOf("/") + 1) : parseFullId(leaseId).world;
}

/** A room whose lease ran out a while ago, by the clock. */
export interface SilentRoom {
  epoch: number;
  leasedUntil: number;
}

export interface WorldLease {
  world: string;
  epoch: number;
}

/** A lease that has not been given up. */
export interface HeldLease extends WorldLease {
  holder: string | null;
  /** It has run out, or the clock was set back since it was renewed, so anyone may try to take it. */
  expired: boolean;
}

export interface NumberedBatch {
  lease: WorldLease;
  sequence: number;
  batch: Batch;
}

export interface Identity {
  id: string;
  /** Without one, they keep the name that they have. */
  name?: string | undefined;
  roles: string[];
  /** It is no sign-in, so a player who exists stays as they are. */
  onlyIfNew?: boolean;
}

export interface BlockingStore {
  /** Made on first use. */
  secret(name: string): string;
  /** Creates the player, or updates their name and roles. A name that another player has gets a number added. */
  register(identity: Identity): PlayerSummary;
  /** The player that a guest's or an account's id opens. */
  findSignIn(id: string): string | null;
  /** From then on `account` opens the guest's player, and the guest's own id opens none. Asking again is harmless. */
  upgradeGuest(guestId: string, account: Identity): PlayerSummary | "account_in_use" | "no_guest";
  /** By id, or by name in any letter case. */
  findPlayer(name: string): PlayerSummary | null;
  /** If the ledger has that request for the pet: its owner at the time, who holds the request's receipt. */
  findPetOwner(petId: string, requestId?: string): string | null;
  searchPlayers(query: PlayerQuery): PlayerListing[];
  searchPets(query: PetQuery): PetListing[];
  rankPets(query: RankingQuery): RankedPet[];
  /** Those of the species that are above the level. */
  tallyPets(species: string, aboveLevel: number): Tally;
  /** The items of this id that players carry, and that hold no pet. */
  tallyBlanks(itemId: string): Tally;
  roleHolders(role: string): RoleHolder[];
  /** Ends an operator's session for every process. `expiresAt` is when its cookie runs out. */
  signOut(session: string, expiresAt: number): void;
  isSignedOut(session: string): boolean;
  /** Null unless one is in force. */
  findBan(playerId: string): Ban | null;
  /** For a change that no world makes. A world's go into the batch that holds the change. */
  appendAudit(record: AuditRecord): void;
  /** Newest first. */
  readAudit(query: AuditQuery): AuditEntry[];

  /** Of worlds, not of rooms. An instance is listed, as expired, until someone has closed it. */
  heldLeases(): HeldLease[];
  /** That of the world which holds the player. */
  leaseHolding(playerId: string): HeldLease | null;
  /** The full ids of the copies that the player was last in, for each world where that is not the first. */
  lastCopies(playerId: string): readonly string[];
  /** A `holder` may take its own lease again, as it must when its call to take or end it got no answer. */
  openWorld(world: string, holder?: string, firstPagesOnly?: boolean): LoadedWorld | "leased";
  /** The page that follows the row with that key. It renews the lease, which a large world could otherwise outlast. */
  sceneryPage(lease: WorldLease, kind: PagedKind, afterKey: string): Partial<Scenery> | "stale";
  /** Gives up the world's lease, and with it those of any players that it still holds. An instance's pets are mailed home. */
  closeWorld(lease: WorldLease): void;
  /** `entering` is false when they are only being edited, so that their last world stays as it is. */
  acquirePlayer(lease: WorldLease, playerId: string, entering: boolean): LoadedPlayer | "leased" | "stale" | "unknown";
  /**
   * Writes all of the batch, or none of it if any lease in it is "stale". Batches are numbered from 1 under each
   * lease; sending the last one again writes nothing and gives the same answers.
   */
  commit(lease: WorldLease, sequence: number, batch: Batch): Commit | "stale";
  /** The same for many at once. If a player's lease in any is "stale", nothing is written, and that is the answer. */
  commitAll(batches: NumberedBatch[]): (Commit | "stale")[] | "stale";
  /** `suspects` is what the sweep before answered, long enough ago for a living room to have saved. */
  sweepRooms(suspects?: SilentRoom[]): SilentRoom[];
  close(): void;
}

export type Store = {
  [K in keyof BlockingStore]: (...args: Parameters<BlockingStore[K]>) => Promise<ReturnType<BlockingStore[K]>>;
};

/** A store that sends every call through `call`. */
export function storeOver(call: (method: keyof BlockingStore, args: unknown[]) => Promise<unknown>): Store {
  const method =
    <K extends keyof Store>(name: K) =>
    (...args: unknown[]) =>
      call(name, args) as ReturnType<Store[K]>;
  return {
    secret: method("secret"),
    register: method("register"),
    findSignIn: method("findSignIn"),
    upgradeGuest: method("upgradeGuest"),
    findPlayer: method("findPlayer"),
    findPetOwner: method("findPetOwner"),
    searchPlayers: method("searchPlayers"),
    searchPets: method("searchPets"),
    rankPets: method("rankPets"),
    tallyPets: method("tallyPets"),
    tallyBlanks: method("tallyBlanks"),
    roleHolders: method("roleHolders"),
    signOut: method("signOut"),
    isSignedOut: method("isSignedOut"),
    findBan: method("findBan"),
    appendAudit: method("appendAudit"),
    readAudit: method("readAudit"),
    heldLeases: method("heldLeases"),
    leaseHolding: method("leaseHolding"),
    lastCopies: method("lastCopies"),
    openWorld: method("openWorld"),
    sceneryPage: method("sceneryPage"),
    closeWorld: method("closeWorld"),
    acquirePlayer: method("acquirePlayer"),
    commit: method("commit"),
    commitAll: method("commitAll"),
    sweepRooms: method("sweepRooms"),
    close: method("close"),
  };
}
