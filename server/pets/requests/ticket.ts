// A request as a job. All that the job does follows from its ticket, so a replay can make the same job again.

import { refuse } from "../../../shared/protocol/results.ts";
import { t } from "../../content/text.ts";
import { isForOperators } from "./command.ts";
import type { Job, Ticket } from "./jobs.ts";
import type { ParsedRequest } from "./parse.ts";

/** The actor that a game which embeds the server is. No player or operator can have this name. */
export const EMBEDDER = "extension";

/** `request` is the ticket's name and message, parsed. */
export function jobFor(request: ParsedRequest, ticket: Ticket): Omit<Job, "done"> {
  const { command, order } = request;
  const { actor, playerId, requestId, epoch } = ticket;
  return {
    ticket,
    actor,
    playerId,
    requestId,
    query: isQuery(request),
    // Its reports are play, of which the audit log would soon be full.
    audit: actor === EMBEDDER && command.name === "report" ? undefined : auditFor(request),
    run(game) {
      if (order.on === "server" || order.on === "once") throw new Error(`${command.name} does not run in a world.`);
      if (order.on === "world" || order.on === "worlds" || order.on === "store") return order.run(game);
      const owner = game.owners.get(playerId ?? "");
      // What a replaced connection asks must not act on the one that replaced it.
      const isHere = owner && (epoch ?? owner.epoch) === owner.epoch;
      return isHere ? order.run(game, owner) : refuse("offline", t(game, "refused.playerLeft"));
    },
  };
}

/** Undefined unless it is an operator's change. */
export function auditFor(request: ParsedRequest): Job["audit"] {
  const { command, payload } = request;
  return isForOperators(command) && !isQuery(request) ? { operation: command.name, payload } : undefined;
}

function isQuery({ command, order }: ParsedRequest): boolean {
  return Boolean(command.query || (order.on === "player" && order.query));
}
