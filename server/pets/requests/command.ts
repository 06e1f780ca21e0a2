// What a command is. One definition gives its chat lines, its typed request, its permission and its help.

import type { z } from "zod";
import type { InstanceListing } from "../../../shared/protocol/copies.ts";
import type { ContentEdit, ContentEntry, ContentListing, EditorName } from "../../../shared/protocol/editing.ts";
import type { AuditEntry, PetListing, PlayerListing, WorldCounts } from "../../../shared/protocol/operation-results.ts";
import type { OPERATIONS } from "../../../shared/protocol/operations.ts";
import type { RankedPet, RankingQuery } from "../../../shared/protocol/rankings.ts";
import { type Result, refuse } from "../../../shared/protocol/results.ts";
import type { Content } from "../../content/content.ts";
import type { Reader } from "../../content/text.ts";
import type { Asker, Owner } from "../owner.ts";
import type { AuditQuery, PetQuery, PlayerQuery, PlayerSummary } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import type { Outcome } from "./jobs.ts";
import type { Request } from "./request.ts";
import type { Usage } from "./usage.ts";

export type OwnerWork<T = unknown> = (system: PetSystem, owner: Owner, asker: Asker) => Outcome<T>;
export type WorldWork<T = unknown> = (system: PetSystem, asker: Asker) => Outcome<T>;

export interface ContentEditors {
  read(content: Content, editor: EditorName, id?: string): Result<ContentListing>;
  /** It does not reload. `content` is what the server runs on, and `actor` is who asks. */
  save(content: Content, editor: EditorName, edit: ContentEdit, actor: string): Promise<Result<ContentEntry>>;
}

export type InstanceRequest = z.output<(typeof OPERATIONS)["openInstance"]>;

/** Each covers every process. */
export interface InstanceActions {
  /** While the instance lasts, asking again with the same `retryKey` answers with it, and opens no other. */
  open(request: InstanceRequest, retryKey?: string): Promise<Result<{ instance: InstanceListing }>>;
  list(): Promise<Result<{ instances: InstanceListing[] }>>;
  end(id: string): Promise<Result<{ ended: boolean }>>;
}

/** What a command may ask of the server as a whole. */
export interface ServerActions {
  /** There is no world of ours, and so nothing of the survival game. */
  readonly roomsOnly: boolean;
  readonly content: Content;
  readonly accounts: {
    register(identity: {
      id: string;
      name?: string | undefined;
      roles: string[];
      onlyIfNew: true;
    }): Promise<PlayerSummary>;
    findPlayer(name: string): Promise<PlayerSummary | null>;
    searchPlayers(query: PlayerQuery): Promise<PlayerListing[]>;
    searchPets(query: PetQuery): Promise<PetListing[]>;
    rankPets(query: RankingQuery): Promise<RankedPet[]>;
    readAudit(query: AuditQuery): Promise<AuditEntry[]>;
  };
  readonly instances: InstanceActions;
  /** Undefined where the content comes from no folder. */
  readonly editors: ContentEditors | undefined;
  /** While it is set, joins are refused and the server is not ready. */
  draining: boolean;
  reload(): Result<unknown>;
}

export type ServerWork = (
  server: ServerActions,
  mayUse: (command: Command) => boolean,
  reader: Reader,
  request: Request,
) => Result<unknown> | Promise<Result<unknown>>;

/** A command with its arguments filled in, and where it has to run. */
export type Work =
  | { on: "sender"; run: OwnerWork }
  /** With `evict`, their connection is ended once it has succeeded. `query` is for a command that is only sometimes one. */
  | { on: "player"; name: string; run: OwnerWork; evict?: "kicked" | "banned"; query?: boolean }
  | { on: "owner"; petId: string; run: OwnerWork }
  /** With `counts`, as for "worlds", the name may also be that of another game's rooms. */
  | { on: "world"; world: string; run: WorldWork; counts?: string }
  /** It only reads the store, so any world will do. */
  | { on: "store"; run: WorldWork }
  /** In every world and room that is open. `counts` says what is counted, such as "players told". */
  | { on: "worlds"; run: WorldWork<WorldCounts>; counts: string }
  /** It changes the state of a process, so it runs in each. */
  | { on: "server"; run: ServerWork }
  /**
   * It needs no world, and any one process will do. With `thenReload`, each reloads its content once it has succeeded.
   * With `knowsRetries`, it reads its request id itself, and gets no receipt.
   */
  | { on: "once"; run: ServerWork; thenReload?: boolean; knowsRetries?: boolean };

export function countLine(what: string, { world, count, rooms }: WorldCounts["worlds"][number]): string {
  return `${world}${rooms ? ` (rooms: ${rooms})` : ""}: ${what}: ${count}.`;
}

/** A usage such as "/drop <slot> [quantity]", whose words name payload fields, and any fields that it fixes. */
export type Line = string | readonly [usage: string, fixed: Record<string, unknown>];

export interface CommandInfo {
  /** Only on an operator's command, which is in English. A player's has the message `command.<name>`. */
  help?: string;
  lines: readonly Line[];
  permission: string;
  /** It belongs to the survival game, and is neither offered nor run in another game's room. */
  bundled?: boolean;
  /** It changes nothing. */
  query?: boolean;
  /** It looks through all its sender's pets, even if it is given an id. */
  searchesPets?: boolean;
}

export interface Command extends CommandInfo {
  name: string;
  payload: z.ZodObject;
  /** An extension's, whose own code is run once its job has succeeded. */
  added?: true;
  /** What it takes from its sender's allowance, beyond the one unit that every request costs. */
  extraCost?(sender: Owner, payload: unknown, system: PetSystem): number;
  /** Takes what `payload` has parsed. */
  work(payload: unknown): Work;
}

export interface CommandTable {
  commands: readonly Command[];
  /** The longest first, so that "/pet filter add" wins over "/pet filter". */
  usages: readonly Usage[];
}

/** The table depends on the content, since extensions add commands. */
export type CommandTables = (content: Pick<Content, "additions">) => CommandTable;

export function command<S extends z.ZodObject>(
  name: string,
  payload: S,
  info: CommandInfo & Pick<Command, "extraCost"> & { work(payload: z.output<S>): Work },
): Command {
  return { ...info, name, payload, work: (parsed) => info.work(parsed as z.output<S>) };
}

/** Its changes go into the audit log. */
export function isForOperators({ permission }: Command): boolean {
  return !/^(game|pets\.use)\./.test(permission);
}

export function whileOnline(run: OwnerWork): OwnerWork {
  return (system, owner, asker) =>
    owner.offline ? refuse("offline", `${owner.name} is offline.`) : run(system, owner, asker);
}
