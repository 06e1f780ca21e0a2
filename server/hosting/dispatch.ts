// Takes a request from a player or an operator to the world where it has to run.

import { isRefusal, type Result, refuse } from "../../shared/protocol/results.ts";
import { lookUp } from "../content/names.ts";
import { ENGLISH, type Reader, readerOf, suggestion, t } from "../content/text.ts";
import { JoinError } from "../errors.ts";
import type { Command } from "../game/commands/command.ts";
import { type ParsedRequest, parseRequest } from "../game/commands/parse.ts";
import { jobFor } from "../game/commands/ticket.ts";
import type { Ticket } from "../game/jobs.ts";
import { isAllowed } from "../game/permissions.ts";
import type { Realm } from "./realm.ts";
import type { Seat } from "./seats.ts";
import type { WorldHost } from "./world-host.ts";

/** A player in their seat, or whoever holds the operator token. */
export type Sender = Pick<Seat, "host" | "owner"> | "operator";

/** It never rejects: whatever goes wrong, the sender gets a refusal. */
export async function dispatch(realm: Realm, sender: Sender, name: string, message: unknown): Promise<Result<unknown>> {
  const reader = readerFor(realm, sender);
  try {
    const request = parseRequest(name, message, reader);
    return isRefusal(request) ? request : await route(realm, sender, request, { name, message });
  } catch (error) {
    if (error instanceof JoinError) return refuse("unavailable", error.message);
    realm.around.log.error({ err: error, request: name }, "A request failed");
    return refuse("unavailable", t(reader, "refused.serverFault"));
  }
}

function readerFor(realm: Realm, sender: Sender): Reader {
  return readerOf(realm, sender === "operator" ? ENGLISH : sender.owner.player);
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
  const actor = sender === "operator" ? sender : sender.owner.player.id;
  const mayUse = ({ permission }: Command) =>
    sender === "operator" || isAllowed(realm.content.config, { id: actor, roles: sender.owner.roles }, permission);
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
      if (sender === "operator") return refuse("offline", "Only a player in a world can use that command.");
      return runOn(sender.host, { playerId: actor, requestId, epoch: sender.owner.epoch });
    case "player": {
      const player = await store.findPlayer(order.name);
      return player ? visit(player.id) : refuse("unknown_player", t(reader, "refused.noPlayer", { name: order.name }));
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
    case "store":
      return runOn(await realm.backOffice());
    case "server":
      return order.run(realm, mayUse, reader);
  }
}
