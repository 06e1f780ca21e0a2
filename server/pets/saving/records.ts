// What the pet system and the store say to each other. Everything here is plain data that can cross a thread.

import type { HistoryEntry } from "../../../shared/protocol/details.ts";
import type { Language } from "../../../shared/protocol/languages.ts";
import type { Ban } from "../../../shared/protocol/operation-results.ts";
import type { PetData } from "../../../shared/protocol/pet-data.ts";
import type { Result } from "../../../shared/protocol/results.ts";
import type { PickupFilter } from "../../../shared/rules/filter.ts";
import type { Stance } from "../../../shared/rules/kinds.ts";
import type { Slots, Stack } from "../../../shared/rules/slots.ts";
import type { Stat } from "../../../shared/rules/stats.ts";

/** Which pet, as its holder knows it. A write that names another owner or generation than the row's does nothing. */
export interface PetRef {
  readonly id: string;
  readonly ownerId: string;
  /** Raised by each restore, which voids every older item. */
  readonly generation: number;
}

/**
 * What changes only while a player has the pet with them, and together with their bag. `writePet` leaves it out, so a
 * copy of a pet that was read a while ago can never bring back items or breedings that have been spent since.
 */
export interface Carried {
  /** It ends with its last stack, so an empty one has no length. */
  backpack: readonly (Stack | null)[];
  timesBred: number;
  /** When it last bred, in ms since 1970. */
  bredAt: number;
}

/** A pet is this one row. Its lists and maps are replaced, never changed, so a shallow copy is a snapshot. */
export interface Pet extends PetRef, Carried {
  species: string;
  readonly binding: "item" | "account";
  /** From a starter kit, so it can never change hands. */
  readonly starter: boolean;
  /** Rolled when it was made; empty for none. It counts for nothing while its species has no such variant. */
  readonly variant: string;
  name: string;
  level: number;
  xp: number;
  stats: readonly Stat[];
  filter: PickupFilter;
  stance: Stance;
  kills: number;
  itemsCollected: number;
  /** Health lost and not yet healed. Kept, so that summoning never heals. */
  wounds: number;
  /** In ms since 1970; 0 if it was never defeated. */
  recoversAt: number;
  /** What its scripts have set, by name in lower case. Any other variable has its species' starting value. */
  variables: Readonly<Record<string, string>>;
  /** By action name in lower case: when its cooldown ends, in ms since 1970. */
  cooldowns: Readonly<Record<string, number>>;
  /** The embedding game's own. */
  data: Readonly<PetData>;
  /** A skill's id for each rank, in the order learned. One that its tree or level does not allow counts for nothing. */
  skills: readonly string[];
  bond: number;
  hunger: number;
  /** The id of the player whom its bond is with. Null is whoever next has it with them. */
  bondedTo: string | null;
}

/** What ordinary play changes all the time. The rankings have indexes on the counts. */
export const GAINS = ["xp", "wounds", "bond", "hunger"] as const;
export const COUNTS = ["kills", "itemsCollected"] as const;

/** A count is left out if it is as it was last saved, which spares its indexes. */
export type Gains = PetRef & Pick<Pet, (typeof GAINS)[number]> & Partial<Pick<Pet, (typeof COUNTS)[number]>>;

export interface Collection {
  /** The species that the player has ever hatched. */
  discovered: string[];
  /** The id of the companion that they have chosen. */
  companion: string | null;
  /** The rest, where several may be out. */
  otherCompanions?: readonly string[] | undefined;
  /** As on an `Owner`. Each is left out while it is empty. */
  cooldowns?: Readonly<Record<string, number>> | undefined;
  misses?: Readonly<Record<string, number>> | undefined;
  selfCast?: readonly string[] | undefined;
  /** The one that they chose with `/kslang`. */
  language?: Language | null | undefined;
  handOversWholeAt?: number | undefined;
}

export interface PlayerData {
  /** The host's own. Null until a host has saved one. */
  character: unknown;
  inventory: Slots;
  collection: Collection;
}

/** A transfer is refused while this much mail waits for its recipient. */
export const MAX_MAIL = 100;

/** All that a transfer must know of the player whom it is for. */
export interface Recipient {
  player: PlayerSummary;
  /** One of their pets of its species, if they have any. */
  alike: Pet[];
  /** How much mail waits for them. */
  mail: number;
}

/** A pet on its way to a player. `stack` is its item; an account-bound pet has none. */
export interface Mail {
  id: string;
  playerId: string;
  petId: string;
  generation: number;
  stack: Stack | null;
}

/** The `detail` of the "restored" entry of a pet whose item was mailed back. */
export const DESPAWNED = "its item despawned";

/** The `petId` of a ledger entry that concerns no pet: `baitLost`, for a taming that failed. */
export const NO_PET = "";

export interface LedgerEntry {
  petId: string;
  event: HistoryEntry["event"] | "baitLost";
  /** The pet's owner after the event. */
  playerId: string;
  /** The id of the player who did it, or "operator". */
  actor: string;
  requestId: string | null;
  detail: string;
  at: number;
}

/** Receipts of each kind that are kept for a player, in memory and in the store. */
export const MAX_RECEIPTS = 256;
/** Begins the id that a receipt is kept under, if the request was not the player's own. No id that is sent can have it. */
export const OTHERS_MARK = "\n";
/** Begins the fingerprint of a step that the game takes for a player's own command. Its receipt counts as theirs. */
export const STEP_MARK = "+";

export interface Receipt {
  requestId: string;
  result: Result<unknown>;
  /** Without one, it answers any request that has its id. */
  fingerprint?: string | undefined;
}

export interface PlayerSummary {
  id: string;
  /** For a guest whom an account has taken over: the id that the account would have had as a player. */
  account?: string;
  name: string;
  /** Their last token's, and those that operators have granted. */
  roles: string[];
  /** The world that they are in, or were last in. */
  world: string | null;
}

export interface PetQuery {
  /** Part of a name, or a whole id. */
  query: string;
  /** A player's id: only the pets that they once had, and have not any more. */
  formerOwnerId?: string | undefined;
  limit: number;
}

export interface PlayerQuery {
  /** Part of a name, or a whole id. */
  query: string;
  only?: "online" | "banned" | "staff" | undefined;
  limit: number;
}

/** An entry of the audit log, as it is written. */
export interface AuditRecord {
  at: number;
  /** The id of the player who did it, "operator" or "operator:<name>". */
  actor: string;
  operation: string;
  payload: unknown;
  /** Whom it was done to. */
  playerId: string | null;
  text: string;
}

export interface AuditQuery {
  /** Part of a name, of an operation or of its answer; or a whole player id. */
  query?: string | undefined;
  playerId?: string | undefined;
  /** An entry's id. */
  before?: number | undefined;
  limit: number;
}

/** For each operation: what it is given, and what it answers. They run in order, inside their batch's transaction. */
export interface Operations {
  createPet: [{ pet: Pet }, null];
  /** `entry` is recorded only if the write goes through, so it can never follow a later owner's claim. */
  writePet: [{ pet: Pet; entry?: LedgerEntry }, boolean];
  /** In place of `writePet`, for pets of which nothing else has changed. */
  writeGains: [{ pets: Gains[] }, null];
  /** If the row is not as its carrier believes, the whole batch fails. */
  writeCarried: [{ pet: PetRef & Carried }, null];
  /** An item has entered an inventory: if it is valid, that player now owns the pet. Null if it is stale. */
  claimPet: [{ pet: PetRef; at: number }, Pet | null];
  /** A pet's item has despawned. */
  losePet: [{ id: string; generation: number }, null];
  /** The same, but the item is posted to whoever owns the pet. Nothing, if it was stale. */
  returnPet: [{ id: string; generation: number; stack: Stack; mailId: string; at: number }, null];
  /** Gives the pet the mail's owner and generation, and posts the mail. */
  mailPet: [{ pet: Pet; mail: Mail; entry: LedgerEntry }, boolean];
  /** Gives the pet the entry's player as its owner. */
  tradePet: [{ pet: Pet; entry: LedgerEntry }, null];
  removePet: [{ pet: Pet; entry: LedgerEntry }, boolean];
  takeMail: [{ id: string }, null];
  /** It waits for room, and commits need not list it again while its player's lease has that epoch. */
  holdMail: [{ id: string; epoch: number }, null];
  record: [{ entry: LedgerEntry }, null];
  /** If `conditional`, it is kept only if the operation just before it answered true. */
  receipt: [{ playerId: string; receipt: Receipt; at: number; conditional?: boolean }, null];
  /** Deletes all but their newest `MAX_RECEIPTS`, and as many of others' requests. */
  trimReceipts: [{ playerId: string }, null];
  /** Conditional as a receipt is. It answers whether it was kept, so that a conditional receipt can follow it. */
  audit: [{ record: AuditRecord; conditional: boolean }, boolean];
  /** Null lifts it. False if there was then none in force at `at`. */
  setBan: [{ playerId: string; ban: Ban | null; at: number }, boolean];
  /** False if it was granted, or not granted, already. */
  setRole: [{ playerId: string; role: string; granted: boolean }, boolean];
  petsOwnedBy: [{ playerId: string }, Pet[]];
  /** Null unless that player owns it, in that generation. */
  ownedPet: [{ pet: PetRef }, Pet | null];
  recipient: [{ name: string; species: string }, Recipient | null];
  petHistory: [{ petId: string }, HistoryEntry[]];
  findPlayer: [{ name: string }, PlayerSummary | null];
  /** Gives up, with no save, the lease of a player who is not in the world. Nothing, if that world does not hold it. */
  freePlayer: [{ playerId: string; worldEpoch: number }, null];
  /** Does nothing: its answer says that everything before it is durable. */
  confirm: [object, null];
}

export type OperationName = keyof Operations;
export type Operation<N extends OperationName = OperationName> = { [K in N]: { op: K } & Operations[K][0] }[N];
export type Answer<N extends OperationName = OperationName> = Operations[N][1];

export interface PlayerSave {
  id: string;
  /** Of the lease under which it is written. */
  epoch: number;
  /** Each is null if it is as it was last saved. */
  data: { inventory: Slots | null; collection: Collection | null };
  /** The final save, which gives the lease up. */
  leaving: boolean;
}

/** Everything that changed in one world since its last batch. It commits whole or not at all. */
export interface Batch {
  tick: number;
  players: PlayerSave[];
  operations: Operation[];
  /** The host's own section: the survival game's characters and scenery. Without it, those stay as they are. */
  host?: unknown;
}

export interface Commit {
  /** One for each of the batch's operations. */
  answers: Answer[];
  /** The mail for the world's players that it has neither taken nor held. */
  mail: Mail[];
}

export interface LoadedPlayer extends PlayerSummary {
  epoch: number;
  /** The world that they were in before this lease; null on their first visit. */
  previousWorld: string | null;
  /** Null until their first save. */
  data: PlayerData | null;
  /** Every pet that they own, wherever its item is. */
  pets: Pet[];
  mail: Mail[];
  /** Oldest first. */
  receipts: Receipt[];
}
