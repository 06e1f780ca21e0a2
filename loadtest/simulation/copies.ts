// The way into a world's copies and instances in a simulated process: the server's own choice and seats, with no sockets.
import type { WorldHost } from "../../server/hosting/world-host.ts";
import type { WorldRegistry } from "../../server/hosting/world-registry.ts";
import { noSuchInstance } from "../../server/rooms/admission.ts";
import { chooseCopy } from "../../server/rooms/choose-copy.ts";
import { Seats } from "../../server/rooms/seats.ts";
import { type Destination, parseFullId } from "../../shared/protocol/copies.ts";

export interface Seat {
  host: WorldHost;
  /** Only the first call counts. */
  free(): void;
}

const SEATS = new WeakMap<WorldHost, Seats>();

export function takeSeat(registry: WorldRegistry, playerId: string, destination: Destination): Promise<Seat> {
  return chooseCopy(registry, playerId, destination, async (fullId) => {
    const { world, copy } = parseFullId(fullId);
    const settings = registry.content.worlds.get(world);
    const host = settings && copy ? await registry.world(settings, copy) : registry.hosts.get(fullId);
    if (!host) throw noSuchInstance();
    const seats = SEATS.get(host) ?? new Seats(registry, host, () => false);
    SEATS.set(host, seats);
    seats.take(playerId);
    let isTaken = true;
    const free = () => {
      if (isTaken) seats.free(playerId);
      isTaken = false;
    };
    return { host, free };
  });
}
