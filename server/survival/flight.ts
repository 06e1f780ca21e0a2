// Flight is paid for in the rider's stamina. The shared rule counts it in steps, so a client knows when it will end.
import { isGrounded } from "../../shared/rules/movement.ts";
import { TICK_SECONDS } from "../../shared/rules/time.ts";
import { isAlive, type Player } from "./entities.ts";
import type { World } from "./world.ts";

/** What the state's field holds. */
const MAX_STEPS = 0xffff;
/** So that rounding in the stamina that is left never costs a step that the client has counted on. */
const SLACK_STEPS = 1e-6;

/** One who has never ridden a flier is left without these fields, which are then not sent. */
export function setFlight(player: Player): void {
  const flight = isAlive(player) ? player.ride?.flight : undefined;
  if (!flight && player.climbSpeed === undefined) return;
  const steps = flight ? player.stamina / (flight.staminaPerSecond * TICK_SECONDS) : 0;
  player.flightSteps = Math.min(MAX_STEPS, Math.floor(steps + SLACK_STEPS));
  player.climbSpeed = Math.fround(flight?.climbSpeed ?? 0);
  player.ceiling = flight?.ceiling ?? 0;
}

/** After each step. Only the ground gives rest, so dismounting in the air makes no flight longer. */
export function payForFlight({ terrain }: World, player: Player): void {
  const flight = player.ride?.flight;
  if (flight && player.gait === "fly") {
    player.stamina = Math.max(0, player.stamina - flight.staminaPerSecond * TICK_SECONDS);
  }
  player.awaitsLanding = (player.awaitsLanding || flight !== undefined) && !isGrounded(terrain, player);
}
