import type { TickPhase } from "../../shared/protocol/status.ts";
import { runScripts, startScripts } from "./actions/steps.ts";
import type { Game } from "./game.ts";
import { applyCommits, runJobs } from "./jobs.ts";
import { refreshBuffs } from "./pets/buffs.ts";
import { petsStrike } from "./pets/combat.ts";
import { recallCompanions } from "./pets/companions.ts";
import { chargeEggs } from "./pets/eggs.ts";
import { trackAllPetItems } from "./pets/holding.ts";
import { chooseIntents, movePets } from "./pets/intent.ts";
import { deliverAllMail } from "./pets/mail.ts";
import { petsPickUp } from "./pets/pickup.ts";
import { healPets } from "./pets/recovery.ts";
import { reviewTrades } from "./pets/trade-table.ts";
import { admitArrivals, releaseDepartures } from "./visits.ts";
import { checkAfk } from "./world/afk.ts";
import { landProjectiles } from "./world/attack.ts";
import { regrowOres } from "./world/blocks.ts";
import { despawnDrops, playersPickUp } from "./world/drops.ts";
import { noticeAllEquipment } from "./world/equipment.ts";
import { continueMining } from "./world/mining.ts";
import { updateMobEffects } from "./world/mob-effects.ts";
import { mobsStrike, moveMobs } from "./world/mobs.ts";
import { movePlayers } from "./world/player-movement.ts";
import { spawnMobs } from "./world/spawns.ts";
import { tradersComeAndGo } from "./world/traders.ts";
import { updateVitals } from "./world/vitals.ts";
import { SEARCHES_PER_TICK } from "./world/walking.ts";

/** Told of each phase as it ends, so that it can be timed from outside. */
export type Lap = (phase: TickPhase) => void;

/** One twentieth of a second. Nothing in it waits, reads a clock, or draws from anything but the game's own seed. */
export function tick(game: Game, now: number, lap?: Lap): void {
  game.tick++;
  game.now = now;
  game.searchesLeft = SEARCHES_PER_TICK;

  applyCommits(game);
  startScripts(game);
  runJobs(game);
  lap?.("requests");

  movePlayers(game);
  checkAfk(game);
  chooseIntents(game);
  movePets(game);
  moveMobs(game);
  lap?.("movement");

  petsStrike(game);
  mobsStrike(game);
  landProjectiles(game);
  continueMining(game);
  lap?.("combat");

  petsPickUp(game);
  playersPickUp(game);
  deliverAllMail(game);
  trackAllPetItems(game);
  lap?.("items");

  noticeAllEquipment(game);
  updateVitals(game);
  updateMobEffects(game);
  healPets(game);
  refreshBuffs(game);
  chargeEggs(game);
  recallCompanions(game);
  runScripts(game);

  reviewTrades(game);
  releaseDepartures(game);
  admitArrivals(game);

  spawnMobs(game);
  tradersComeAndGo(game);
  regrowOres(game);
  despawnDrops(game);
  lap?.("upkeep");
}
