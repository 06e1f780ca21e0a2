// The checks that a join must pass before it gets a seat.
import { z } from "zod";
import { type Language, nearestLanguage } from "../../shared/protocol/languages.ts";
import type { WorldSettings } from "../content/content.ts";
import { didYouMean, lookUp } from "../content/names.ts";
import { JoinError } from "../errors.ts";
import type { Game } from "../game/game.ts";
import type { Realm } from "../hosting/realm.ts";

const JOIN_OPTIONS = z.object({ world: z.string().max(100).optional() });

export function requestedLanguage(options: unknown): Language {
  return nearestLanguage(Object(options).language);
}

export function requestedWorld({ content }: Realm, options: unknown): WorldSettings {
  const parsed = JOIN_OPTIONS.safeParse(options);
  if (!parsed.success) throw new JoinError("unknown_world", 'Name the world as text, such as { world: "sandbox" }.');
  const { world = content.config.defaultWorld } = parsed.data;
  const settings = lookUp(content.worlds, world);
  if (settings) return settings;
  throw new JoinError("unknown_world", `There is no world "${world}".${didYouMean(world, content.worlds.keys())}`);
}

/** `present` holds the ids of those in the world or on their way in. One of them may always join again. */
export function checkRoomFor({ settings }: Game, present: ReadonlySet<string>, playerId: string): void {
  if (present.size < settings.maxPlayers || present.has(playerId)) return;
  throw new JoinError("world_full", `${settings.name} is full (${present.size}/${settings.maxPlayers} players).`);
}
