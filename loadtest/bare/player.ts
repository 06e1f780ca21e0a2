// A bot of the bare room. It sends as many inputs and requests as an owner does, and reads nothing.
import { NO_INPUT } from "../../shared/rules/movement.ts";
import { TICK_SECONDS } from "../../shared/rules/time.ts";
import type { Player } from "../bots/bot.ts";
import { Link } from "../bots/link.ts";
import type { Plan, Tally } from "../bots/tally.ts";
import type { Frames } from "./frames.ts";

export async function enterBareRoom(plan: Plan, frames: Frames, running: Tally): Promise<Player> {
  const link = new Link((await Link.reserve(plan, "")).address, running);
  link.pairsInputs = !plan.checkout?.isFirstRelease;
  return {
    step(now) {
      link.sendInput({ ...NO_INPUT, moveX: Math.sin(now), moveZ: Math.cos(now), yaw: now % Math.PI }, now);
      if (Math.random() < frames.requestsPerSecond * TICK_SECONDS) void link.request("attack", { mob: "m1000" });
    },
    addTo() {},
    leave: () => link.leave(),
  };
}
