// Takes a parsed request to the world where it has to run, in this process or in the one that holds it.

import type { WorldCounts } from "../../shared/protocol/operations.ts";
import { isRefusal, ok, type Refusal, type Result, refuse, type Success } from "../../shared/protocol/results.ts";
import { lookUp } from "../content/names.ts";
import { readerOf, suggestion, t } from "../content/text.ts";
import { isAllowed } from "../pets/permissions.ts";
import type { Command } from "../pets/requests/command.ts";
import type { Ticket } from "../pets/requests/jobs.ts";
import type { ParsedRequest } from "../pets/requests/parse.ts";
import { jobFor } from "../pets/requests/ticket.ts";
import { HeldElsewhere } from "./join-refusal.ts";
import { askEach, type Errand } from "./peers.ts";
import type { Session } from "./sessions.ts";
import type { WorldHost } from "./world-host.ts";
import { OFFLINE_WORLD, type WorldRegistry } from "./world-registry.ts";

export type InSession = Pick<Session, "host" | "owner">;

/** By way of the offline world's process to the player's is two. The rest are for a player who moves meanwhile. */
const MAX_HOPS = 4;

export async function route(
  registry: WorldRegistry,
  errand: Errand,
  request: ParsedRequest,
  session?: InSession,
): Promise<Result<unknown>> {
  try {
    return await runHere(registry, errand, request, session);
  } catch (error) {
    const { peers } = registry.deps;
    // Nothing has been done yet: a lease is taken before any work.
    if (!(error instanceof HeldElsewhere) || !peers || errand.hops >= MAX_HOPS) throw error;
    const { holder = peers.self } = error;
    if (holder === peers.self) return route(registry, passedOn(errand), request, session);
    return (await peers.ask(holder, "run", passedOn(errand))) ?? noAnswerFrom(holder);
  }
}

async function runHere(
  registry: WorldRegistry,
  errand: Errand,
  request: ParsedRequest,
  session?: InSession,
): Promise<Result<unknown>> {
  const { name, message, actor, roles } = errand;
  const { command, order, requestId } = request;
  const { store, peers } = registry.deps;
  const reader = readerOf(registry, errand);
  const mayUse = ({ permission }: Command) =>
    !roles || isAllowed(registry.content.config, { id: actor, roles }, permission);
  if (!mayUse(command)) return refuse("forbidden", t(reader, "refused.permission", { permission: command.permission }));

  const runOn = (host: WorldHost, ticket?: Partial<Ticket>) =>
    host.submit(jobFor(request, { name, message, actor, ...ticket }), reader);
  // A receipt is kept with the player that was acted on, so another's request id is marked with whose it is.
  const markedId = requestId && `\n${actor}\n${requestId}`;
  const runOnPlayer = (playerId: string) =>
    registry.sessions.withPlayer(
      playerId,
      () => registry.spareFor(playerId),
      (host) => runOn(host, { playerId, requestId: markedId }),
    );

  switch (order.on) {
    case "sender":
      if (!session) return refuse("offline", "Only a player in a world can use that command.");
      return runOn(session.host, { playerId: actor, requestId, epoch: session.owner.epoch });
    case "player": {
      const player = await store.findPlayer(order.name);
      if (!player) return refuse("unknown_player", t(reader, "refused.noPlayer", { name: order.name }));
      const result = await runOnPlayer(player.id);
      if (result.ok && order.evict) await registry.sessions.evict(player.id, order.evict);
      return result;
    }
    case "owner": {
      const ownerId = await store.findPetOwner(order.petId, markedId);
      return ownerId ? runOnPlayer(ownerId) : refuse("unknown_pet", `There is no pet "${order.petId}".`);
    }
    case "world": {
      const { worlds } = registry.content;
      const settings = lookUp(worlds, order.world);
      if (settings) return runOn(await registry.world(settings));
      return refuse(
        "unknown_world",
        t(reader, "refused.noWorld", { name: order.world }) + suggestion(reader, order.world, worlds.keys()),
      );
    }
    case "worlds": {
      const open = [...registry.hosts.values()].filter(
        ({ game, state }) => state === "open" && game.id !== OFFLINE_WORLD,
      );
      const results = await Promise.all([Promise.all(open.map((host) => runOn(host))), runInOthers(registry, errand)]);
      return mergeWorldCounts(results.flat());
    }
    case "store":
      return runOn(await registry.offlineWorld());
    case "server": {
      const own = await order.run(registry, mayUse, reader);
      const refusals = own.ok ? (await runInOthers(registry, errand)).filter(isRefusal) : [];
      if (!refusals[0]) return own;
      return refuse(refusals[0].code, [`${peers?.self}: ${own.text}`, ...refusals.map(({ text }) => text)].join("\n"));
    }
    case "once":
      // One process makes every edit of a file, so that two cannot both find it unchanged and then write it.
      if (peers && order.thenReload) await registry.offlineWorld();
      return order.run(registry, mayUse, reader);
  }
}

/** Only the process that was asked first asks the others. */
async function runInOthers({ deps: { peers } }: WorldRegistry, errand: Errand): Promise<Result<unknown>[]> {
  if (!peers || errand.hops > 0) return [];
  if (!peers.connected) return [refuse("unavailable", "Redis does not answer, so no other process was asked.")];
  return (await askEach(peers, "run", passedOn(errand))).map(({ peer, reply }) =>
    reply ? (reply.ok ? reply : { ...reply, text: `${peer}: ${reply.text}` }) : noAnswerFrom(peer),
  );
}

function passedOn(errand: Errand): Errand {
  return { ...errand, hops: errand.hops + 1 };
}

function noAnswerFrom(peer: string): Refusal {
  return refuse("unavailable", `The process ${peer} did not answer, and may or may not have done it.`);
}

/** One answer for many worlds. If any of them refuses, so does this, and its text tells of each. */
function mergeWorldCounts(results: Result<unknown>[]): Result<WorldCounts> {
  const worldsOf = (result: Result<unknown>) => (result as Success<WorldCounts>).data.worlds;
  const telling = results.filter((result) => !result.ok || worldsOf(result).length > 0);
  const text = telling.map((result) => result.text).join("\n") || "No world is open.";
  const refusal = results.find(isRefusal);
  return refusal ? refuse(refusal.code, text) : ok(text, { worlds: results.flatMap(worldsOf) });
}
