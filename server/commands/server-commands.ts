// What operators do with whole worlds, and with the server.
import { OPERATIONS, type WorldCounts, type WorldMap } from "../../shared/protocol/operations.ts";
import { ok, type Success } from "../../shared/protocol/results.ts";
import type { Position } from "../../shared/rules/space.ts";
import { sweepOrphans } from "../pets/behaviour/summon.ts";
import { type Command, command, type Order } from "../pets/requests/command.ts";
import { durably, type Outcome } from "../pets/requests/jobs.ts";
import type { Game } from "../pets/system.ts";

function inWorlds(world: string | undefined, run: (game: Game) => Outcome<WorldCounts>): Order {
  return world === undefined ? { on: "worlds", run } : { on: "world", world, run };
}

function counted({ id }: Game, what: string, count: number): Success<WorldCounts> {
  return ok(`${id}: ${what}: ${count}.`, { worlds: [{ world: id, count }] });
}

/** It is asked for every second, so it is kept small: a tenth of a block is finer than a map can show. */
function mapOf(game: Game): WorldMap {
  const x = (at: Position) => Math.round(at.x * 10) / 10;
  const z = (at: Position) => Math.round(at.z * 10) / 10;
  return {
    world: game.id,
    terrain: game.terrain.settings,
    players: Array.from(game.players, (at) => ({ x: x(at), z: z(at), name: at.name, afk: at.afk })),
    pets: Array.from(game.bodies.values(), (at) => ({ x: x(at), z: z(at), kind: at.species.kind })),
    mobs: Array.from(game.mobs, (at) => ({ x: x(at), z: z(at), type: at.kind.id })),
    drops: Array.from(game.drops, (at) => ({ x: x(at), z: z(at) })),
  };
}

export const SERVER_COMMANDS: Command[] = [
  command("worldMap", OPERATIONS.worldMap, {
    help: "Show where everything in a world is",
    lines: ["/petadmin map <world>"],
    permission: "admin.map",
    query: true,
    order: ({ world }) => ({
      on: "world",
      world,
      run(game) {
        const map = mapOf(game);
        const counts = (["players", "pets", "mobs", "drops"] as const).map((kind) => `${kind}: ${map[kind].length}`);
        return ok(`${game.id}: ${counts.join(", ")}.`, map);
      },
    }),
  }),
  command("broadcast", OPERATIONS.broadcast, {
    help: "Show a notice to everyone",
    lines: ["/petadmin broadcast <text...>"],
    permission: "admin.broadcast",
    order: ({ text, world }) =>
      inWorlds(world, (game) => {
        for (const player of game.players) player.outbox.push({ type: "notice", text });
        return counted(game, "players told", game.owners.size);
      }),
  }),
  command("save", OPERATIONS.save, {
    help: "Save now, and answer once it is on disk",
    lines: ["/petadmin save [world]"],
    permission: "admin.save",
    order: ({ world }) =>
      inWorlds(world, (game) => {
        // Otherwise this batch would leave out those who have only moved.
        for (const owner of game.owners.values()) owner.savedVersion = -1;
        return durably(counted(game, "players saved", game.owners.size));
      }),
  }),
  command("sweep", OPERATIONS.sweep, {
    help: "Remove the bodies of pets that no player has out",
    lines: ["/petadmin sweep [world]"],
    permission: "admin.sweep",
    order: ({ world }) => inWorlds(world, (game) => counted(game, "orphaned bodies removed", sweepOrphans(game))),
  }),
  command("drain", OPERATIONS.drain, {
    help: "Refuse joins and fail /readyz; those who are playing stay",
    lines: ["/petadmin drain"],
    permission: "admin.drain",
    order: () => ({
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
    order: () => ({
      on: "server",
      run(server) {
        server.draining = false;
        return ok("Players can join.");
      },
    }),
  }),
];
