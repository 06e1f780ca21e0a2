// What operators do with whole worlds, and with the server.

import type { WorldCounts } from "../../shared/protocol/operation-results.ts";
import { OPERATIONS } from "../../shared/protocol/operations.ts";
import { ok, type Success } from "../../shared/protocol/results.ts";
import { sweepOrphans } from "../pets/behaviour/summon.ts";
import type { WorldWork } from "../pets/requests/command.ts";
import { type Command, command, countLine, type Work } from "../pets/requests/command.ts";
import { durably, type Outcome } from "../pets/requests/jobs.ts";
import type { PetSystem } from "../pets/system.ts";
import { worldOf } from "../survival/pet-host.ts";

/** `count` does the work in one world or room, and says how many of `what` there were. */
function inWorlds(
  world: string | undefined,
  what: string,
  count: (system: PetSystem) => number,
  answer: (result: Success<WorldCounts>) => Outcome<WorldCounts> = (result) => result,
): Work {
  const run: WorldWork<WorldCounts> = (system) => {
    const counted = { world: worldOf(system)?.fullId ?? system.id, count: count(system) };
    return answer(ok(countLine(what, counted), { worlds: [counted] }));
  };
  return world === undefined ? { on: "worlds", run, counts: what } : { on: "world", world, run, counts: what };
}

export const SERVER_COMMANDS: Command[] = [
  command("broadcast", OPERATIONS.broadcast, {
    help: "Show a notice to everyone",
    lines: ["/petadmin broadcast <text...>"],
    permission: "admin.broadcast",
    work: ({ text, world }) =>
      inWorlds(world, "players told", (system) => {
        for (const owner of system.owners.values()) owner.outbox.push({ type: "notice", text });
        return system.owners.size;
      }),
  }),
  command("save", OPERATIONS.save, {
    help: "Save now, and answer once it is on disk",
    lines: ["/petadmin save [world]"],
    permission: "admin.save",
    work: ({ world }) =>
      inWorlds(
        world,
        "players saved",
        (system) => {
          // Otherwise this batch would leave out those who have only moved.
          for (const owner of system.owners.values()) owner.bag.savedVersion = -1;
          return system.owners.size;
        },
        durably,
      ),
  }),
  command("sweep", OPERATIONS.sweep, {
    help: "Remove the bodies of pets that no player has out",
    lines: ["/petadmin sweep [world]"],
    permission: "admin.sweep",
    work: ({ world }) => inWorlds(world, "orphaned bodies removed", sweepOrphans),
  }),
  command("drain", OPERATIONS.drain, {
    help: "Refuse joins and fail /readyz; those who are playing stay",
    lines: ["/petadmin drain"],
    permission: "admin.drain",
    work: () => ({
      on: "server",
      run(server) {
        server.draining = true;
        return ok("Draining: nobody can join.");
      },
    }),
  }),
  command("undrain", OPERATIONS.undrain, {
    help: "Take joins again",
    lines: ["/petadmin undrain"],
    permission: "admin.drain",
    work: () => ({
      on: "server",
      run(server) {
        server.draining = false;
        return ok("Players can join.");
      },
    }),
  }),
];
