// Gives each open copy and instance exactly one room, however clients ask for it.

import { matchMaker } from "@colyseus/core";
import { ROOM_NAME } from "../../shared/protocol/connection.ts";
import { isInstance } from "../../shared/protocol/copies.ts";
import { JoinError } from "../errors.ts";
import { refusingTo } from "../hosting/join-refusal.ts";
import type { WorldHost } from "../hosting/world-host.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import type { Encoding } from "../replication/encodings.ts";
import { destinationOf, joinerOf } from "./admission.ts";
import { Seats } from "./seats.ts";
import type { Tokens } from "./tokens.ts";
import { locateWorld } from "./world-locator.ts";
import { WorldRoom } from "./world-room.ts";

export type Rooms = WeakMap<WorldHost, WorldRoom>;

export function defineWorldRoom(registry: WorldRegistry, tokens: Tokens, encoding: Encoding = "direct"): Rooms {
  const rooms: Rooms = new WeakMap();

  /** All of a process's rooms share one thread. Without `world`, any of them counts. */
  const isOverloaded = (world?: string) =>
    [...registry.hosts.values()].some(
      (host) => rooms.get(host)?.isOverloaded && host.pets.id === (world ?? host.pets.id),
    );
  registry.isOverloaded = isOverloaded;

  class RegistryRoom extends WorldRoom {
    protected readonly registry = registry;
    protected readonly encoding = encoding;

    /** Runs before matchmaking. Opening the world here means that matchmaking always finds its room. */
    static override onAuth(token: string, options: unknown): Promise<{ playerId: string }> {
      const joiner = joinerOf(registry, options);
      return refusingTo(
        joiner,
        async () => {
          // Matchmaking reads the world from this very object, so nothing else can stand for an empty one.
          if (typeof options !== "object" || options === null) {
            throw new JoinError("invalid_request", "Send the options as a JSON object, such as {}.");
          }
          // Clients rejoin the moment that a stop disconnects them, and by then the store is closing too.
          registry.refuseIfClosing();
          const playerId = await tokens.signIn(token, registry.content.config.allowGuests);
          const destination = destinationOf(options);
          // None of ours is nested. Colyseus copies them recursively, and takes an overflowing stack for a full room.
          for (const [name, value] of Object.entries(options))
            if (typeof value === "object") Reflect.deleteProperty(options, name);
          Object.assign(options, await locateWorld(registry, rooms, destination, playerId, joiner));
          return { playerId };
        },
        registry.deps.log,
      );
    }

    protected claimHost(options: unknown): WorldHost {
      const host = [...registry.hosts.values()].find(({ lease }) => lease.epoch === Object(options).epoch);
      if (!host || rooms.has(host)) throw new JoinError("unavailable", "A world has one room: use joinOrCreate.");
      rooms.set(host, this);
      return host;
    }

    /** Sending players on to another copy in this process would not lighten the one that is overloaded. */
    protected seatsFor(host: WorldHost): Seats {
      return new Seats(registry, host, () => (isInstance(host.name) ? this.isOverloaded : isOverloaded(host.pets.id)));
    }
  }

  matchMaker.defineRoomType(ROOM_NAME, RegistryRoom).filterBy(["world", "epoch"]);
  return rooms;
}
