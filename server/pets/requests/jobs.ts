// Runs commands inside the tick, and holds back the answers that must wait for a commit.
import { type Refusal, type Result, refuse, type Success } from "../../../shared/protocol/results.ts";
import { ENGLISH, type Reader, readerOf, t } from "../../content/text.ts";
import { trackPetItems } from "../ownership/holding.ts";
import { receiveMail } from "../ownership/mail.ts";
import { perform } from "../saving/journal.ts";
import type { Answer, AuditRecord, Operation, OperationName } from "../saving/records.ts";
import type { Game, Owner } from "../system.ts";

/** Receipts kept for each player, in memory and in the store. */
export const MAX_RECEIPTS = 256;

/** A command's answer: ready now, true only once the changes made are durable, or depending on the store's reply. */
export type Outcome<T = unknown> =
  Result<T> | { durable: Success<T> } | { operation: Operation; next(answer: Answer): Outcome<T>; ifDone?: Success<T> };

/** A request as it was sent, and whom it was routed to. Unlike its job, it is plain data. */
export interface Ticket extends Pick<Job, "playerId" | "actor" | "requestId"> {
  name: string;
  message: unknown;
  /** Of the sender's lease, if it may act only on the visit that it was sent in. */
  epoch?: number;
}

export interface Job {
  /** On every job that comes from outside the game, so that it can be recorded. */
  ticket?: Ticket;
  /** The player that it acts on. Their jobs run strictly one after another. */
  playerId?: string;
  /** The id of the player who asked, or "operator". */
  actor: string;
  requestId?: string | undefined;
  /** Changes nothing, so it runs even while saves are failing. */
  query?: boolean;
  /** On an operator's change, until its entry for the audit log is in the journal. */
  audit?: Pick<AuditRecord, "operation" | "payload"> | undefined;
  run(game: Game): Outcome;
  done(result: Result<unknown>): void;
}

/** The changes are already made; nobody is told of them until they are on disk. */
export function durably<T>(result: Success<T>): Outcome<T> {
  return { durable: result };
}

export function ask<N extends OperationName, T>(
  operation: Operation<N> & { op: N },
  next: (answer: Answer<N>) => Outcome<T>,
): Outcome<T> {
  return { operation: operation as Operation, next: next as (answer: Answer) => Outcome<T> };
}

/**
 * For a change that the store makes only if its row is still as the game believes. The receipt is in the same commit:
 * were it in the next, a crash between the two would let a retry make the change again.
 */
export function attempt<T>(
  operation: Operation<"writePet" | "mailPet" | "removePet" | "setBan">,
  ifDone: Success<T>,
  otherwise: Refusal,
): Outcome<T> {
  // One more commit settles whatever the change set off, such as the claim of an item that it mailed.
  return { operation, ifDone, next: (done) => (done ? ask({ op: "confirm" }, () => ifDone) : otherwise) };
}

/** For a player whom someone else's valuable operation has changed. They must not be locked already. */
export function lockUntilCommit(game: Game, owner: Owner): void {
  owner.locked = true;
  perform(game, { op: "confirm" }, () => {
    owner.locked = false;
  });
}

export function applyCommits(game: Game): void {
  for (const { commit, waiters } of game.journal.commits.splice(0)) {
    receiveMail(game, commit.mail);
    for (const [index, then] of waiters) then(commit.answers[index] ?? null);
  }
}

export function runJobs(game: Game): void {
  const jobs = game.jobs;
  game.jobs = [];
  for (const job of jobs) {
    const owner = game.owners.get(job.playerId ?? "");
    const receipt = job.requestId === undefined ? undefined : owner?.receipts.get(job.requestId);
    if (owner?.locked) game.jobs.push(job);
    else if (receipt) job.done(receipt);
    else if (!game.canSave && !job.query) job.done(refuse("unavailable", t(askerOf(game, job), "refused.cannotSave")));
    else advance(game, job, owner, () => job.run(game));
  }
}

function askerOf(game: Game, { actor }: Job): Reader {
  return readerOf(game, game.owners.get(actor)?.player ?? ENGLISH);
}

function advance(game: Game, job: Job, owner: Owner | undefined, step: () => Outcome): void {
  game.currentJob = job;
  game.language = askerOf(game, job).language;
  const outcome = step();
  game.language = "en";
  game.currentJob = undefined;
  if (owner) {
    owner.locked = !("ok" in outcome);
    trackPetItems(game, owner);
  }

  const keepReceipt = (result: Result<unknown>, conditional: boolean) => {
    if (!owner || job.requestId === undefined) return;
    const receipt = { requestId: job.requestId, result };
    perform(game, { op: "receipt", playerId: owner.player.id, receipt, at: game.now, conditional });
  };
  if ("operation" in outcome) {
    perform(game, outcome.operation, (answer) => advance(game, job, owner, () => outcome.next(answer)));
    if (outcome.ifDone) keepAudit(game, job, outcome.ifDone, true);
    if (outcome.ifDone) keepReceipt(outcome.ifDone, true);
  } else if ("durable" in outcome) {
    keepAudit(game, job, outcome.durable, false);
    keepReceipt(outcome.durable, false);
    perform(game, { op: "confirm" }, () => advance(game, job, owner, () => outcome.durable));
  } else {
    if (outcome.ok) keepAudit(game, job, outcome, false);
    if (owner && outcome.ok && !job.query && job.requestId !== undefined) remember(owner, job.requestId, outcome);
    job.done(outcome);
  }
}

/** The entry goes into the batch that holds the change, so neither is ever saved without the other. */
function keepAudit(game: Game, job: Job, { text }: Success<unknown>, conditional: boolean): void {
  const { audit, actor, playerId = null } = job;
  if (!audit) return;
  job.audit = undefined;
  perform(game, { op: "audit", record: { ...audit, at: game.now, actor, playerId, text }, conditional });
}

function remember({ receipts }: Owner, requestId: string, result: Result<unknown>): void {
  receipts.set(requestId, result);
  const [oldest = ""] = receipts.keys();
  if (receipts.size > MAX_RECEIPTS) receipts.delete(oldest);
}
