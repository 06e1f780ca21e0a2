// A request as a job. All that the job does follows from its ticket, so a replay can make the same job again.
import { refuse } from "../../../shared/protocol/results.ts";
import { t } from "../../content/text.ts";
import type { Job, Ticket } from "../jobs.ts";
import type { ParsedRequest } from "./parse.ts";

/** `request` is the ticket's name and message, parsed. */
export function jobFor({ command, order }: ParsedRequest, ticket: Ticket): Omit<Job, "done"> {
  const { actor, playerId, requestId, epoch } = ticket;
  return {
    ticket,
    actor,
    playerId,
    requestId,
    query: command.query,
    run(game) {
      if (order.on === "server") throw new Error(`${command.name} does not run in a world.`);
      if (order.on === "world" || order.on === "store") return order.run(game);
      const owner = game.owners.get(playerId ?? "");
      // What a replaced connection asks must not act on the one that replaced it.
      const isHere = owner && (epoch ?? owner.epoch) === owner.epoch;
      return isHere ? order.run(game, owner) : refuse("offline", t(game, "refused.playerLeft"));
    },
  };
}
