// Takes a request from a player or an operator to the world where it has to run.

import type { WorldCounts } from "../../shared/protocol/operations.ts";
import { isRefusal, ok, type Result, refuse, type Success } from "../../shared/protocol/results.ts";
import { lookUp } from "../content/names.ts";
import { ENGLISH, type Reader, readerOf, suggestion, t } from "../content/text.ts";
import { JoinError } from "../errors.ts";
import type { Command } from "../game/commands/command.ts";
import { type ParsedRequest, parseRequest } from "../game/commands/parse.ts";
import { auditFor, jobFor } from "../game/commands/ticket.ts";
import type { Ticket } from "../game/jobs.ts";
import { isAllowed } from "../game/permissions.ts";
import { BACK_OFFICE, type Realm } from "./realm.ts";
import type { Seat } from "./seats.ts";
import type { WorldHost } from "./world-host.ts";

/** Whoever holds the operator token, with the name that they signed in under. */
export type Operator = "operator" | `operator:${string}`;

/** A player in their seat, or an operator. */
export type Sender = Pick<Seat, "host" | "owner"> | Operator;

/** It never rejects: whatever goes wrong, the sender gets a refusal. */
export async function dispatch(realm: Realm, sender: Sender, name: string, message: unknown): Promise<Result<unknown>> {
  const reader = readerFor(realm, sender);
  try {
    const request = parseRequest(name, message, reader);
    if (isRefusal(request)) return request;
    const { order } = request;
    const done = await route(realm, sender, request, { name, message });
    const result = done.ok && order.on === "once" && order.thenReload ? await reloadAfter(realm, done) : done;
    if (result.ok && ["server", "once"].includes(order.on)) await audit(realm, sender, request, result);
    return result;
  } catch (error) {
    if (error instanceof JoinError) return refuse("unavailable", error.message);
    realm.around.log.error({ err: error, request: name }, "A request failed");
    return refuse("unavailable", t(reader, "refused.serverFault"));
  }
}

/** The file has been written by now, so a reload that fails does not make it a refusal. */
async function reloadAfter(realm: Realm, saved: Success<unknown>): Promise<Success<unknown>> {
  const sent = { name: "reload", message: {} };
  const request = parseRequest(sent.name, sent.message, readerFor(realm, "operator"));
  const reloaded = isRefusal(request) ? request : await route(realm, "operator", request, sent);
  return {
    ...saved,
    text: `${saved.text} ${reloaded.ok ? "It is in effect." : `It is not in effect. ${reloaded.text}`}`,
  };
}

/** For a change that no world has made. It has happened by now, so a store that fails does not make it a refusal. */
async function audit(realm: Realm, sender: Sender, request: ParsedRequest, { text }: Success<unknown>): Promise<void> {
  const { store, log, now } = realm.around;
  const change = auditFor(request);
  if (!change) return;
  const who = { actor: actorOf(sender), operation: change.operation };
  log.info(who, text);
  await store
    .appendAudit({ ...change, ...who, at: now(), playerId: null, text })
    .catch((error) => log.error({ ...who, err: error }, "A change is missing from the audit log"));
}

function actorOf(sender: Sender): string {
  return typeof sender === "string" ? sender : sender.owner.player.id;
}

/** One answer for many worlds. If any of them refuses, so does this, and its text tells of each. */
export function mergeWorldCounts(results: Result<unknown>[]): Result<WorldCounts> {
  const text = results.map((result) => result.text).join("\n") || "No world is open.";
  const refusal = results.find(isRefusal);
  if (refusal) return refuse(refusal.code, text);
  return ok(text, { worlds: results.flatMap((result) => (result as Success<WorldCounts>).data.worlds) });
}

function readerFor(realm: Realm, sender: Sender): Reader {
  return readerOf(realm, typeof sender === "string" ? ENGLISH : sender.owner.player);
}

async function route(
  realm: Realm,
  sender: Sender,
  request: ParsedRequest,
  sent: Pick<Ticket, "name" | "message">,
): Promise<Result<unknown>> {
  const { command, order, requestId } = request;
  const { store } = realm.around;
  const reader = readerFor(realm, sender);
  const actor = actorOf(sender);
  const mayUse = ({ permission }: Command) =>
    typeof sender === "string" || isAllowed(realm.content.config, { id: actor, roles: sender.owner.roles }, permission);
  if (!mayUse(command)) return refuse("forbidden", t(reader, "refused.permission", { permission: command.permission }));

  const runOn = (host: WorldHost, ticket?: Partial<Ticket>) =>
    host.submit(jobFor(request, { ...sent, actor, ...ticket }), reader);
  // A receipt is kept with the player that was acted on, so another's request id is marked with whose it is.
  const markedId = requestId && `\n${actor}\n${requestId}`;
  const visit = (playerId: string) =>
    realm.seats.visit(
      playerId,
      () => realm.backOffice(),
      (host) => runOn(host, { playerId, requestId: markedId }),
    );

  switch (order.on) {
    case "sender":
      if (typeof sender === "string") return refuse("offline", "Only a player in a world can use that command.");
      return runOn(sender.host, { playerId: actor, requestId, epoch: sender.owner.epoch });
    case "player": {
      const player = await store.findPlayer(order.name);
      if (!player) return refuse("unknown_player", t(reader, "refused.noPlayer", { name: order.name }));
      const result = await visit(player.id);
      if (result.ok && order.evict) await realm.seats.evict(player.id, order.evict);
      return result;
    }
    case "owner": {
      const ownerId = await store.findPetOwner(order.petId, markedId);
      return ownerId ? visit(ownerId) : refuse("unknown_pet", `There is no pet "${order.petId}".`);
    }
    case "world": {
      const { worlds } = realm.content;
      const settings = lookUp(worlds, order.world);
      if (settings) return runOn(await realm.world(settings));
      return refuse(
        "unknown_world",
        t(reader, "refused.noWorld", { name: order.world }) + suggestion(reader, order.world, worlds.keys()),
      );
    }
    case "worlds": {
      const open = [...realm.hosts.values()].filter(({ game, state }) => state === "open" && game.id !== BACK_OFFICE);
      return mergeWorldCounts(await Promise.all(open.map((host) => runOn(host))));
    }
    case "store":
      return runOn(await realm.backOffice());
    case "server":
    case "once":
      return order.run(realm, mayUse, reader);
  }
}
