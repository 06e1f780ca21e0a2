// Reads state frames for only what a bot looks at: itself, the mobs, and who is in view. It steps over the rest.
// The format is described in server/colyseus-internals/state-frames.ts.
import { decode, OPERATION } from "@colyseus/schema";
import type { WireType } from "../../server/colyseus-internals/row.ts";
import { MAPS, type StateMap } from "../../server/replication/replicated-entity.ts";

const SWITCH = 255;
const FIELD_MASK = 0x3f;
const ROOT = 0;
/** A string's length is in its first bytes. */
const WIDTHS: Record<WireType, number> = { float32: 4, uint16: 2, angle: 2, uint8: 1, boolean: 1, string: 0 };
const KEPT = ["x", "y", "z", "health", "mount"] as const;

type Cursor = { offset: number };
type Entry = { key: string; refId: number };

class Glimpse {
  x = 0;
  y = 0;
  z = 0;
  health = 0;
  mount = "";
}

interface Kind {
  readonly map: StateMap;
  /** Both are by field. */
  readonly widths: number[];
  readonly kept: ((typeof KEPT)[number] | undefined)[];
}

const KINDS: Kind[] = Object.values(MAPS).map((map) => ({
  map,
  widths: map.layout.types.map((type) => WIDTHS[type]),
  kept: map.layout.names.map((name) => KEPT.find((kept) => kept === name)),
}));

/** In `kindsById`: set for one of the state's maps, and clear for an entity in it. */
const IS_MAP = 128;
/**
 * By refId, one more than its place in `KINDS`. An id means the same to every client of a world, and one table for
 * the whole process stays in the processor's cache, where a thousand would not.
 */
let kindsById = new Uint8Array(1 << 17);

function learnKind(refId: number, code: number): void {
  if (refId >= kindsById.length) {
    const known = kindsById;
    kindsById = new Uint8Array(2 * refId);
    kindsById.set(known);
  }
  kindsById[refId] = code;
}

export class Glance {
  readonly self = new Glimpse();
  readonly mobs = new Map<string, Glimpse>();
  readonly players = new Set<string>();
  readonly #key: string;
  #selfId = -1;
  readonly #mobsById = new Map<number, Glimpse>();
  /** The entries of the two maps that it follows, by index. */
  readonly #playerEntries = new Map<number, Entry>();
  readonly #mobEntries = new Map<number, Entry>();

  /** `key` is the bot's own in `players`. */
  constructor(key: string) {
    this.#key = key;
  }

  read(frame: Buffer, offset: number): void {
    const cursor = { offset };
    let refId = ROOT;
    while (cursor.offset < frame.length) {
      if (frame[cursor.offset] === SWITCH) {
        cursor.offset++;
        refId = decode.number(frame, cursor);
        continue;
      }
      const code = kindsById[refId] ?? 0;
      const kind = code === 0 ? undefined : KINDS[(code & ~IS_MAP) - 1];
      if (refId === ROOT) readMap(frame, cursor);
      else if (!kind) throw new Error("The server sent changes to an entity that no bot was given.");
      else if (code & IS_MAP) this.#readEntry(kind, frame, cursor);
      else if (kind.map === MAPS.mobs) readFields(kind, this.#mobsById.get(refId), frame, cursor);
      else readFields(kind, refId === this.#selfId ? this.self : undefined, frame, cursor);
    }
  }

  #readEntry(kind: Kind, frame: Buffer, cursor: Cursor): void {
    const isMob = kind.map === MAPS.mobs;
    const entries = isMob ? this.#mobEntries : kind.map === MAPS.players ? this.#playerEntries : undefined;
    const operation = frame[cursor.offset++] ?? 0;
    const index = decode.number(frame, cursor);
    const held = operation & OPERATION.DELETE && entries?.get(index);
    if (held) {
      entries?.delete(index);
      this.#mobsById.delete(held.refId);
      (isMob ? this.mobs : this.players).delete(held.key);
    }
    if (!(operation & OPERATION.ADD)) return;
    const key = entries ? decode.string(frame, cursor) : skipText(frame, cursor);
    const refId = decode.number(frame, cursor);
    learnKind(refId, KINDS.indexOf(kind) + 1);
    if (!entries) return;
    entries.set(index, { key, refId });
    if (isMob) {
      const glimpse = this.#mobsById.get(refId) ?? new Glimpse();
      this.#mobsById.set(refId, glimpse);
      this.mobs.set(key, glimpse);
    } else {
      this.players.add(key);
      if (key === this.#key) this.#selfId = refId;
    }
  }
}

function readMap(frame: Buffer, cursor: Cursor): void {
  const field = (frame[cursor.offset++] ?? 0) & FIELD_MASK;
  const index = KINDS.findIndex(({ map }) => map.field === field);
  if (index === -1) throw new Error("The server's state has a map that this version does not know.");
  learnKind(decode.number(frame, cursor), IS_MAP | (index + 1));
}

function readFields({ widths, kept }: Kind, glimpse: Glimpse | undefined, frame: Buffer, cursor: Cursor): void {
  while (cursor.offset < frame.length && frame[cursor.offset] !== SWITCH) {
    const field = (frame[cursor.offset++] ?? 0) & FIELD_MASK;
    const width = widths[field];
    if (width === undefined) throw new Error("The server's state has a field that this version does not know.");
    const name = glimpse && kept[field];
    if (glimpse && name === "mount") glimpse.mount = decode.string(frame, cursor);
    else if (width === 0) skipText(frame, cursor);
    else if (glimpse && name && name !== "mount") glimpse[name] = frame.readFloatLE(cursor.offset);
    cursor.offset += width;
  }
}

function skipText(frame: Buffer, cursor: Cursor): "" {
  const mark = frame[cursor.offset] ?? 0;
  // Under 32 bytes, the length is in the mark.
  if (mark < 0xc0) cursor.offset += 1 + (mark & 0x1f);
  else decode.string(frame, cursor);
  return "";
}
