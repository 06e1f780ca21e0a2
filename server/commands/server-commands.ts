// What operators do with whole worlds, and with the server.
import { OPERATIONS, type WorldCounts } from "../../shared/protocol/operations.ts";
import { ok, type Success } from "../../shared/protocol/results.ts";
import { sweepOrphans } from "../pets/behaviour/summon.ts";
import type { WorldWork } from "../pets/requests/command.ts";
import { type Command, command, type Work } from "../pets/requests/command.ts";
import { durably } from "../pets/requests/jobs.ts";
import type { PetSystem } from "../pets/system.ts";

function inWorlds(world: string | undefined, run: WorldWork<WorldCounts>): Work {
  return world === undefined ? { on: "worlds", run } : { on: "world", world, run };
}

function counted({ id }: PetSystem, what: string, count: number): Success<WorldCounts> {
  return ok(`${id}: ${what}: ${count}.`, { worlds: [{ world: id, count }] });
}

export const SERVER_COMMANDS: Command[] = [
  command("broadcast", OPERATIONS.broadcast, {
    help: "Show a notice to everyone",
    lines: ["/petadmin broadcast <text...>"],
    permission: "admin.broadcast",
    work: ({ text, world }) =>
      inWorlds(world, (system) => {
        for (const owner of system.owners.values()) owner.outbox.push({ type: "notice", text });
        return counted(system, "players told", system.owners.size);
      }),
  }),
  command("save", OPERATIONS.save, {
    help: "Save now, and answer once it is on disk",
    lines: ["/petadmin save [world]"],
    permission: "admin.save",
    work: ({ world }) =>
      inWorlds(world, (system) => {
        // Otherwise this batch would leave out those who have only moved.
        for (const owner of system.owners.values()) owner.bag.savedVersion = -1;
        return durably(counted(system, "players saved", system.owners.size));
      }),
  }),
  command("sweep", OPERATIONS.sweep, {
    help: "Remove the bodies of pets that no player has out",
    lines: ["/petadmin sweep [world]"],
    permission: "admin.sweep",
    work: ({ world }) => inWorlds(world, (system) => counted(system, "orphaned bodies removed", sweepOrphans(system))),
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
