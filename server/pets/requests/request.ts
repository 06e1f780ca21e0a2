// A request has two shapes. A `Request` is what was sent, as plain data that can be passed on or recorded. `parse.ts`
// makes it a `Job`, which `hosting/route.ts` queues in the right world, and which `jobs.ts` runs in the next tick.
import type { Language } from "../../../shared/protocol/languages.ts";
import type { Result } from "../../../shared/protocol/results.ts";
import type { Owner } from "../owner.ts";
import type { AuditRecord } from "../saving/records.ts";
import type { Command, Work } from "./command.ts";

/** The actor that a game which embeds the server is. No player or operator can have this name. */
export const EMBEDDER = "extension";

export interface Request {
  name: string;
  message: unknown;
  /** The id of the player who asked, "operator", "operator:<name>" or `EMBEDDER`. */
  actor: string;
  /** Null for one who may do anything. */
  roles: readonly string[] | null;
  language: Language;
  /** Of the sender's lease: what a replaced connection asks must not act on the one that replaced it. */
  epoch?: number;
  /** The player that it acts on, once it has been routed. Their jobs run strictly one after another. */
  playerId?: string;
  /** How often it has been passed to another process. */
  hops?: number;
  /** It names a world that is open several times, and each process runs it in the copies and instances that it has. */
  inEveryCopy?: boolean;
  /** On a step of another request: that one's fingerprint, as a retry of it need not roll the same step again. */
  partOf?: string | undefined;
}

export interface Job {
  readonly request: Request;
  readonly command: Pick<Command, "name" | "permission" | "bundled" | "added" | "searchesPets" | "extraCost">;
  /** As the command's schema gave it back. */
  readonly payload: unknown;
  readonly work: Work;
  /** What its receipt is kept under. */
  readonly requestId?: string | undefined;
  /** With `requestId`: what a retry has in common with it. */
  readonly fingerprint?: string | undefined;
  /** Changes nothing, so it runs even while saves are failing. */
  readonly query?: boolean | undefined;
  /** On an operator's change, until its entry for the audit log is in the journal. */
  audit?: Pick<AuditRecord, "operation" | "payload"> | undefined;
  /** Its receipt has gone into the journal. */
  hasSavedReceipt?: boolean;
  /** Is told each time that it must wait for the store's answer, for which the world commits early. */
  askedStore?(): void;
  /** Is given the answer. */
  done?(result: Result<unknown>): void;
}

export function requestFrom(sender: Owner | string, name: string, message: unknown): Request {
  if (typeof sender === "string") return { name, message, actor: sender, roles: null, language: "en" };
  const { id, roles, language, epoch } = sender;
  return { name, message, actor: id, roles, language, epoch };
}

/** The same job, for that player. */
export function actingOn(playerId: string, job: Job): Job {
  // A spread that adds a key would give each request a shape of its own, which V8 reads slowly.
  return { ...job, request: Object.assign({}, job.request, { playerId }) };
}
