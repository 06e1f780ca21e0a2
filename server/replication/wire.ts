// Puts each client's frames together from the changes of what it sees.

import { NEAR_BLOCKS } from "../../shared/protocol/connection.ts";
import { Bytes } from "../colyseus-internals/bytes.ts";
import {
  beginFullState,
  beginPatch,
  type Timing,
  writeAddition,
  writeDeletion,
  writeFields,
} from "../colyseus-internals/state-frames.ts";
import type { Viewer } from "./interest.ts";
import { MAPS, type ReplicatedEntity, STEPS_PER_BLOCK } from "./replicated-entity.ts";

/** Two steps more, for what rounding can add to a distance. */
const NEAR_SQUARED = (NEAR_BLOCKS * STEPS_PER_BLOCK + 2) ** 2;

/** An entity's bytes are encoded once a tick, and copied for every client that needs them. */
export class Wire {
  readonly #pieces = new Bytes();
  readonly #frame = new Bytes();
  /** Those whose entry lies among the pieces. A sync does not visit them all. */
  readonly #entered: ReplicatedEntity[] = [];

  /** Call before the scene is synced, which forgets where the last tick's pieces lay. */
  startTick(): void {
    this.#pieces.offset = 0;
    for (const replicated of this.#entered) replicated.entryBytes = 0;
    this.#entered.length = 0;
  }

  /** Encodes ahead of time what some client is almost sure to need. */
  prepare(replicated: ReplicatedEntity): void {
    if (replicated.changed !== 0) replicated.changedBytes = this.#update(replicated, replicated.changed);
    if (replicated.due && replicated.owed !== replicated.changed)
      replicated.owedBytes = this.#update(replicated, replicated.owed);
  }

  /** Every map is named even if it is empty. That is also what makes a client that reconnects clear it. */
  fullState(seen: readonly ReplicatedEntity[], timing: Timing): Buffer {
    const frame = this.#frame;
    beginFullState(frame, timing, Object.values(MAPS));
    for (const replicated of seen) frame.append(this.#pieces, this.#entry(replicated));
    return Buffer.from(frame.take());
  }

  /** Call once after each update of the viewer. The result stays good until the next frame is written. */
  patch({ self, seen, kept, left }: Viewer, timing: Timing): Uint8Array {
    const frame = this.#frame;
    beginPatch(frame, timing);
    const pieces = this.#pieces;
    const { x, z, lastX, lastZ } = self;
    // Deletions come first, since a key can pass to another entity within a tick.
    for (const replicated of left) writeDeletion(frame, replicated);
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

  #update(replicated: ReplicatedEntity, fields: number): number {
    const piece = this.#pieces.openPiece();
    writeFields(this.#pieces, replicated, fields);
    return this.#pieces.closePiece(piece);
  }

  #entry(replicated: ReplicatedEntity): number {
    if (replicated.entryBytes !== 0) return replicated.entryBytes;
    const out = this.#pieces;
    const piece = out.openPiece();
    writeAddition(out, replicated);
    replicated.entryBytes = out.closePiece(piece);
    this.#entered.push(replicated);
    return piece;
  }
}

function isNear(dx: number, dz: number): boolean {
  return dx * dx + dz * dz <= NEAR_SQUARED;
}
