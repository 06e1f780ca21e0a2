// The checks that a join must pass before it gets a seat.

import { z } from "zod";
import { parsePayload } from "../../shared/protocol/absent.ts";
import { nearestLanguage } from "../../shared/protocol/languages.ts";
import type { WorldSettings } from "../content/content.ts";
import { lookUp } from "../content/names.ts";
import { nameOf, type Reader, suggestion, t } from "../content/text.ts";
import { JoinError } from "../errors.ts";
import { PlayerJoinError } from "../hosting/join-refusal.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import type { World } from "../survival/world.ts";

const JOIN_OPTIONS = z.object({ world: z.string().max(100).optional() });

export function joinerOf({ content }: WorldRegistry, options: unknown): Reader {
  return { content, language: nearestLanguage(Object(options).language) };
}

export function requestedWorld({ content }: WorldRegistry, options: unknown): WorldSettings {
  const parsed = parsePayload(JOIN_OPTIONS, options);
  if (!parsed.success) throw new JoinError("unknown_world", 'Name the world as text, such as { world: "sandbox" }.');
  if (content.worlds.size === 0)
    throw new PlayerJoinError("unknown_world", (reader) => t(reader, "admission.noWorlds"));
  const { world = content.config.defaultWorld } = parsed.data;
  const settings = lookUp(content.worlds, world);
  if (settings) return settings;
  throw new PlayerJoinError(
    "unknown_world",
    (reader) => t(reader, "refused.noWorld", { name: world }) + suggestion(reader, world, content.worlds.keys()),
  );
}

/** `present` holds the ids of those in the world or on their way in. One of them may always join again. */
export function checkRoomFor({ settings }: World, present: ReadonlySet<string>, playerId: string): void {
  if (present.size < settings.maxPlayers || present.has(playerId)) return;
  throw new PlayerJoinError("world_full", (reader) =>
    t(reader, "admission.full", {
      world: nameOf(reader, "world", settings.id),
      present: present.size,
      limit: settings.maxPlayers,
    }),
  );
}
