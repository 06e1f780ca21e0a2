// The way in for every request from a player or an operator.

import { unpack } from "msgpackr";
import { isValues } from "../../shared/protocol/editing.ts";
import { isRefusal, type Result, refuse, type Success } from "../../shared/protocol/results.ts";
import { readerOf, t } from "../content/text.ts";
import { JoinError } from "../errors.ts";
import { acceptRequest } from "../pets/requests/parse.ts";
import type { EMBEDDER, Job, Request } from "../pets/requests/request.ts";
import { requestFrom } from "../pets/requests/request.ts";
import { listensFor } from "../pets/scripts/fire.ts";
import { type Allowance, REQUEST_LIMITS } from "./allowances.ts";
import { auditChange } from "./audit-change.ts";
import { changesNoPlayer } from "./receipts.ts";
import { type InSession, route } from "./route.ts";
import type { WorldRegistry } from "./world-registry.ts";

/** Whoever holds the operator token, with the name that they signed in under. */
export type Operator = "operator" | `operator:${string}`;

export function isOperator(actor: string): actor is Operator {
  return actor === "operator" || actor.startsWith("operator:");
}

/** A player in their session, an operator, or the game that embeds the server. */
export type Sender = InSession | Operator | typeof EMBEDDER;

/** It never rejects: whatever goes wrong, the sender gets a refusal. */
export function dispatch(
  registry: WorldRegistry,
  sender: Sender,
  name: string,
  message: unknown,
): Promise<Result<unknown>> {
  if (typeof sender === "string") return serve(registry, sender, name, message);
  return withinAllowance(registry, sender, (allowance) => servePlayer(registry, sender, name, message, allowance));
}

/** The same for a payload that is still MessagePack. It is decoded only if the player can pay for that. */
export function dispatchPacked(
  registry: WorldRegistry,
  sender: InSession,
  name: string,
  packed: Uint8Array,
): Promise<Result<unknown>> {
  return withinAllowance(registry, sender, async (allowance) => {
    allowance.requests.charge(Math.floor(packed.length / REQUEST_LIMITS.bytesPerUnit));
    let message: unknown;
    try {
      message = packed.length > 0 ? unpack(packed) : undefined;
    } catch {
      return refuse("invalid_request", "The payload is not sound MessagePack.");
    }
    return servePlayer(registry, sender, name, message, allowance);
  });
}

async function withinAllowance(
  registry: WorldRegistry,
  { owner }: InSession,
  run: (allowance: Allowance) => Promise<Result<unknown>>,
): Promise<Result<unknown>> {
  const now = registry.deps.elapsed();
  const allowance = registry.sessions.allowances.of(owner.id, now);
  if (allowance.pending >= REQUEST_LIMITS.pending || !allowance.requests.allows(now)) {
    return refuse("rate_limited", t(readerOf(registry, owner), "refused.rateLimited"));
  }
  allowance.pending++;
  const result = await run(allowance).finally(() => allowance.pending--);
  allowance.requests.charge(costOfAnswer(result));
  return result;
}

async function servePlayer(
  registry: WorldRegistry,
  sender: InSession,
  name: string,
  message: unknown,
  allowance: Allowance,
): Promise<Result<unknown>> {
  const result = await serve(registry, sender, name, message, allowance);
  // A chat line that names no command may be one that a pet knows.
  const isUnknown = name === "command" && !result.ok && result.code === "unknown_command";
  if (!isUnknown || !listensFor(sender.owner, "PLAYER_COMMAND")) return result;
  const trick = await serve(registry, sender, "trick", message);
  return trick.ok || trick.code === "unavailable" ? trick : result;
}

function serve(
  registry: WorldRegistry,
  sender: Sender,
  name: string,
  message: unknown,
  allowance?: Allowance,
): Promise<Result<unknown>> {
  const session = typeof sender === "string" ? undefined : sender;
  const request = requestFrom(typeof sender === "string" ? sender : sender.owner, name, message);
  return withJob(registry, request, async (job) => {
    // Before anything is awaited, so that a burst of costly requests stops at the first that it cannot pay for.
    if (session) allowance?.requests.charge(extraCostOf(job, session));
    let asked = 0;
    job.askedStore = () => asked++;
    const run = () => carryOut(registry, job, session);
    const result = await (changesNoPlayer(job) ? registry.receipts.once(job, readerOf(registry, request), run) : run());
    // The commits of a change are free, so that a player can hatch or delete many pets in a row.
    if (job.query || !result.ok) allowance?.requests.charge(asked * REQUEST_LIMITS.askingStore);
    return result;
  });
}

async function carryOut(registry: WorldRegistry, job: Job, session?: InSession): Promise<Result<unknown>> {
  const { work } = job;
  const done = await route(registry, job, session);
  if (done.ok && job.command.added && session) return registry.runAdded?.(session, job) ?? done;
  const result = done.ok && work.on === "once" && work.thenReload ? await reloadAfter(registry, done) : done;
  if (result.ok && (work.on === "server" || work.on === "once")) await auditChange(registry, job, result.text);
  return result;
}

function extraCostOf({ command, payload }: Job, { owner, host }: InSession): number {
  const isByName = isValues(payload) && typeof payload.pet === "string" && !owner.pets.has(payload.pet);
  const searched = isByName || command.searchesPets ? owner.pets.size : 0;
  const search = Math.floor(searched / REQUEST_LIMITS.searchedPetsPerUnit);
  return search + (command.extraCost?.(owner, payload, host.pets) ?? 0);
}

function costOfAnswer(result: Result<unknown>): number {
  const search = !result.ok && result.code.startsWith("unknown_") ? REQUEST_LIMITS.unknownName : 0;
  return search + Math.floor(result.text.length / REQUEST_LIMITS.charactersPerUnit);
}

/** For a request that is part of another, or that another process has passed on. */
export function runRequest(registry: WorldRegistry, request: Request): Promise<Result<unknown>> {
  return withJob(registry, request, (job) => route(registry, job));
}

async function withJob(
  registry: WorldRegistry,
  request: Request,
  run: (job: Job) => Promise<Result<unknown>>,
): Promise<Result<unknown>> {
  try {
    const job = acceptRequest(registry.deps.commands, registry.content, request);
    return isRefusal(job) ? job : await run(job);
  } catch (error) {
    if (error instanceof JoinError) return refuse("unavailable", error.message);
    registry.deps.log.error({ err: error, request: request.name }, "A request failed");
    return refuse("unavailable", t(readerOf(registry, request), "refused.serverFault"));
  }
}

/** The file has been written by now, so a reload that fails does not make it a refusal. */
async function reloadAfter(registry: WorldRegistry, saved: Success<unknown>): Promise<Success<unknown>> {
  const reloaded = await runRequest(registry, requestFrom("operator", "reload", {}));
  const effect = isValues(saved.data) && saved.data.caveats ? "The content was reloaded." : "It is in effect.";
  if (reloaded.ok) return { ...saved, text: `${saved.text} ${effect}` };
  const caveat = `It is not in effect. ${reloaded.text}`;
  const data = isValues(saved.data)
    ? { ...saved.data, caveats: [saved.data.caveats ?? [], caveat].flat() }
    : saved.data;
  return { ...saved, data, text: `${saved.text} ${caveat}` };
}
