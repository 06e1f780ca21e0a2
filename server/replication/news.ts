// One tick's news of creatures. Each piece is encoded once, and filed under the cell that its creature is in.
import { NEAR_BLOCKS } from "../../shared/protocol/connection.ts";
import { Bytes } from "../colyseus-internals/bytes.ts";
import { writeFields } from "../colyseus-internals/state-frames.ts";
import type { Cell } from "./cell.ts";
import { NEAR_SQUARED, type ReplicatedEntity, STEPS_PER_BLOCK } from "./replicated-entity.ts";

/** A piece's label lies before it and its length: the cell's piece before this one, and where its creature is. */
const LABEL = { previous: -16, x: -12, z: -8 };
/** What is this near a player is sure to be in the near news that they are sent. In steps, squared. */
const WELL_WITHIN_NEAR = ((NEAR_BLOCKS - 1) * STEPS_PER_BLOCK) ** 2;

export class News {
  readonly #pieces = new Bytes();
  /** Those that have news. */
  readonly #cells: Cell[] = [];

  clear(): void {
    this.#pieces.offset = 0;
    for (const cell of this.#cells.splice(0)) {
      cell.farNews = 0;
      cell.nearNews = 0;
    }
  }

  add(creature: ReplicatedEntity, fields: number): void {
    const pieces = this.#pieces;
    const cell = creature.home as Cell;
    pieces.uint32(creature.isNewsForAll ? cell.farNews : cell.nearNews);
    pieces.uint32(creature.x);
    pieces.uint32(creature.z);
    const piece = pieces.openPiece();
    writeFields(pieces, creature, fields);
    creature.news = pieces.closePiece(piece);
    if (isBeyondItsOwner(creature)) creature.lead.hasOwnNews = true;
    if (creature.hidden) return;
    if (cell.farNews === 0 && cell.nearNews === 0) this.#cells.push(cell);
    if (creature.isNewsForAll) cell.farNews = piece;
    else cell.nearNews = piece;
  }

  /** Call after the last `add`. It joins each cell's far news into one piece. */
  assemble(): void {
    const pieces = this.#pieces;
    for (const cell of this.#cells) {
      if (cell.farNews === 0 || this.#label(cell.farNews, LABEL.previous) === 0) continue;
      const whole = pieces.openPiece();
      for (let piece = cell.farNews; piece !== 0; piece = this.#label(piece, LABEL.previous))
        pieces.append(pieces, piece);
      cell.farNews = pieces.closePiece(whole);
    }
  }

  copyOne(out: Bytes, { news }: ReplicatedEntity): void {
    out.append(this.#pieces, news);
  }

  /** A player is told of themselves and their pets on every tick, wherever those are. */
  copyOwn(out: Bytes, player: ReplicatedEntity): void {
    if (!player.hasOwnNews) return;
    for (const own of player.group) if (own.news !== 0 && isBeyondItsOwner(own)) this.copyOne(out, own);
  }

  copyFar(out: Bytes, { farNews }: Cell): void {
    if (farNews !== 0) out.append(this.#pieces, farNews);
  }

  /** Only what is near `to`. Whole cells would be nearly three times as much. */
  copyNear(out: Bytes, { nearNews }: Cell, to: ReplicatedEntity): void {
    for (let piece = nearNews; piece !== 0; piece = this.#label(piece, LABEL.previous)) {
      const dx = this.#label(piece, LABEL.x) - to.x;
      const dz = this.#label(piece, LABEL.z) - to.z;
      if (dx * dx + dz * dz <= NEAR_SQUARED) out.append(this.#pieces, piece);
    }
  }

  #label(piece: number, part: number): number {
    return this.#pieces.view.getInt32(piece + part, true);
  }
}

function isBeyondItsOwner(creature: ReplicatedEntity): boolean {
  return creature.hidden || creature.distanceTo(creature.lead) > WELL_WITHIN_NEAR;
}
