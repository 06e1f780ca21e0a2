// Runs jobs inside the tick, and holds back the answers that must wait for a commit.
import { type Refusal, type Result, refuse, type Success } from "../../../shared/protocol/results.ts";
import { t } from "../../content/text.ts";
import type { Asker, Owner } from "../owner.ts";
import { trackPetItems } from "../ownership/holding.ts";
import { receiveMail } from "../ownership/mail.ts";
import { perform } from "../saving/journal.ts";
import { type Answer, MAX_RECEIPTS, type Operation, type OperationName, type Receipt } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import type { OwnerWork } from "./command.ts";
import { findReceipt, keepReceipt, type PlayerReceipts } from "./receipts.ts";
import type { Job } from "./request.ts";
import { requestFrom } from "./request.ts";

/** A command's answer: ready now, true only once the changes made are durable, or depending on the store's reply. */
export type Outcome<T = unknown> =
  Result<T> | { durable: Success<T> } | { operation: Operation; next(answer: Answer): Outcome<T>; ifDone?: Success<T> };

export interface JobQueue {
  jobs: Job[];
  /** The job being run, for the ledger. */
  currentJob: Job | undefined;
  /** False while saves are failing, so that nothing is promised that may not be kept. */
  canSave: boolean;
}

export interface Requester {
  /** A request of theirs awaits a commit. Until then their other requests wait, and they are told nothing private. */
  locked: boolean;
  readonly receipts: PlayerReceipts;
  /** How many the store has been given since they arrived. */
  savedReceipts: number;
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
export function lockUntilCommit(system: PetSystem, owner: Owner): void {
  owner.locked = true;
  perform(system, { op: "confirm" }, () => {
    owner.locked = false;
  });
}

export function applyCommits(system: PetSystem): void {
  for (const { commit, waiters } of system.journal.commits.splice(0)) {
    receiveMail(system, commit.mail);
    for (const [index, then] of waiters) then(commit.answers[index] ?? null);
  }
}

/** For what a player set in motion earlier, such as an egg that has now warmed. */
export function queueOwnJob(system: PetSystem, owner: Owner, name: string, run: OwnerWork, done: Job["done"]): void {
  const request = { ...requestFrom(owner, name, undefined), playerId: owner.id };
  system.jobs.push({ request, command: { name, permission: "" }, payload: {}, work: { on: "sender", run }, done });
}

export function runJobs(system: PetSystem): void {
  const { jobs } = system;
  if (jobs.length === 0) return;
  system.jobs = [];
  for (const job of jobs) {
    const { playerId = "", language } = job.request;
    const owner = system.owners.get(playerId);
    const asker = { content: system.content, language };
    const receipt = owner && findReceipt(owner.receipts, job.requestId);
    if (owner?.locked) system.jobs.push(job);
    else if (receipt) job.done?.(answerFrom(receipt, job, asker));
    else if (!system.canSave && !job.query) job.done?.(refuse("unavailable", t(asker, "refused.cannotSave")));
    else advance(system, job, owner, () => start(system, job, owner, asker));
  }
}

function answerFrom({ result, fingerprint }: Receipt, job: Job, asker: Asker): Result<unknown> {
  const isRetry = fingerprint === undefined || fingerprint === job.fingerprint;
  return isRetry ? result : refuse("id_reused", t(asker, "refused.idReused"));
}

function start(system: PetSystem, { request, work }: Job, owner: Owner | undefined, asker: Asker): Outcome {
  if (work.on === "server" || work.on === "once") throw new Error(`${request.name} does not run in a world.`);
  if (work.on === "world" || work.on === "worlds" || work.on === "store") return work.run(system, asker);
  const isHere = owner && (work.on !== "sender" || request.epoch === owner.epoch);
  return isHere ? work.run(system, owner, asker) : refuse("offline", t(asker, "refused.playerLeft"));
}

function advance(system: PetSystem, job: Job, owner: Owner | undefined, step: () => Outcome): void {
  // Mail may have come with the answer that the step goes on from, which must then know that its pet is arriving.
  if (owner) trackPetItems(system, owner);
  system.currentJob = job;
  const outcome = step();
  system.currentJob = undefined;
  if (owner) {
    owner.locked = !("ok" in outcome);
    trackPetItems(system, owner);
  }

  const { requestId, fingerprint } = job;
  const saveReceipt = (result: Result<unknown>, conditional: boolean) => {
    if (!owner || requestId === undefined) return;
    job.hasSavedReceipt = true;
    const receipt = { requestId, result, fingerprint };
    perform(system, { op: "receipt", playerId: owner.id, receipt, at: system.now, conditional });
    if (++owner.savedReceipts % MAX_RECEIPTS === 0) perform(system, { op: "trimReceipts", playerId: owner.id });
  };
  if ("operation" in outcome) {
    job.askedStore?.();
    perform(system, outcome.operation, (answer) => advance(system, job, owner, () => outcome.next(answer)));
    if (outcome.ifDone) keepAudit(system, job, outcome.ifDone, true);
    if (outcome.ifDone) saveReceipt(outcome.ifDone, true);
  } else if ("durable" in outcome) {
    keepAudit(system, job, outcome.durable, false);
    saveReceipt(outcome.durable, false);
    perform(system, { op: "confirm" }, () => advance(system, job, owner, () => outcome.durable));
  } else {
    if (outcome.ok) keepAudit(system, job, outcome, false);
    if (owner && outcome.ok && !job.query && requestId !== undefined)
      keepReceipt(owner.receipts, { requestId, result: outcome, fingerprint }, job.hasSavedReceipt ?? false);
    job.done?.(outcome);
  }
}

/** The entry goes into the batch that holds the change, so neither is ever saved without the other. */
function keepAudit(system: PetSystem, job: Job, { text }: Success<unknown>, conditional: boolean): void {
  const { audit } = job;
  const { actor, playerId = null } = job.request;
  if (!audit) return;
  job.audit = undefined;
  perform(system, { op: "audit", record: { ...audit, at: system.now, actor, playerId, text }, conditional });
}
