// Reads state frames for only what a bot looks at: itself, the mobs, and who is in view. It steps over the rest.
// The format is described in server/replication/wire.ts.
import { decode, OPERATION } from "@colyseus/schema";
import type { WireType } from "../../server/replication/row.ts";
import { MAPS, type StateMap } from "../../server/replication/shown.ts";

const SWITCH = 255;
const FIELD_MASK = 0x3f;
const ROOT = 0;
/** A string's length is in its first bytes. */
const WIDTHS: Record<WireType, number> = { float32: 4, uint16: 2, angle: 2, uint8: 1, boolean: 1, string: 0 };
const KEPT = ["x", "y", "z", "health", "mount"] as const;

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

/** One of the state's maps, or an entity in it. Entities that no bot looks at share one of these for their kind. */
interface Structure {
  readonly kind: Kind;
  readonly glimpse: Glimpse | undefined;
  /** A map's, by index. */
  readonly entries: Map<number, { key: string; refId: number }> | undefined;
}

const UNWATCHED = new Map(KINDS.map((kind) => [kind, { kind, glimpse: undefined, entries: undefined }]));

export class Glance {
  readonly self = new Glimpse();
  readonly mobs = new Map<string, Glimpse>();
  readonly players = new Set<string>();
  readonly #key: string;
  readonly #structures = new Map<number, Structure>();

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
      const structure = this.#structures.get(refId);
      if (structure?.entries) this.#readEntry(structure.kind, structure.entries, frame, cursor);
      else if (structure) readFields(structure, frame, cursor);
      else if (refId === ROOT) this.#readMap(frame, cursor);
      else throw new Error("The server sent changes to an entity that a bot was never given.");
    }
  }

  #readMap(frame: Buffer, cursor: { offset: number }): void {
    const field = (frame[cursor.offset++] ?? 0) & FIELD_MASK;
    const kind = KINDS.find(({ map }) => map.field === field);
    const refId = decode.number(frame, cursor);
    if (!kind) throw new Error("The server's state has a map that this version does not know.");
    if (!this.#structures.has(refId)) this.#structures.set(refId, { kind, glimpse: undefined, entries: new Map() });
  }

  #readEntry(kind: Kind, entries: NonNullable<Structure["entries"]>, frame: Buffer, cursor: { offset: number }): void {
    const operation = frame[cursor.offset++] ?? 0;
    const index = decode.number(frame, cursor);
    const held = entries.get(index);
    if (held && operation & OPERATION.DELETE) {
      entries.delete(index);
      this.#structures.delete(held.refId);
      if (kind.map === MAPS.mobs) this.mobs.delete(held.key);
      else if (kind.map === MAPS.players) this.players.delete(held.key);
    }
    if (!(operation & OPERATION.ADD)) return;
    const key = decode.string(frame, cursor);
    const refId = decode.number(frame, cursor);
    entries.set(index, { key, refId });
    if (this.#structures.has(refId)) return;
    let glimpse: Glimpse | undefined;
    if (kind.map === MAPS.mobs) {
      glimpse = new Glimpse();
      this.mobs.set(key, glimpse);
    } else if (kind.map === MAPS.players) {
      this.players.add(key);
      if (key === this.#key) glimpse = this.self;
    }
    this.#structures.set(refId, (!glimpse && UNWATCHED.get(kind)) || { kind, glimpse, entries: undefined });
  }
}

function readFields({ kind, glimpse }: Structure, frame: Buffer, cursor: { offset: number }): void {
  while (cursor.offset < frame.length && frame[cursor.offset] !== SWITCH) {
    const field = (frame[cursor.offset++] ?? 0) & FIELD_MASK;
    const width = kind.widths[field];
    if (width === undefined) throw new Error("The server's state has a field that this version does not know.");
    const name = glimpse && kind.kept[field];
    if (width === 0) {
      const text = decode.string(frame, cursor);
      if (glimpse && name === "mount") glimpse.mount = text;
    } else if (glimpse && name && name !== "mount") glimpse[name] = frame.readFloatLE(cursor.offset);
    cursor.offset += width;
  }
}
