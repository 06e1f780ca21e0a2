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
import { OPERATION } from "@colyseus/schema";
import type { Bytes } from "./bytes.ts";
import type { Row } from "./row.ts";

const SWITCH = 255;
/** In a frame's first byte: the server's clock and the last input that it ran come next. */
const TIMED = 0x80;

export interface Timing {
  /** In ms since the room opened. */
  now: number;
  lastInput: number;
}

interface Referenced {
  readonly refId: number;
}

interface Entry extends Referenced {
  readonly map: Referenced;
  readonly key: string;
  readonly row: Row;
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
  writeFields(out, entry, entry.row.layout.all & ~entry.row.unset);
}

export function writeDeletion(out: Bytes, { map, refId }: Entry): void {
  out.byte(SWITCH);
  out.number(map.refId);
  out.byte(OPERATION.DELETE);
  out.number(refId);
}

/** `fields` is a mask. */
export function writeFields(out: Bytes, { refId, row }: Entry, fields: number): void {
  const { numbers, texts, layout } = row;
  out.byte(SWITCH);
  out.number(refId);
  for (let rest = fields; rest !== 0; rest &= rest - 1) {
    const field = 31 - Math.clz32(rest & -rest);
    const type = layout.types[field];
    out.reserve(5);
    out.buffer[out.offset++] = OPERATION.ADD | field;
    if (type === "float32") {
      out.view.setFloat32(out.offset, numbers[field] as number, true);
      out.offset += 4;
    } else if (type === "angle" || type === "uint16") {
      out.view.setUint16(out.offset, numbers[field] as number, true);
      out.offset += 2;
    } else if (type === "string") out.text(texts[field] as string);
    else out.buffer[out.offset++] = numbers[field] as number;
  }
}
