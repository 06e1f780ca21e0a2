import { isInstance } from "../../../shared/protocol/copies.ts";
import { ok, refuse } from "../../../shared/protocol/results.ts";
import { lookUp } from "../../content/names.ts";
import { nameOf, suggestion, t } from "../../content/text.ts";
import type { Owner } from "../../pets/owner.ts";
import type { PetSystem } from "../../pets/system.ts";
import { attackMob } from "../attack.ts";
import { attempt } from "../attempts.ts";
import { placeBlock, swingDoor } from "../blocks.ts";
import { openChest, putInChest, takeFromChest } from "../chests.ts";
import { craft } from "../crafting.ts";
import { dropFromSlot } from "../drops.ts";
import { interact, touchBlock } from "../interact.ts";
import { startMining } from "../mining.ts";
import { worldOf } from "../pet-host.ts";
import { buy, showOffers } from "../traders.ts";
import { costOfAnnouncing } from "../witnesses.ts";
import { announce } from "../world.ts";
import { survivalCommands } from "./survival-command.ts";

function costOfBeingHeard({ avatar }: Owner, _payload: unknown, system: PetSystem): number {
  const world = worldOf(system);
  return world ? costOfAnnouncing(world, avatar) : 0;
}

export const WORLD_COMMANDS = survivalCommands({
  say: {
    lines: ["/say <text...>"],
    extraCost: costOfBeingHeard,
    run(world, player, { text }) {
      const { cancelled } = attempt(world, "chatting", player, text);
      if (cancelled.event || cancelled.message) return ok(t(player.owner, "done.unheard"));
      announce(world, player, { type: "chat", from: player.key, name: player.owner.name, text });
      return ok(text);
    },
  },
  travel: {
    lines: ["/world <world>"],
    run(world, player, { world: name }) {
      const { worlds } = world.content;
      const to = lookUp(worlds, name);
      if (!to)
        return refuse(
          "unknown_world",
          t(player.owner, "refused.noWorld", { name }) + suggestion(player.owner, name, worlds.keys()),
        );
      if (to.id === world.id && !isInstance(world.fullId))
        return refuse(
          "invalid_request",
          t(player.owner, "refused.sameWorld", { world: nameOf(player.owner, "world", to.id) }),
        );
      player.owner.outbox.push({ type: "travel", world: to.id });
      return ok(t(player.owner, "done.travel", { world: nameOf(player.owner, "world", to.id) }), { world: to.id });
    },
  },
  drop: {
    lines: ["/drop <slot> [quantity]"],
    physical: true,
    run: (world, player, { slot, quantity }) => dropFromSlot(world, player, slot, quantity),
  },
  craft: {
    lines: ["/craft <recipe> [times]"],
    physical: true,
    run: (world, player, { recipe, times }) => craft(world, player, recipe, times),
  },
  attack: {
    lines: ["/attack <mob>"],
    physical: true,
    run: (world, player, { mob }) => attackMob(world, player, mob),
  },
  mine: {
    lines: ["/mine <x> <y> <z>"],
    physical: true,
    run: (world, player, at) => startMining(world, player, at),
  },
  place: {
    lines: ["/place <slot> <x> <y> <z>"],
    physical: true,
    run: (world, player, { slot, ...at }) => placeBlock(world, player, slot, at),
  },
  door: {
    lines: ["/door <x> <y> <z>"],
    extraCost: costOfBeingHeard,
    changesWorld: true,
    physical: true,
    run: (world, player, at) => swingDoor(world, player, at),
  },
  touch: {
    lines: ["/touch <x> <y> <z>"],
    physical: true,
    run: (world, player, at) => touchBlock(world, player, at),
  },
  interact: {
    lines: ["/interact <target>"],
    physical: true,
    run: (world, player, { target }) =>
      interact(world, player, world.mobs.get(target) ?? world.players.get(target) ?? world.pets.bodies.get(target)),
  },
  openChest: {
    lines: ["/chest open <x> <y> <z>"],
    physical: true,
    run: (world, player, at) => openChest(world, player, at),
  },
  putInChest: {
    lines: ["/chest put <x> <y> <z> <slot> [quantity]"],
    physical: true,
    run: (world, player, move) => putInChest(world, player, move),
  },
  takeFromChest: {
    lines: ["/chest take <x> <y> <z> <slot> [quantity]"],
    physical: true,
    run: (world, player, move) => takeFromChest(world, player, move),
  },
  offers: {
    lines: ["/trader offers <trader>"],
    physical: true,
    run: (world, player, { trader }) => showOffers(world, player, trader),
  },
  buy: {
    lines: ["/trader buy <trader> <item>"],
    physical: true,
    run: (world, player, { trader, item }) => buy(world, player, trader, item),
  },
});
