// Commands that are there for pets' scripts.
import { z } from "zod";
import { idField } from "../../../shared/protocol/requests.ts";
import { ok, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { listensFor } from "../actions/fire.ts";
import type { Owner } from "../game.ts";
import { readTrace } from "../actions/trace.ts";
import { attempt, CANCELLED } from "../world/attempts.ts";
import { interact, touchBlock } from "../world/interact.ts";
import { type Command, command, type Order, whileOnline } from "./command.ts";
import { playerCommands } from "./player-command.ts";

export const SCRIPT_COMMANDS: Command[] = [
  ...playerCommands("game", {
    touch: {
      help: "Touch a block, for your pets to notice",
      lines: ["/touch <x> <y> <z>"],
      physical: true,
      run: (game, { player }, at) => touchBlock(game, player, at),
    },
    interact: {
      help: "Greet a mob, player or pet, for your pets to notice",
      lines: ["/interact <target>"],
      physical: true,
      run: (game, { player }, { target }) =>
        interact(game, player, game.mobs.get(target) ?? game.players.get(target) ?? game.bodies.get(target)),
    },
  }),
  ...playerCommands("pets.use", {
    trick: {
      help: "Give a command that one of your pets knows. Typing it with a slash does the same",
      lines: ["/pet trick <line...>"],
      run(game, { player }, { line }) {
        const { answered } = attempt(game, "commanding", player, line.replace(/^\/?/, "/"));
        return answered ? ok("Done.") : refuse("unknown_command", "None of the pets that you have out knows that.");
      },
    },
  }),
  command("tracePet", z.strictObject({ petId: idField, stop: z.boolean().default(false) }), {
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

/** A player's typed command is first put to their pets. A query changes nothing, so they do not hear of it. */
export function announced({ command, order }: { command: Command; order: Order }, line: string): Order {
  if (order.on !== "sender" || command.query || command.name === "trick") return order;
  return {
    on: "sender",
    run: (game, owner) =>
      attempt(game, "commanding", owner.player, line).cancelled.event ? CANCELLED : order.run(game, owner),
  };
}

/** The payload of `trick` for a chat line that names no command, if a pet that is out may know it. */
export function asTrick(owner: Owner, { code }: Refusal, message: unknown): unknown {
  return code === "unknown_command" && listensFor(owner, "PLAYER_COMMAND") ? message : undefined;
}
