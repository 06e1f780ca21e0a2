import type { TickPhase } from "../../shared/protocol/status.ts";
import { SEARCHES_PER_TICK } from "../navigation/walking.ts";
import { checkAfk } from "../pets/afk.ts";
import { admitArrivals, releaseDepartures } from "../pets/arrivals.ts";
import { petsStrike } from "../pets/behaviour/combat.ts";
import { recallCompanions } from "../pets/behaviour/companions.ts";
import { chooseIntents, movePets } from "../pets/behaviour/intent.ts";
import { petsPickUp } from "../pets/behaviour/pickup.ts";
import { healPets } from "../pets/behaviour/recovery.ts";
import { refreshBuffs } from "../pets/growth/buffs.ts";
import { chargeEggs } from "../pets/ownership/eggs.ts";
import { trackAllPetItems } from "../pets/ownership/holding.ts";
import { deliverAllMail } from "../pets/ownership/mail.ts";
import { applyCommits, runJobs } from "../pets/requests/jobs.ts";
import { runScripts, startScripts } from "../pets/scripts/steps.ts";
import type { Game } from "../pets/system.ts";
import { reviewTrades } from "../pets/trade/trade-table.ts";
import { landProjectiles } from "./attack.ts";
import { regrowOres } from "./blocks.ts";
import { despawnDrops, playersPickUp } from "./drops.ts";
import { noticeAllEquipment } from "./equipment.ts";
import { continueMining } from "./mining.ts";
import { updateMobEffects } from "./mob-effects.ts";
import { mobsStrike, moveMobs } from "./mobs.ts";
import { movePlayers } from "./player-movement.ts";
import { spawnMobs } from "./spawns.ts";
import { tradersComeAndGo } from "./traders.ts";
import { updateVitals } from "./vitals.ts";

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
