// What players do in the host game.
import { listSlots } from "../../../shared/protocol/details.ts";
import { isRefusal, ok, refuse } from "../../../shared/protocol/results.ts";
import { lookUp } from "../../content/names.ts";
import { nameOf, suggestion, t } from "../../content/text.ts";
import { hold, moveItem } from "../../pets/bag/bag.ts";
import { useItem } from "../../pets/bag/use.ts";
import { playerCommands } from "../../pets/requests/player-command.ts";
import { attackMob } from "../attack.ts";
import { attempt, unopposed } from "../attempts.ts";
import { placeBlock, swingDoor } from "../blocks.ts";
import { openChest, putInChest, takeFromChest } from "../chests.ts";
import { craft } from "../crafting.ts";
import { dropFromSlot } from "../drops.ts";
import { startMining } from "../mining.ts";
import { buy, showOffers } from "../traders.ts";
import { announce } from "../world.ts";

export const WORLD_COMMANDS = playerCommands("game", {
  say: {
    lines: ["/say <text...>"],
    run(game, { player }, { text }) {
      const { cancelled } = attempt(game, "chatting", player, text);
      if (cancelled.event || cancelled.message) return ok(t(game, "done.unheard"));
      announce(game, player, { type: "chat", from: player.key, name: player.name, text });
      return ok(text);
    },
  },
  travel: {
    lines: ["/world <world>"],
    run(game, { player }, { world }) {
      const { worlds } = game.content;
      const to = lookUp(worlds, world);
      if (!to)
        return refuse(
          "unknown_world",
          t(game, "refused.noWorld", { name: world }) + suggestion(game, world, worlds.keys()),
        );
      if (to.id === game.id)
        return refuse("invalid_request", t(game, "refused.sameWorld", { world: nameOf(game, "world", to.id) }));
      player.outbox.push({ type: "travel", world: to.id });
      return ok(t(game, "done.travel", { world: nameOf(game, "world", to.id) }), { world: to.id });
    },
  },
  use: {
    lines: ["/use <slot>"],
    physical: true,
    run(game, owner, { slot }) {
      const stack = owner.player.slots[slot];
      const { cancelled, answered } = stack ? attempt(game, "using", owner.player, stack) : unopposed();
      const outcome = cancelled.event ? undefined : useItem(game, owner, slot);
      const hasNoUse = !outcome || (answered && isRefusal(outcome) && outcome.code === "not_usable");
      return hasNoUse ? ok(t(game, "done.noticed"), { action: "scripted" } as const) : outcome;
    },
  },
  hold: {
    lines: ["/hold <slot>"],
    run(game, { player }, { slot }) {
      hold(player, slot);
      return ok(t(game, "done.holding", { slot }));
    },
  },
  drop: {
    lines: ["/drop <slot> [quantity]"],
    physical: true,
    run: (game, { player }, { slot, quantity }) => dropFromSlot(game, player, slot, quantity),
  },
  moveItem: {
    lines: ["/move <from> <to>"],
    run: (game, { player }, { from, to }) => moveItem(game, player, from, to),
  },
  inventory: {
    lines: ["/inventory"],
    query: true,
    run(game, { player }) {
      const slots = listSlots(player.slots);
      const lines = slots.map(({ slot, quantity, itemId, petId }) =>
        `${slot}: ${quantity} ${itemId} ${petId ?? ""}`.trim(),
      );
      return ok(lines.join("\n") || t(game, "listing.emptyInventory"), { slots });
    },
  },
  craft: {
    lines: ["/craft <recipe> [times]"],
    physical: true,
    run: (game, { player }, { recipe, times }) => craft(game, player, recipe, times),
  },
  attack: {
    lines: ["/attack <mob>"],
    physical: true,
    run: (game, { player }, { mob }) => attackMob(game, player, mob),
  },
  mine: {
    lines: ["/mine <x> <y> <z>"],
    physical: true,
    run: (game, { player }, at) => startMining(game, player, at),
  },
  stop: {
    lines: ["/stop"],
    run(game, owner) {
      owner.player.mining = undefined;
      owner.charging = undefined;
      return ok(t(game, "done.stopped"));
    },
  },
  place: {
    lines: ["/place <slot> <x> <y> <z>"],
    physical: true,
    run: (game, { player }, { slot, ...at }) => placeBlock(game, player, slot, at),
  },
  door: {
    lines: ["/door <x> <y> <z>"],
    physical: true,
    run: (game, { player }, at) => swingDoor(game, player, at),
  },
  openChest: {
    lines: ["/chest open <x> <y> <z>"],
    physical: true,
    run: (game, { player }, at) => openChest(game, player, at),
  },
  putInChest: {
    lines: ["/chest put <x> <y> <z> <slot> [quantity]"],
    physical: true,
    run: (game, { player }, move) => putInChest(game, player, move),
  },
  takeFromChest: {
    lines: ["/chest take <x> <y> <z> <slot> [quantity]"],
    physical: true,
    run: (game, { player }, move) => takeFromChest(game, player, move),
  },
  offers: {
    lines: ["/trader offers <trader>"],
    physical: true,
    run: (game, { player }, { trader }) => showOffers(game, player, trader),
  },
  buy: {
    lines: ["/trader buy <trader> <item>"],
    physical: true,
    run: (game, { player }, { trader, item }) => buy(game, player, trader, item),
  },
});
