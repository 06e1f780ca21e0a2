// What operators do in the host game.
import { OPERATIONS } from "../../../shared/protocol/operations.ts";
import { isRefusal, ok, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { type Position, positionOf } from "../../../shared/rules/space.ts";
import type { Item, MobType } from "../../content/content.ts";
import { didYouMean, lookUp } from "../../content/names.ts";
import { addItems, hasRoom, inventoryFull } from "../../pets/bag/bag.ts";
import { sendAllHome } from "../../pets/behaviour/summon.ts";
import { type Command, command, type Order, type OwnerWork, whileOnline } from "../../pets/requests/command.ts";
import { durably } from "../../pets/requests/jobs.ts";
import type { Game } from "../../pets/system.ts";
import { spawnDrop } from "../drops.ts";
import { applyEffect, clearEffects } from "../effects.ts";
import { teleport } from "../players.ts";
import { spawnMob } from "../spawns.ts";
import { spawnTrader } from "../traders.ts";

function onOnlinePlayer(name: string, run: OwnerWork): Order {
  return { on: "player", name, run: whileOnline(run) };
}

export function selectItem({ content: { items } }: Game, id: string): Item | Refusal {
  return lookUp(items, id) ?? refuse("unknown_item", `There is no item "${id}".${didYouMean(id, items.keys())}`);
}

export function selectMob({ content: { mobs } }: Game, type: string): MobType | Refusal {
  return lookUp(mobs, type) ?? refuse("unknown_mob", `There is no mob type "${type}".${didYouMean(type, mobs.keys())}`);
}

export function borderRefusal({ terrain, settings }: Game, { x, y, z }: Position): Refusal | undefined {
  if (terrain.contains(x, 0, z) && y >= -15 && y <= 512) return undefined;
  const extent = `${terrain.settings.radius} blocks from the origin, and from y = -15 to 512`;
  return refuse("invalid_request", `That is outside ${settings.name}, which reaches ${extent}.`);
}

export const WORLD_ADMIN_COMMANDS: Command[] = [
  command("give", OPERATIONS.give, {
    help: "Give a player items; a pet item is blank",
    lines: ["/give <player> <item> [quantity]"],
    permission: "admin.give",
    order: ({ player: name, item: id, quantity }) => ({
      on: "player",
      name,
      run(game, { player }) {
        const item = selectItem(game, id);
        if (isRefusal(item)) return item;
        const stack = { itemId: item.id, quantity };
        if (!hasRoom(game, player, stack)) return inventoryFull(game, player);
        addItems(game, player, stack);
        return durably(ok(`Gave ${player.name} ${quantity} ${item.name}.`));
      },
    }),
  }),
  command("teleport", OPERATIONS.teleport, {
    help: "Move a player within their world",
    lines: ["/tp <player> <x> <y> <z>"],
    permission: "admin.teleport",
    order: ({ player: name, ...to }) =>
      onOnlinePlayer(name, (game, { player }) => {
        const outside = borderRefusal(game, to);
        if (outside) return outside;
        teleport(game, player, to);
        return ok(`${player.name} is at ${player.x} ${player.y} ${player.z}.`, positionOf(player));
      }),
  }),
  command("spawnDrop", OPERATIONS.spawnDrop, {
    help: "Put a natural drop on the ground",
    lines: ["/spawn drop <world> <item> <quantity> <x> <y> <z>"],
    permission: "admin.spawn",
    order: ({ world, item: id, quantity, ...at }) => ({
      on: "world",
      world,
      run(game) {
        const item = borderRefusal(game, at) ?? selectItem(game, id);
        if (isRefusal(item)) return item;
        const { key } = spawnDrop(game, { itemId: item.id, quantity }, at);
        return ok(`Dropped ${quantity} ${item.name} (${key}).`, { key });
      },
    }),
  }),
  command("spawnMob", OPERATIONS.spawnMob, {
    help: "Spawn a mob",
    lines: ["/spawn mob <world> <type> <x> <y> <z>"],
    permission: "admin.spawn",
    order: ({ world, type, ...at }) => ({
      on: "world",
      world,
      run(game) {
        const kind = borderRefusal(game, at) ?? selectMob(game, type);
        if (isRefusal(kind)) return kind;
        const { key } = (kind.trader ? spawnTrader : spawnMob)(game, kind, at);
        return ok(`Spawned a ${kind.name} (${key}).`, { key });
      },
    }),
  }),
  command("effect", OPERATIONS.effect, {
    help: 'Give a player a status effect, for ever if no time is given; "clear" ends them all',
    lines: ["/effect <player> <name> [seconds] [amplifier]"],
    permission: "admin.effect",
    order: ({ player: target, name, seconds = Number.POSITIVE_INFINITY, amplifier }) =>
      onOnlinePlayer(target, (game, { player }) => {
        if (name === "clear") clearEffects(game, player);
        else applyEffect(game, player, { name, seconds, amplifier });
        return ok(`${player.name} has: ${[...player.effects.keys()].join(", ") || "no effects"}.`);
      }),
  }),
  command("gameMode", OPERATIONS.gameMode, {
    help: "Make a player an unseen spectator, or bring them back",
    lines: ["/gamemode <player> <mode>"],
    permission: "admin.gamemode",
    order: ({ player: name, mode }) =>
      onOnlinePlayer(name, (game, owner) => {
        owner.player.spectating = mode === "spectator";
        if (owner.player.spectating) sendAllHome(game, owner, "spectating");
        return ok(`${owner.player.name} is in ${mode} mode.`);
      }),
  }),
];
