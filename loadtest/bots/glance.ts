// Reads state frames for only what a bot looks at: itself, the mobs, and who is in view. It steps over the rest.
// The format is described in server/colyseus-internals/state-frames.ts.
import { decode, OPERATION } from "@colyseus/schema";
import type { WireType } from "../../server/colyseus-internals/row.ts";
import { MAPS, type StateMap } from "../../server/replication/replicated-entity.ts";

const SWITCH = 255;
const FIELD_MASK = 0x3f;
const ROOT = 0;
const UINT16 = 0xcd;
/** In place of a width: a string, whose length is in its first bytes, and a field that the layout does not have. */
const [TEXT, UNKNOWN] = [0, -1];
const WIDTHS: Record<WireType, number> = { float32: 4, uint16: 2, angle: 2, uint8: 1, boolean: 1, string: TEXT };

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
  /** By field. */
  readonly widths: Int8Array;
  /** The fields that a glimpse keeps, each -1 if this kind has none. */
  readonly kept: Record<keyof Glimpse, number>;
}

const KINDS: Kind[] = Object.values(MAPS).map((map) => {
  const { names, types } = map.layout;
  const widths = new Int8Array(FIELD_MASK + 1).fill(UNKNOWN);
  widths.set(types.map((type) => WIDTHS[type]));
  const at = (name: keyof Glimpse) => names.indexOf(name);
  return { map, widths, kept: { x: at("x"), y: at("y"), z: at("z"), health: at("health"), mount: at("mount") } };
});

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
        refId = readId(frame, cursor);
        continue;
      }
      const code = kindsById[refId] ?? 0;
      const kind = code === 0 ? undefined : KINDS[(code & ~IS_MAP) - 1];
      if (refId === ROOT) readMap(frame, cursor);
      else if (!kind) throw new Error("The server sent changes to an entity that no bot was given.");
      else if (code & IS_MAP) this.#readEntry(kind, frame, cursor);
      else {
        const glimpse = refId === this.#selfId ? this.self : kind.map === MAPS.mobs && this.#mobsById.get(refId);
        if (glimpse) readFields(kind, glimpse, frame, cursor);
        else skipFields(kind, frame, cursor);
      }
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

function readFields({ widths, kept }: Kind, glimpse: Glimpse, frame: Buffer, cursor: Cursor): void {
  while (cursor.offset < frame.length && frame[cursor.offset] !== SWITCH) {
    const field = (frame[cursor.offset++] as number) & FIELD_MASK;
    const width = widths[field] as number;
    if (field === kept.x) glimpse.x = frame.readFloatLE(cursor.offset);
    else if (field === kept.y) glimpse.y = frame.readFloatLE(cursor.offset);
    else if (field === kept.z) glimpse.z = frame.readFloatLE(cursor.offset);
    else if (field === kept.health) glimpse.health = frame.readFloatLE(cursor.offset);
    else if (field === kept.mount) glimpse.mount = decode.string(frame, cursor);
    else if (width <= TEXT) skipUnsized(width, frame, cursor);
    cursor.offset += width;
  }
}

/** Most of every patch passes through this loop. */
function skipFields({ widths }: Kind, frame: Buffer, cursor: Cursor): void {
  let at = cursor.offset;
  for (const { length } = frame; at < length && frame[at] !== SWITCH; ) {
    const width = widths[(frame[at++] as number) & FIELD_MASK] as number;
    if (width > TEXT) at += width;
    else {
      cursor.offset = at;
      skipUnsized(width, frame, cursor);
      at = cursor.offset;
    }
  }
  cursor.offset = at;
}

function skipUnsized(width: number, frame: Buffer, cursor: Cursor): void {
  if (width === UNKNOWN) throw new Error("The server's state has a field that this version does not know.");
  skipText(frame, cursor);
}

/** Most ids take two bytes, which the library's general reader is slow to come to. */
function readId(frame: Buffer, cursor: Cursor): number {
  const at = cursor.offset;
  if (frame[at] !== UINT16) return decode.number(frame, cursor);
  cursor.offset = at + 3;
  return (frame[at + 1] as number) | ((frame[at + 2] as number) << 8);
}

function skipText(frame: Buffer, cursor: Cursor): "" {
  const mark = frame[cursor.offset] ?? 0;
  // Under 32 bytes, the length is in the mark.
  if (mark < 0xc0) cursor.offset += 1 + (mark & 0x1f);
  else decode.string(frame, cursor);
  return "";
}
