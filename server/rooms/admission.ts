// What a join asks for, and the ways in which it can be refused a seat.

import { z } from "zod";
import { parsePayload } from "../../shared/protocol/absent.ts";
import type { Destination } from "../../shared/protocol/copies.ts";
import { nearestLanguage } from "../../shared/protocol/languages.ts";
import type { WorldSettings } from "../content/content.ts";
import { lookUp } from "../content/names.ts";
import { copyName, nameOf, type Reader, suggestion, t } from "../content/text.ts";
import { JoinError } from "../errors.ts";
import { PlayerJoinError } from "../hosting/join-refusal.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";

const name = z.string().max(100).optional();
const WORLD = z.object({ world: name });
const WITHIN_WORLD = z.object({ copy: z.int32().min(1).optional(), friend: name, instance: name });

export function joinerOf({ content }: WorldRegistry, options: unknown): Reader {
  return { content, language: nearestLanguage(Object(options).language) };
}

export function destinationOf(options: unknown): Destination {
  const [world, within] = [parsePayload(WORLD, options), parsePayload(WITHIN_WORLD, options)];
  if (!world.success) throw new JoinError("unknown_world", 'Name the world as text, such as { world: "sandbox" }.');
  if (!within.success) {
    throw new JoinError("invalid_request", "Give copy as a whole number from 1, and friend or instance as text.");
  }
  // An empty field of a form, or of a client's own class of options, names nothing.
  const { copy, friend, instance } = within.data;
  const named = { copy, friend: friend?.trim() || undefined, instance: instance?.trim() || undefined };
  if (Object.values(named).filter(Boolean).length > 1) {
    throw new JoinError("invalid_request", "Give only one of copy, friend and instance.");
  }
  return { ...world.data, ...named };
}

export function requestedWorld({ content }: WorldRegistry, world = content.config.defaultWorld): WorldSettings {
  if (content.worlds.size === 0)
    throw new PlayerJoinError("unknown_world", (reader) => t(reader, "admission.noWorlds"));
  const settings = lookUp(content.worlds, world);
  if (settings) return settings;
  throw new PlayerJoinError(
    "unknown_world",
    (reader) => t(reader, "refused.noWorld", { name: world }) + suggestion(reader, world, content.worlds.keys()),
  );
}

export function worldFull(fullId: string, present: number, limit: number): PlayerJoinError {
  return new PlayerJoinError("world_full", (reader) =>
    t(reader, "admission.full", { world: copyName(reader, fullId), present, limit }),
  );
}

export function serverFault(): PlayerJoinError {
  return new PlayerJoinError("unavailable", (reader) => t(reader, "refused.serverFault"));
}

const sayBusy = (fullId: string) => (reader: Reader) =>
  t(reader, "admission.busy", { world: copyName(reader, fullId) });

export function tooBusy(fullId: string): PlayerJoinError {
  return new PlayerJoinError("world_full", sayBusy(fullId));
}

/** The copy is closed, and no process has the time to run it. */
export class TooBusyToOpen extends PlayerJoinError {
  constructor(fullId: string) {
    super("world_full", sayBusy(fullId));
  }
}

export function allCopiesFull({ id }: WorldSettings): PlayerJoinError {
  return new PlayerJoinError("world_full", (reader) =>
    t(reader, "admission.allFull", { world: nameOf(reader, "world", id) }),
  );
}

export function noSuchCopy({ id, maxCopies }: WorldSettings, copy: number): PlayerJoinError {
  return new PlayerJoinError("unknown_world", (reader) =>
    t(reader, "admission.noCopy", { world: nameOf(reader, "world", id), copy, limit: maxCopies }),
  );
}

/** The same whether it exists or not, so that a stranger learns nothing. */
export function noSuchInstance(): PlayerJoinError {
  return new PlayerJoinError("unknown_world", (reader) => t(reader, "admission.noInstance"));
}

/** The same for one who does not exist, is offline, or is somewhere private. */
export function noSuchFriend(name: string): PlayerJoinError {
  return new PlayerJoinError("unknown_world", (reader) => t(reader, "admission.noFriend", { name }));
}
