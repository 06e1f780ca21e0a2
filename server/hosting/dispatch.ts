// The way in for every request from a player or an operator.

import { isRefusal, type Result, refuse, type Success } from "../../shared/protocol/results.ts";
import { readerOf, t } from "../content/text.ts";
import { JoinError } from "../errors.ts";
import { type ParsedRequest, parseRequest } from "../pets/requests/parse.ts";
import { auditFor, type EMBEDDER } from "../pets/requests/ticket.ts";
import { listensFor } from "../pets/scripts/fire.ts";
import type { Errand } from "./peers.ts";
import { type InSession, route } from "./route.ts";
import type { WorldRegistry } from "./world-registry.ts";

/** Whoever holds the operator token, with the name that they signed in under. */
export type Operator = "operator" | `operator:${string}`;

/** A player in their session, an operator, or the game that embeds the server. */
export type Sender = InSession | Operator | typeof EMBEDDER;

/** It never rejects: whatever goes wrong, the sender gets a refusal. */
export async function dispatch(
  registry: WorldRegistry,
  sender: Sender,
  name: string,
  message: unknown,
): Promise<Result<unknown>> {
  const result = await serve(registry, sender, name, message);
  // A chat line that names no command may be one that a pet knows.
  const isUnknown = name === "command" && !result.ok && result.code === "unknown_command";
  if (!isUnknown || typeof sender === "string" || !listensFor(sender.owner, "PLAYER_COMMAND")) return result;
  const trick = await serve(registry, sender, "trick", message);
  return trick.ok || trick.code === "unavailable" ? trick : result;
}

function serve(registry: WorldRegistry, sender: Sender, name: string, message: unknown): Promise<Result<unknown>> {
  const errand = errandOf(sender, name, message);
  return parsed(registry, errand, async (request) => {
    const { order } = request;
    const done = await route(registry, errand, request, typeof sender === "string" ? undefined : sender);
    if (done.ok && request.command.added && typeof sender !== "string")
      return registry.runAdded?.(sender, request) ?? done;
    const result = done.ok && order.on === "once" && order.thenReload ? await reloadAfter(registry, done) : done;
    if (result.ok && ["server", "once"].includes(order.on)) await audit(registry, errand.actor, request, result);
    return result;
  });
}

/** For a request that is part of another, or that another process has passed on. */
export function runErrand(registry: WorldRegistry, errand: Errand): Promise<Result<unknown>> {
  return parsed(registry, errand, (request) => route(registry, errand, request));
}

function errandOf(sender: Sender, name: string, message: unknown): Errand {
  if (typeof sender === "string") return { name, message, actor: sender, roles: null, language: "en", hops: 0 };
  const { player, roles } = sender.owner;
  return { name, message, actor: player.id, roles, language: player.language, hops: 0 };
}

async function parsed(
  registry: WorldRegistry,
  errand: Errand,
  run: (request: ParsedRequest) => Promise<Result<unknown>>,
): Promise<Result<unknown>> {
  const reader = readerOf(registry, errand);
  try {
    const request = parseRequest(errand.name, errand.message, reader);
    return isRefusal(request) ? request : await run(request);
  } catch (error) {
    if (error instanceof JoinError) return refuse("unavailable", error.message);
    registry.deps.log.error({ err: error, request: errand.name }, "A request failed");
    return refuse("unavailable", t(reader, "refused.serverFault"));
  }
}

/** The file has been written by now, so a reload that fails does not make it a refusal. */
async function reloadAfter(registry: WorldRegistry, saved: Success<unknown>): Promise<Success<unknown>> {
  const reloaded = await runErrand(registry, errandOf("operator", "reload", {}));
  return {
    ...saved,
    text: `${saved.text} ${reloaded.ok ? "It is in effect." : `It is not in effect. ${reloaded.text}`}`,
  };
}

/** For a change that no world has made. It has happened by now, so a store that fails does not make it a refusal. */
async function audit(
  registry: WorldRegistry,
  actor: string,
  request: ParsedRequest,
  { text }: Success<unknown>,
): Promise<void> {
  const { store, log, now } = registry.deps;
  const change = auditFor(request);
  if (!change) return;
  const who = { actor, operation: change.operation };
  log.info(who, text);
  await store
    .appendAudit({ ...change, ...who, at: now(), playerId: null, text })
    .catch((error) => log.error({ ...who, err: error }, "A change is missing from the audit log"));
}
