import type { Client } from "@colyseus/core";
import { cutOff } from "../colyseus-internals/sockets.ts";
import { RateLimit } from "../hosting/rate-limit.ts";

/** The WebSocket's own pings and pongs never reach the room, so Colyseus's limit on frames does not count them. */
export function limitPings(client: Client, perSecond: number): void {
  const limit = new RateLimit(perSecond, perSecond);
  for (const frame of ["ping", "pong"]) client.ref.on(frame, () => limit.allows(performance.now()) || cutOff(client));
}
