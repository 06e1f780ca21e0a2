import { matchMaker } from "@colyseus/core";
import { ROOM_NAME } from "../../shared/protocol/connection.ts";
import { TICK_MS } from "../../shared/rules/time.ts";
import type { WorldHost } from "../hosting/world-host.ts";
import { OFFLINE_WORLD } from "../hosting/world-registry.ts";
import { worldOf } from "../survival/pet-host.ts";
import type { World } from "../survival/world.ts";

/** A world is stepped by its room. The offline world has none, and gets a plain timer. */
export async function runWorld(host: WorldHost): Promise<void> {
  if (host.pets.id !== OFFLINE_WORLD) {
    // `createRoom` would choose a process for it, and this one has been chosen already.
    await matchMaker.handleCreateRoom(ROOM_NAME, { world: host.pets.id, epoch: host.pets.epoch });
    return;
  }
  const { announcements } = worldOf(host.pets) as World;
  const timer = setInterval(() => {
    host.step();
    announcements.length = 0;
  }, TICK_MS);
  host.events.on("stopped", () => clearInterval(timer));
}
