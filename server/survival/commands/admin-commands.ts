// What operators do in the survival game.

import type { WorldMap } from "../../../shared/protocol/operation-results.ts";
import { OPERATIONS } from "../../../shared/protocol/operations.ts";
import { isRefusal, ok } from "../../../shared/protocol/results.ts";
import { type Position, positionOf } from "../../../shared/rules/space.ts";
import { sendAllHome } from "../../pets/behaviour/summon.ts";
import { selectItem } from "../../pets/ownership/select.ts";
import type { Work } from "../../pets/requests/command.ts";
import { type Command, command, type OwnerWork, whileOnline } from "../../pets/requests/command.ts";
import type { Outcome } from "../../pets/requests/jobs.ts";
import { withSavedReceipt } from "../../pets/requests/on-behalf.ts";
import { spawnDrop } from "../drops.ts";
import { applyEffect, clearEffects } from "../effects.ts";
import type { Player } from "../entities.ts";
import { playerOf } from "../entities.ts";
import { forgiveFall } from "../falls.ts";
import { teleport } from "../players.ts";
import { borderRefusal, selectMob } from "../select.ts";
import { spawnMob } from "../spawns.ts";
import { spawnTrader } from "../traders.ts";
import type { World } from "../world.ts";
import { inWorld, onWorld } from "./survival-command.ts";

function onOnlinePlayer(name: string, run: (world: World, player: Player) => Outcome): Work {
  const work: OwnerWork = (system, owner, asker) =>
    inWorld(system, asker, (world) => withSavedReceipt(system, run(world, playerOf(owner))));
  return { on: "player", name, run: whileOnline(work) };
}

/** It is asked for every second, so it is kept small: a tenth of a block is finer than a map can show. */
function mapOf(world: World): WorldMap {
  const x = (at: Position) => Math.round(at.x * 10) / 10;
  const z = (at: Position) => Math.round(at.z * 10) / 10;
  return {
    world: world.fullId,
    terrain: world.terrain.settings,
    players: Array.from(world.players, (at) => ({ x: x(at), z: z(at), name: at.owner.name, afk: at.owner.afk })),
    pets: Array.from(world.pets.bodies.values(), (at) => ({ x: x(at), z: z(at), kind: at.species.kind })),
    mobs: Array.from(world.mobs, (at) => ({ x: x(at), z: z(at), type: at.kind.id })),
    drops: Array.from(world.drops, (at) => ({ x: x(at), z: z(at) })),
  };
}

export const WORLD_ADMIN_COMMANDS: Command[] = [
  command("worldMap", OPERATIONS.worldMap, {
    help: "Show where everything in a world is",
    lines: ["/petadmin map <world>"],
    permission: "admin.map",
    bundled: true,
    query: true,
    work: ({ world: worldId }) =>
      onWorld(worldId, (world) => {
        const map = mapOf(world);
        const counts = (["players", "pets", "mobs", "drops"] as const).map((kind) => `${kind}: ${map[kind].length}`);
        return ok(`${world.fullId}: ${counts.join(", ")}.`, map);
      }),
  }),
  command("teleport", OPERATIONS.teleport, {
    help: "Move a player within their world",
    lines: ["/tp <player> <x> <y> <z>"],
    permission: "admin.teleport",
    bundled: true,
    work: ({ player: name, ...to }) =>
      onOnlinePlayer(name, (world, player) => {
        const outside = borderRefusal(world, to);
        if (outside) return outside;
        teleport(world, player, to);
        return ok(`${player.owner.name} is at ${player.x} ${player.y} ${player.z}.`, positionOf(player));
      }),
  }),
  command("spawnDrop", OPERATIONS.spawnDrop, {
    help: "Put a natural drop on the ground",
    lines: ["/spawn drop <world> <item> <quantity> <x> <y> <z>"],
    permission: "admin.spawn",
    bundled: true,
    work: ({ world: worldId, item: id, quantity, ...at }) =>
      onWorld(worldId, (world) => {
        const item = borderRefusal(world, at) ?? selectItem(world, id);
        if (isRefusal(item)) return item;
        const { key } = spawnDrop(world, { itemId: item.id, quantity }, at);
        return ok(`Dropped ${quantity} ${item.name} (${key}).`, { key });
      }),
  }),
  command("spawnMob", OPERATIONS.spawnMob, {
    help: "Spawn a mob",
    lines: ["/spawn mob <world> <type> <x> <y> <z>"],
    permission: "admin.spawn",
    bundled: true,
    work: ({ world: worldId, type, ...at }) =>
      onWorld(worldId, (world) => {
        const kind = borderRefusal(world, at) ?? selectMob(world, type);
        if (isRefusal(kind)) return kind;
        const { key } = (kind.trader ? spawnTrader : spawnMob)(world, kind, at);
        return ok(`Spawned ${kind.name} (${key}).`, { key });
      }),
  }),
  command("effect", OPERATIONS.effect, {
    help: 'Give a player a status effect, for ever if no time is given; "clear" ends them all',
    lines: ["/effect <player> <name> [seconds] [amplifier]"],
    permission: "admin.effect",
    bundled: true,
    work: ({ player: target, name, seconds = Number.POSITIVE_INFINITY, amplifier }) =>
      onOnlinePlayer(target, (world, player) => {
        if (name === "clear") clearEffects(world, player);
        else applyEffect(world, player, { name, seconds, amplifier });
        return ok(`${player.owner.name} has: ${[...player.effects.keys()].join(", ") || "no effects"}.`);
      }),
  }),
  command("gameMode", OPERATIONS.gameMode, {
    help: "Make a player an unseen spectator, or bring them back",
    lines: ["/gamemode <player> <mode>"],
    permission: "admin.gamemode",
    bundled: true,
    work: ({ player: name, mode }) =>
      onOnlinePlayer(name, (world, player) => {
        if (player.spectating) forgiveFall(world, player);
        player.spectating = mode === "spectator";
        if (player.spectating) sendAllHome(world.pets, player.owner, "spectating");
        return ok(`${player.owner.name} is in ${mode} mode.`);
      }),
  }),
];
