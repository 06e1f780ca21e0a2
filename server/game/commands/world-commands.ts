// What players do in the host game.

import { listSlots } from "../../../shared/protocol/details.ts";
import { isRefusal, ok, refuse } from "../../../shared/protocol/results.ts";
import { didYouMean, lookUp } from "../../content/names.ts";
import { useItem } from "../pets/use.ts";
import { attackMob } from "../world/attack.ts";
import { attempt, unopposed } from "../world/attempts.ts";
import { placeBlock, swingDoor } from "../world/blocks.ts";
import { openChest, putInChest, takeFromChest } from "../world/chests.ts";
import { craft } from "../world/crafting.ts";
import { dropFromSlot } from "../world/drops.ts";
import { hold, moveItem } from "../world/inventory.ts";
import { startMining } from "../world/mining.ts";
import { buy, showOffers } from "../world/traders.ts";
import { announce } from "../world/world.ts";
import { playerCommands } from "./player-command.ts";

export const WORLD_COMMANDS = playerCommands("game", {
  say: {
    help: "Say something to those nearby",
    lines: ["/say <text...>"],
    run(game, { player }, { text }) {
      const { cancelled } = attempt(game, "chatting", player, text);
      if (cancelled.event || cancelled.message) return ok("Only your pet heard that.");
      announce(game, player, { type: "chat", from: player.key, name: player.name, text });
      return ok(text);
    },
  },
  travel: {
    help: "Go to another world",
    lines: ["/world <world>"],
    run({ content: { worlds }, id }, { player }, { world }) {
      const to = lookUp(worlds, world);
      if (!to) return refuse("unknown_world", `There is no world "${world}".${didYouMean(world, worlds.keys())}`);
      if (to.id === id) return refuse("invalid_request", `You are in ${to.name} already.`);
      player.outbox.push({ type: "travel", world: to.id });
      return ok(`Off to ${to.name}.`, { world: to.id });
    },
  },
  use: {
    help: "Use an item: hatch it, summon or dismiss its pet, eat it or wear it",
    lines: ["/use <slot>"],
    physical: true,
    run(game, owner, { slot }) {
      const stack = owner.player.slots[slot];
      const { cancelled, answered } = stack ? attempt(game, "using", owner.player, stack) : unopposed();
      const outcome = cancelled.event ? undefined : useItem(game, owner, slot);
      const hasNoUse = !outcome || (answered && isRefusal(outcome) && outcome.code === "not_usable");
      return hasNoUse ? ok("Your pet took notice.", { action: "scripted" } as const) : outcome;
    },
  },
  hold: {
    help: "Take a hotbar slot in hand",
    lines: ["/hold <slot>"],
    run(_game, { player }, { slot }) {
      hold(player, slot);
      return ok(`Holding slot ${slot}.`);
    },
  },
  drop: {
    help: "Drop a stack, or part of it",
    lines: ["/drop <slot> [quantity]"],
    physical: true,
    run: (game, { player }, { slot, quantity }) => dropFromSlot(game, player, slot, quantity),
  },
  moveItem: {
    help: "Move a stack to another slot",
    lines: ["/move <from> <to>"],
    run: (game, { player }, { from, to }) => moveItem(game, player, from, to),
  },
  inventory: {
    help: "List what you carry",
    lines: ["/inventory"],
    query: true,
    run(_game, { player }) {
      const slots = listSlots(player.slots);
      const lines = slots.map(({ slot, quantity, itemId, petId }) =>
        `${slot}: ${quantity} ${itemId} ${petId ?? ""}`.trim(),
      );
      return ok(lines.join("\n") || "You carry nothing.", { slots });
    },
  },
  craft: {
    help: "Craft from what you carry",
    lines: ["/craft <recipe> [times]"],
    physical: true,
    run: (game, { player }, { recipe, times }) => craft(game, player, recipe, times),
  },
  attack: {
    help: "Attack a mob with what you hold",
    lines: ["/attack <mob>"],
    physical: true,
    run: (game, { player }, { mob }) => attackMob(game, player, mob),
  },
  mine: {
    help: "Start breaking a block",
    lines: ["/mine <x> <y> <z>"],
    physical: true,
    run: (game, { player }, at) => startMining(game, player, at),
  },
  stop: {
    help: "Stop mining, or charging an egg",
    lines: ["/stop"],
    run(_game, owner) {
      owner.player.mining = undefined;
      owner.charging = undefined;
      return ok("Stopped.");
    },
  },
  place: {
    help: "Place a block",
    lines: ["/place <slot> <x> <y> <z>"],
    physical: true,
    run: (game, { player }, { slot, ...at }) => placeBlock(game, player, slot, at),
  },
  door: {
    help: "Open or shut a door",
    lines: ["/door <x> <y> <z>"],
    physical: true,
    run: (game, { player }, at) => swingDoor(game, player, at),
  },
  openChest: {
    help: "Look into a chest",
    lines: ["/chest open <x> <y> <z>"],
    physical: true,
    run: (game, { player }, at) => openChest(game, player, at),
  },
  putInChest: {
    help: "Put a stack from your inventory into a chest",
    lines: ["/chest put <x> <y> <z> <slot> [quantity]"],
    physical: true,
    run: (game, { player }, move) => putInChest(game, player, move),
  },
  takeFromChest: {
    help: "Take a stack from a chest",
    lines: ["/chest take <x> <y> <z> <slot> [quantity]"],
    physical: true,
    run: (game, { player }, move) => takeFromChest(game, player, move),
  },
  offers: {
    help: "See what a trader sells",
    lines: ["/trader offers <trader>"],
    physical: true,
    run: (game, { player }, { trader }) => showOffers(game, player, trader),
  },
  buy: {
    help: "Buy one item from a trader",
    lines: ["/trader buy <trader> <item>"],
    physical: true,
    run: (game, { player }, { trader, item }) => buy(game, player, trader, item),
  },
});
