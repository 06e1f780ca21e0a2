// Commands that are there for pets' scripts.
import { OPERATIONS } from "../../../shared/protocol/operations.ts";
import { ok, refuse } from "../../../shared/protocol/results.ts";
import { t } from "../../content/text.ts";
import { attempt, cancellation } from "../../survival/attempts.ts";
import { interact, touchBlock } from "../../survival/interact.ts";
import { type Command, command, type Order, whileOnline } from "../requests/command.ts";
import { playerCommands } from "../requests/player-command.ts";
import { readTrace } from "../scripts/trace.ts";

export const SCRIPT_COMMANDS: Command[] = [
  ...playerCommands("game", {
    touch: {
      lines: ["/touch <x> <y> <z>"],
      physical: true,
      run: (game, { player }, at) => touchBlock(game, player, at),
    },
    interact: {
      lines: ["/interact <target>"],
      physical: true,
      run: (game, { player }, { target }) =>
        interact(game, player, game.mobs.get(target) ?? game.players.get(target) ?? game.bodies.get(target)),
    },
  }),
  ...playerCommands("pets.use", {
    trick: {
      lines: ["/pet trick <line...>"],
      run(game, { player }, { line }) {
        const { answered } = attempt(game, "commanding", player, line.replace(/^\/?/, "/"));
        return answered ? ok(t(game, "done.noticed")) : refuse("unknown_command", t(game, "refused.noTrick"));
      },
    },
  }),
  command("tracePet", OPERATIONS.tracePet, {
    help: "Show what a pet's script has done since you last asked, and its variables",
    lines: ["/petadmin trace <petId>", ["/petadmin untrace <petId>", { stop: true }]],
    permission: "pets.admin.trace",
    query: true,
    order: ({ petId, stop }) => ({
      on: "owner",
      petId,
      run: whileOnline((game, owner) => readTrace(game, owner, petId, stop)),
    }),
  }),
];

/**
 * A player's typed command is first put to their pets. A query changes nothing, so they do not hear of it.
 * Dismissal cannot be cancelled, so that no pet can keep itself out.
 */
export function announced({ command, order }: { command: Command; order: Order }, line: string): Order {
  if (order.on !== "sender" || command.query || command.name === "trick") return order;
  return {
    on: "sender",
    run(game, owner) {
      const { cancelled } = attempt(game, "commanding", owner.player, line);
      return cancelled.event && command.name !== "dismiss" ? cancellation(game) : order.run(game, owner);
    },
  };
}
