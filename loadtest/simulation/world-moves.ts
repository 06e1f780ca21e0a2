// A random player crafts, builds, mines, uses chests, fights and shops. Another game's room refuses all of it.
import { isInstance } from "../../shared/protocol/copies.ts";
import { pick } from "../../shared/rules/random.ts";
import type { Position } from "../../shared/rules/space.ts";
import { plotsOf, veinsOf } from "./places.ts";
import type { Request } from "./requests.ts";
import { oneOf } from "./scene.ts";
import { BLOCKS, RECIPE, TRADER } from "./stage.ts";
import { isPet, type Move, some, type Turn, withSlot } from "./turn.ts";

const plot = ({ scene, game }: Turn): Position => oneOf(scene, plotsOf(game));

function craft({ scene, system }: Turn): Request {
  return {
    name: "craft",
    message: { recipe: RECIPE.makes },
    succeeded: () => scene.auditor.saw(system, { [RECIPE.from]: -RECIPE.needs, [RECIPE.makes]: 1 }),
  };
}

function place(turn: Turn): Request | undefined {
  const isBlock = ({ itemId }: { itemId: string }) => BLOCKS.includes(itemId);
  return withSlot(turn, isBlock, (slot) => ({ name: "place", message: { slot, ...plot(turn) } }));
}

function store(turn: Turn): Request | undefined {
  return withSlot(turn, turn.scene.random() < 0.5 ? isPet : () => true, (slot) => ({
    name: "putInChest",
    message: { slot, ...plot(turn), ...some(turn) },
  }));
}

function retrieve(turn: Turn): Request | undefined {
  const chest = pick(turn.scene.random, [...(turn.game?.chests.values() ?? [])]);
  if (!chest) return undefined;
  const { x, y, z, slots } = chest;
  const inUse = slots.flatMap((stack, index) => (stack ? index : []));
  return { name: "takeFromChest", message: { x, y, z, slot: pick(turn.scene.random, inUse) ?? 0, ...some(turn) } };
}

function attack({ game, owner }: Turn): Request | undefined {
  const mob = game?.mobs.nearest(owner.avatar, 5, () => true);
  return mob && { name: "attack", message: { mob: mob.key } };
}

function shop({ scene, system, game, owner, play }: Turn): Request | undefined {
  const trader = game?.mobs.nearest(owner.avatar, 5, ({ trade }) => trade !== undefined)?.key;
  const buy = (item: string): Request => ({
    name: "buy",
    message: { trader, item },
    succeeded: () => scene.auditor.saw(system, { [TRADER.currency]: -TRADER.price, [item]: 1 }),
  });
  if (!trader) return undefined;
  return {
    name: "offers",
    message: { trader },
    succeeded({ offers = [] }) {
      const offer = pick(scene.random, offers);
      if (offer) play(buy(offer.itemId));
    },
  };
}

/** So that an instance often ends with a pet's item in it. */
function dropPetInInstance(turn: Turn): Request | undefined {
  if (!isInstance(turn.game?.fullId ?? "")) return undefined;
  return withSlot(turn, isPet, (slot) => ({ name: "drop", message: { slot } }));
}

export const WORLD_MOVES: Move[] = [
  [12, dropPetInInstance],
  [2, craft],
  [3, place],
  [1, (turn) => ({ name: "mine", message: plot(turn) })],
  [3, ({ scene, game }) => ({ name: "mine", message: oneOf(scene, veinsOf(game)) })],
  [5, store],
  [5, retrieve],
  [3, attack],
  [3, shop],
];
