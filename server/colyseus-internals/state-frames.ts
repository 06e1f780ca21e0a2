// Writes @colyseus/schema's wire format straight from rows. All that we know of that format is in this folder, and
// a test holds the result against the stock encoder's.
//
// The format is a run of operations, each on the structure that was last switched to:
//   255 refId                  switch to a structure; a frame starts at the root
//   128|field value            set a field of an entity, or give the root's map its refId
//   128 index key refId        add to a map
//   64 index                   delete from a map
// An entity's refId serves as its index too.
import { Protocol } from "@colyseus/core";
import { encode, OPERATION } from "@colyseus/schema";
import type { Bytes } from "./bytes.ts";
import { type Layout, MAX_FIELDS, type Rows } from "./row.ts";

const SWITCH = 255;
/** In a frame's first byte: the server's clock and the last input that it ran come next. */
const TIMED = 0x80;
/** Marks a number of two bytes. */
const UINT16 = 0xcd;
/** Of a switch and every field that is not a text. */
const MOST_BYTES = 6 + 5 * MAX_FIELDS;

export interface Timing {
  /** In ms since the room opened. */
  now: number;
  lastInput: number;
}

interface Referenced {
  readonly refId: number;
}

interface Entry extends Referenced {
  readonly map: Referenced & { readonly layout: Layout };
  readonly key: string;
  readonly rows: Rows;
  /** Its row. */
  readonly slot: number;
}

export function beginFullState(out: Bytes, timing: Timing, maps: readonly (Referenced & { field: number })[]): void {
  begin(out, Protocol.ROOM_STATE, timing);
  for (const { field, refId } of maps) {
    out.byte(OPERATION.ADD | field);
    out.number(refId);
  }
}

export function beginPatch(out: Bytes, timing: Timing): void {
  begin(out, Protocol.ROOM_STATE_PATCH, timing);
}

function begin(out: Bytes, code: number, { now, lastInput }: Timing): void {
  out.byte(code | TIMED);
  out.uint32(now);
  out.uint32(lastInput);
}

export function writeAddition(out: Bytes, entry: Entry): void {
  out.byte(SWITCH);
  out.number(entry.map.refId);
  out.byte(OPERATION.ADD);
  out.number(entry.refId);
  out.text(entry.key);
  out.number(entry.refId);
  writeFields(out, entry, entry.map.layout.all);
}

export function writeDeletion(out: Bytes, { map, refId }: Entry): void {
  out.byte(SWITCH);
  out.number(map.refId);
  out.byte(OPERATION.DELETE);
  out.number(refId);
}

/** `fields` is a mask. This runs for every creature that moves, on every tick, so it writes by hand. */
export function writeFields(out: Bytes, { refId, map, rows, slot }: Entry, fields: number): void {
  const { numbers } = rows;
  const { types } = map.layout;
  const row = slot * rows.width;
  out.reserve(MOST_BYTES);
  let { view, offset } = out;
  view.setUint8(offset++, SWITCH);
  if (refId >= 0x100 && refId < 0x1_0000) {
    view.setUint8(offset, UINT16);
    view.setUint16(offset + 1, refId, true);
    offset += 3;
  } else {
    const cursor = { offset };
    encode.number(out.buffer, refId, cursor);
    offset = cursor.offset;
  }
  for (let rest = fields; rest !== 0; rest &= rest - 1) {
    const field = 31 - Math.clz32(rest & -rest);
    const type = types[field];
    const number = numbers[row + field] as number;
    if (type !== "string" && Number.isNaN(number)) continue;
    view.setUint8(offset++, OPERATION.ADD | field);
    if (type === "float32") {
      view.setFloat32(offset, number, true);
      offset += 4;
    } else if (type === "angle" || type === "uint16") {
      view.setUint16(offset, number, true);
      offset += 2;
    } else if (type === "string") {
      out.offset = offset;
      out.text(rows.texts[row + field] as string);
      out.reserve(MOST_BYTES);
      ({ view, offset } = out);
    } else view.setUint8(offset++, number);
  }
  out.offset = offset;
}
