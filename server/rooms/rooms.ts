// Gives each open world exactly one room, however clients ask for it.

import { matchMaker } from "@colyseus/core";
import { ROOM_NAME } from "../../shared/protocol/connection.ts";
import { JoinError } from "../errors.ts";
import { refusingTo } from "../hosting/join-refusal.ts";
import type { WorldHost } from "../hosting/world-host.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import type { Encoding } from "../replication/encodings.ts";
import { joinerOf, requestedWorld } from "./admission.ts";
import type { Tokens } from "./tokens.ts";
import { locateWorld } from "./world-locator.ts";
import { WorldRoom } from "./world-room.ts";

export type Rooms = WeakMap<WorldHost, WorldRoom>;

export function defineWorldRoom(registry: WorldRegistry, tokens: Tokens, encoding: Encoding = "direct"): Rooms {
  const rooms: Rooms = new WeakMap();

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
          const playerId = await tokens.signIn(token, registry.content.config.allowGuests);
          const settings = requestedWorld(registry, options);
          const epoch = await locateWorld(registry, rooms, settings, playerId, joiner);
          Object.assign(options, { world: settings.id, epoch });
          return { playerId };
        },
        registry.deps.log,
      );
    }

    protected claimHost(options: unknown): WorldHost {
      const host = registry.hosts.get(requestedWorld(registry, options).id);
      if (!host || rooms.has(host)) throw new JoinError("unavailable", "A world has one room: use joinOrCreate.");
      rooms.set(host, this);
      return host;
    }
  }

  matchMaker.defineRoomType(ROOM_NAME, RegistryRoom).filterBy(["world", "epoch"]);
  return rooms;
}
