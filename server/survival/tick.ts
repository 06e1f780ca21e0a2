import { SEARCHES_PER_TICK } from "../navigation/walking.ts";
import {
  admitAndRelease,
  carePets,
  type Lap,
  movePets,
  petsPickUp,
  petsStrike,
  runRequests,
  settleBags,
} from "../pets/tick.ts";
import { landProjectiles } from "./attack.ts";
import { BLOCK_EDITS_PER_TICK, regrowOres } from "./blocks.ts";
import { despawnDrops, playersPickUp } from "./drops.ts";
import { noticeAllEquipment } from "./equipment.ts";
import { continueMining } from "./mining.ts";
import { updateMobEffects } from "./mob-effects.ts";
import { mobsStrike, moveMobs } from "./mobs.ts";
import { movePlayers } from "./player-movement.ts";
import { spawnMobs } from "./spawns.ts";
import { tradersComeAndGo } from "./traders.ts";
import { updateVitals } from "./vitals.ts";
import type { World } from "./world.ts";

/** One twentieth of a second. Nothing in it waits, reads a clock, or draws from anything but the world's own seed. */
export function tick(world: World, now: number, lap?: Lap): void {
  const { pets } = world;
  world.tick++;
  world.now = now;
  world.searchesLeft = SEARCHES_PER_TICK;
  world.blockEditsLeft = BLOCK_EDITS_PER_TICK;

  runRequests(pets, now);
  lap?.("requests");

  movePlayers(world);
  movePets(pets);
  moveMobs(world);
  lap?.("movement");

  petsStrike(pets);
  mobsStrike(world);
  landProjectiles(world);
  continueMining(world);
  lap?.("combat");

  petsPickUp(pets);
  playersPickUp(world);
  settleBags(pets);
  lap?.("items");

  noticeAllEquipment(world);
  updateVitals(world);
  updateMobEffects(world);
  carePets(pets);
  admitAndRelease(pets);

  spawnMobs(world);
  tradersComeAndGo(world);
  regrowOres(world);
  despawnDrops(world);
  lap?.("upkeep");
}
