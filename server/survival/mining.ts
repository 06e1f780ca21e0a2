import { ok, type Result, refuse } from "../../shared/protocol/results.ts";
import { tickAfter } from "../../shared/rules/clock.ts";
import { BLOCKS } from "../../shared/rules/landscape.ts";
import { centerOf, isInReach } from "../../shared/rules/reach.ts";
import type { Position } from "../../shared/rules/space.ts";
import type { BlockChange } from "../../shared/rules/terrain.ts";
import { TICK_SECONDS } from "../../shared/rules/time.ts";
import type { Item } from "../content/content.ts";
import { nameOf, t } from "../content/text.ts";
import { markActive } from "../pets/afk.ts";
import { itemIn } from "../pets/bag/bag.ts";
import { attempt } from "./attempts.ts";
import { blockAt, blockKey, changeAt, reachRefusal, setBlock } from "./blocks.ts";
import { spillChest } from "./chests.ts";
import { earnedBy, groundFullRefusal, spawnDrop } from "./drops.ts";
import { strengthOf } from "./effects.ts";
import { isPresent, type Player } from "./entities.ts";
import { boostLoot, rollLoot } from "./loot.ts";
import { gainExperience } from "./players.ts";
import { protectionRefusal } from "./spawn-point.ts";
import type { World } from "./world.ts";

/** Each level of Mining Fatigue leaves this share of a player's speed. */
const FATIGUED_SHARE = 0.3;

export function startMining(world: World, player: Player, { x, y, z }: Position): Result<{ seconds: number }> {
  const at = { x, y, z };
  const tooFar = reachRefusal(world, player, at);
  if (tooFar) return tooFar;
  const block = blockAt(world, at);
  const item = itemOfBlock(world, block);
  if (!item?.block) return refuse("not_usable", t(player.owner, "refused.notMinable", { block }));
  const protection = protectionRefusal(world, player, at);
  if (protection) return protection;
  const groundFull = world.chests.get(blockKey(at))?.slots.some(Boolean) && groundFullRefusal(world, player);
  if (groundFull) return groundFull;
  const rate = miningRate(player);
  player.mining = { x, y, z, block, secondsLeft: item.block.seconds - player.miningCarry * TICK_SECONDS * rate };
  return ok(t(player.owner, "done.mining", { item: nameOf(player.owner, "item", item.id) }), {
    seconds: item.block.seconds / rate,
  });
}

/** Mining ends by itself if the player leaves, or if someone else breaks the block first. */
export function continueMining(world: World): void {
  for (const player of world.players) {
    const { mining } = player;
    if (!mining) continue;
    if (
      !isPresent(player) ||
      !player.owner.connected ||
      !isInReach(player, mining) ||
      blockAt(world, mining) !== mining.block
    ) {
      player.mining = undefined;
      continue;
    }
    const work = TICK_SECONDS * miningRate(player);
    mining.secondsLeft -= work;
    if (mining.secondsLeft > 1e-9) continue;
    player.miningCarry = mining.secondsLeft < 0 ? Math.min(1, -mining.secondsLeft / work) : 0;
    player.mining = undefined;
    breakBlock(world, player, mining);
  }
}

function miningRate(player: Player): number {
  const tool = itemIn(player.owner, player.owner.bag.held)?.miningPower ?? 1;
  return tool * (1 + player.attributes.miningSpeed) * FATIGUED_SHARE ** strengthOf(player, "mining_fatigue");
}

function itemOfBlock(world: World, block: string): Item | undefined {
  return world.content.items.get(block === BLOCKS.openDoor ? BLOCKS.door : block);
}

function breakBlock(world: World, player: Player, { x, y, z, block }: BlockChange): void {
  const at = { x, y, z };
  const item = itemOfBlock(world, block);
  if (!item?.block) return;
  const { drops = item.id, ore, regrowSeconds, experience, lootTable } = item.block;
  const natural = !changeAt(world, at)?.placed && block !== BLOCKS.chest;
  markActive(world.pets, player.owner);
  const { cancelled } = attempt(world, "breaking", player, { x, y, z, block: item.id }, natural);
  if (cancelled.event) return;
  const contents = block === BLOCKS.chest ? spillChest(world, at) : [];
  const regrowth = natural && regrowSeconds ? { regrowsAtTick: tickAfter(world, regrowSeconds) } : {};
  setBlock(world, at, BLOCKS.air, { placed: false, ...regrowth }, player);

  const own = natural
    ? boostLoot(world, player, [
        { itemId: drops, quantity: 1 + (ore ? fortuneRoll(world, player) : 0) },
        ...rollLoot(world, lootTable),
      ])
    : [{ itemId: item.id, quantity: 1 }];
  // What a chest held is no drop of the block's, and may be a pet.
  const stacks = cancelled.drops ? contents : [...own, ...contents];
  for (const stack of stacks)
    spawnDrop(world, stack, centerOf(at), {
      handled: !natural,
      droppedBy: player.owner.id,
      ...earnedBy(world, player.owner),
    });
  if (natural) gainExperience(player, experience);
  player.owner.outbox.push({ type: "mined", x, y, z, block });
  world.events.emit("blockBroken", player, block, natural);
}

/** Each whole 100% is one more for certain, and the rest is the chance of another. */
function fortuneRoll(world: World, { attributes: { fortune } }: Player): number {
  return Math.floor(fortune) + (world.random() < fortune % 1 ? 1 : 0);
}
