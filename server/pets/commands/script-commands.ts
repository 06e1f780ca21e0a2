// Commands that are there for pets' scripts.
import { OPERATIONS } from "../../../shared/protocol/operations.ts";
import { ok, refuse } from "../../../shared/protocol/results.ts";
import { t } from "../../content/text.ts";
import type { Owner } from "../owner.ts";
import { type Command, command, type Work, whileOnline } from "../requests/command.ts";
import { playerCommands } from "../requests/player-command.ts";
import { consult } from "../scripts/fire.ts";
import { readTrace } from "../scripts/trace.ts";
import type { Verdict } from "../scripts/verdict.ts";
import { cancellation } from "../scripts/verdict.ts";
import type { PetSystem } from "../system.ts";

export const SCRIPT_COMMANDS: Command[] = [
  ...playerCommands("pets.use", {
    trick: {
      lines: ["/pet trick <line...>"],
      run(system, owner, { line }) {
        const { answered } = putToPets(system, owner, line.replace(/^\/?/, "/"));
        return answered ? ok(t(owner, "done.noticed")) : refuse("unknown_command", t(owner, "refused.noTrick"));
      },
    },
  }),
  command("tracePet", OPERATIONS.tracePet, {
    help: "Show what a pet's script has done since you last asked, and its variables",
    lines: ["/petadmin trace <petId>", ["/petadmin untrace <petId>", { stop: true }]],
    permission: "pets.admin.trace",
    query: true,
    work: ({ petId, stop }) => ({
      on: "owner",
      petId,
      run: whileOnline((system, owner) => readTrace(system, owner, petId, stop)),
    }),
  }),
];

/**
 * A player's typed command is first put to their pets. A query changes nothing, so they do not hear of it.
 * Dismissal cannot be cancelled, so that no pet can keep itself out.
 */
export function announced({ command, work }: { command: Command; work: Work }, line: string): Work {
  if (work.on !== "sender" || command.query || command.name === "trick") return work;
  return {
    on: "sender",
    run(system, owner, asker) {
      const { cancelled } = putToPets(system, owner, line);
      return cancelled.event && command.name !== "dismiss" ? cancellation(owner) : work.run(system, owner, asker);
    },
  };
}

function putToPets(system: PetSystem, owner: Owner, command: string): Verdict {
  return consult(system, owner, { event: "PLAYER_COMMAND", command, subject: command.slice(1).split(/\s/, 1)[0] });
}
