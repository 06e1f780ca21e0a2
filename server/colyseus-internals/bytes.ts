// A buffer that grows, and is written from the start again and again.
import { encode } from "@colyseus/schema";

/** Room for the largest number, and for `append` to copy past the end. */
const SLACK = 32;

export class Bytes {
  offset = 0;
  #memory = new ArrayBuffer(64 * 1024);
  #room = this.#memory.byteLength - SLACK;
  buffer = Buffer.from(this.#memory);
  view = new DataView(this.#memory);

  /** Call before writing up to `length` bytes by hand. */
  reserve(length: number): void {
    if (this.offset + length > this.#room) this.#grow(length);
  }

  #grow(length: number): void {
    const written = this.buffer;
    this.#memory = new ArrayBuffer(2 * (this.offset + length + SLACK));
    this.#room = this.#memory.byteLength - SLACK;
    this.buffer = Buffer.from(this.#memory);
    this.view = new DataView(this.#memory);
    this.buffer.set(written);
  }

  byte(value: number): void {
    this.reserve(1);
    this.buffer[this.offset++] = value;
  }

  uint32(value: number): void {
    this.reserve(4);
    this.view.setUint32(this.offset, value, true);
    this.offset += 4;
  }

  /** Colyseus's number of variable length. */
  number(value: number): void {
    this.reserve(9);
    encode.number(this.buffer, value, this);
  }

  text(value: string): void {
    this.reserve(5 + 3 * value.length);
    if (value.length < 32 && this.#shortAscii(value)) return;
    // Node writes half a surrogate pair as the three bytes that it counts for it. Colyseus's own writer writes four.
    const length = Buffer.byteLength(value);
    if (length < 32) this.buffer[this.offset++] = 0xa0 | length;
    else if (length < 256) this.offset = this.buffer.writeUInt16LE(0xd9 | (length << 8), this.offset);
    else {
      this.buffer[this.offset++] = 0xdb;
      this.uint32(length);
    }
    this.offset += this.buffer.write(value, this.offset);
  }

  /** Nearly all texts are, and for those a loop is quicker than two calls into Node. False if this one is not. */
  #shortAscii(value: string): boolean {
    const { buffer, offset } = this;
    for (let at = 0; at < value.length; at++) {
      const code = value.charCodeAt(at);
      if (code > 0x7f) return false;
      buffer[offset + 1 + at] = code;
    }
    buffer[offset] = 0xa0 | value.length;
    this.offset = offset + 1 + value.length;
    return true;
  }

  bytes(from: Uint8Array): void {
    this.reserve(from.length);
    this.buffer.set(from, this.offset);
    this.offset += from.length;
  }

  /** Starts a piece, which other buffers can then `append`. Returns where it lies, which is never 0. */
  openPiece(): number {
    this.uint32(0);
    return this.offset;
  }

  closePiece(piece: number): number {
    this.view.setUint32(piece - 4, this.offset - piece, true);
    return piece;
  }

  /** Most pieces are 17 to 24 bytes, for which six moves are several times quicker than a call to copy. */
  append({ view: from }: Bytes, piece: number): void {
    const length = from.getInt32(piece - 4, true);
    this.reserve(length);
    const { view, offset } = this;
    for (let at = 0; at < length; at += 24) {
      const source = piece + at;
      const target = offset + at;
      view.setInt32(target, from.getInt32(source, true), true);
      view.setInt32(target + 4, from.getInt32(source + 4, true), true);
      view.setInt32(target + 8, from.getInt32(source + 8, true), true);
      view.setInt32(target + 12, from.getInt32(source + 12, true), true);
      view.setInt32(target + 16, from.getInt32(source + 16, true), true);
      view.setInt32(target + 20, from.getInt32(source + 20, true), true);
    }
    this.offset = offset + length;
  }

  /** What has been written, which stays good only until the next write: the buffer starts again. */
  take(): Uint8Array {
    const length = this.offset;
    this.offset = 0;
    return new Uint8Array(this.#memory, 0, length);
  }
}
