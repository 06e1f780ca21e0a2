// Writes @colyseus/schema's wire format straight from rows. All that we know of that format is in this file, which
// is why the package's version is pinned and a test holds the result against the stock encoder's.
//
// The format is a run of operations, each on the structure that was last switched to:
//   255 refId                  switch to a structure; a frame starts at the root
//   128|field value            set a field of an entity, or give the root's map its refId
//   128 index key refId        add to a map
//   64 index                   delete from a map
// An entity's refId serves as its index too.
import { Protocol } from "@colyseus/core";
import { OPERATION } from "@colyseus/schema";
import { NEAR_BLOCKS } from "../../shared/protocol/connection.ts";
import { Bytes } from "./bytes.ts";
import type { Viewer } from "./interest.ts";
import { MAPS, type ReplicatedEntity, STEPS_PER_BLOCK } from "./replicated-entity.ts";

const SWITCH = 255;
/** In a frame's first byte: the server's clock and the last input that it ran come next. */
const TIMED = 0x80;
/** Two steps more, for what rounding can add to a distance. */
const NEAR_SQUARED = (NEAR_BLOCKS * STEPS_PER_BLOCK + 2) ** 2;

export interface Timing {
  /** In ms since the room opened. */
  now: number;
  lastInput: number;
}

/** An entity's bytes are encoded once a tick, and copied for every client that needs them. */
export class Wire {
  readonly #pieces = new Bytes();
  readonly #frame = new Bytes();

  /** Call before the scene is synced, which forgets where the last tick's pieces lay. */
  startTick(): void {
    this.#pieces.offset = 0;
  }

  /** Encodes ahead of time what some client is almost sure to need. */
  prepare(replicated: ReplicatedEntity): void {
    if (replicated.changed !== 0) replicated.changedBytes = this.#update(replicated, replicated.changed);
    if (replicated.due && replicated.owed !== replicated.changed)
      replicated.owedBytes = this.#update(replicated, replicated.owed);
  }

  /** Every map is named even if it is empty. That is also what makes a client that reconnects clear it. */
  fullState(seen: readonly ReplicatedEntity[], timing: Timing): Buffer {
    const frame = this.#begin(Protocol.ROOM_STATE, timing);
    for (const { field, refId } of Object.values(MAPS)) {
      frame.byte(OPERATION.ADD | field);
      frame.number(refId);
    }
    for (const replicated of seen) frame.append(this.#pieces, this.#entry(replicated));
    return Buffer.from(frame.take());
  }

  /** Call once after each update of the viewer. The result stays good until the next frame is written. */
  patch({ self, seen, kept, left }: Viewer, timing: Timing): Uint8Array {
    const frame = this.#begin(Protocol.ROOM_STATE_PATCH, timing);
    const pieces = this.#pieces;
    const { x, z, lastX, lastZ } = self;
    // Deletions come first, since a key can pass to another entity within a tick.
    for (const { map, refId } of left) {
      frame.byte(SWITCH);
      frame.number(map.refId);
      frame.byte(OPERATION.DELETE);
      frame.number(refId);
    }
    for (let index = 0; index < kept; index++) {
      const replicated = seen[index] as ReplicatedEntity;
      if (replicated.owed === 0) continue;
      const own = replicated.lead === self;
      if (!replicated.due && !own && !isNear(replicated.x - x, replicated.z - z)) continue;
      // Whoever was near a tick ago lacks only this tick's changes.
      if (own || replicated.owed === replicated.changed || isNear(replicated.lastX - lastX, replicated.lastZ - lastZ)) {
        if (replicated.changedBytes !== 0) frame.append(pieces, replicated.changedBytes);
      } else {
        replicated.owedBytes ||= this.#update(replicated, replicated.owed);
        frame.append(pieces, replicated.owedBytes);
      }
    }
    for (let index = kept; index < seen.length; index++)
      frame.append(pieces, this.#entry(seen[index] as ReplicatedEntity));
    return frame.take();
  }

  #begin(code: number, { now, lastInput }: Timing): Bytes {
    const frame = this.#frame;
    frame.byte(code | TIMED);
    frame.uint32(now);
    frame.uint32(lastInput);
    return frame;
  }

  #update(replicated: ReplicatedEntity, fields: number): number {
    const piece = this.#pieces.openPiece();
    writeFields(this.#pieces, replicated, fields);
    return this.#pieces.closePiece(piece);
  }

  #entry(replicated: ReplicatedEntity): number {
    if (replicated.entryBytes !== 0) return replicated.entryBytes;
    const out = this.#pieces;
    const piece = out.openPiece();
    out.byte(SWITCH);
    out.number(replicated.map.refId);
    out.byte(OPERATION.ADD);
    out.number(replicated.refId);
    out.text(replicated.key);
    out.number(replicated.refId);
    writeFields(out, replicated, replicated.map.layout.all);
    replicated.entryBytes = out.closePiece(piece);
    return piece;
  }
}

function isNear(dx: number, dz: number): boolean {
  return dx * dx + dz * dz <= NEAR_SQUARED;
}

function writeFields(out: Bytes, { refId, row }: ReplicatedEntity, fields: number): void {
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
