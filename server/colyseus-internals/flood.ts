// A room limits the frames that it is handed. This limits a socket's: Colyseus answers every frame of one that names no
// room, goes on reading one that it has refused, and never counts pings.
import type { EventEmitter } from "node:events";
import { RateLimit } from "../hosting/rate-limit.ts";

/** Above a room's own limit, which gives a reason. That counts by the second, so twice as many can come together. */
const FRAMES = { perSecond: 600, burst: 1100 };

/** Calls `flooded` once. */
export function watchForFlood(socket: EventEmitter, flooded: () => void): void {
  const limit = new RateLimit(FRAMES.perSecond, FRAMES.burst);
  const kinds = ["message", "ping", "pong"];
  const count = () => {
    if (limit.allows(performance.now())) return;
    for (const kind of kinds) socket.off(kind, count);
    flooded();
  };
  for (const kind of kinds) socket.on(kind, count);
}
