// A recording's format: frames in V8's serialization, each after its length. Unlike JSON, that keeps -0 and Maps.

import { deserialize, serialize } from "node:v8";
import type { MoveInput } from "../../shared/rules/movement.ts";
import type { Additions } from "../content/additions.ts";
import type { SavedFiles } from "../content/files/folder.ts";
import type { Arrival } from "../pets/arrivals.ts";
import type { Request } from "../pets/requests/request.ts";
import type { Commit } from "../pets/saving/records.ts";
import type { Built } from "./built.ts";
import type { Snapshot } from "./snapshot.ts";

export const FORMAT = 4;

interface Frames {
  /** Any pages of the snapshot's blocks and chests come first. */
  built: Partial<Built>;
  /** Then this. `files` are the data folder's content files. */
  start: { format: number; world: string; files: SavedFiles; additions: Additions; snapshot: Snapshot; hash: string };
  /** What was queued for the next tick. */
  queued: { commits: Commit[]; requests: Request[]; arrivals: Omit<Arrival, "arrived">[]; departures: string[] };
  tick: {
    now: number;
    canSave: boolean;
    /** By player id: who lost their connection before this tick, or got it back. */
    connections?: [string, boolean][] | undefined;
    /** By player key: what each call for an input gave. Any further call gave nothing. */
    moves: Map<string, (MoveInput | undefined)[]>;
    /** What each question to an embedding game was answered. Any further one was answered with nothing. */
    vetoes?: (string | undefined)[] | undefined;
    /** Set if the saver then took a batch: whether that was a routine one. */
    routine: boolean | undefined;
    /** Of the blocks and chests in that batch, if it had any. Hashes leave those out. */
    changes?: string | undefined;
    /** Finds the very tick at which a replay goes astray, where the next hash could be a minute later. */
    pulse: number;
  };
  reload: { files: SavedFiles };
  /** The host asked to hear of the next commit. */
  confirm: object;
  check: { hash: string };
  /** Missing if the process died. `fault` is why the world stopped, unless it saved everything. */
  end: { hash: string; fault: string | undefined };
}

export type Frame<T extends keyof Frames = keyof Frames> = { [K in T]: { type: K } & Frames[K] }[T];

export function encodeFrame(frame: Frame): Buffer {
  const body = serialize(frame);
  const bytes = Buffer.allocUnsafe(4 + body.length);
  bytes.writeUInt32LE(body.length);
  body.copy(bytes, 4);
  return bytes;
}

/** A last frame that a crash cut short is left out. */
export function* decodeFrames(bytes: Buffer): Generator<Frame, void> {
  for (let at = 0; at + 4 <= bytes.length; ) {
    const end = at + 4 + bytes.readUInt32LE(at);
    if (end > bytes.length) return;
    yield deserialize(bytes.subarray(at + 4, end));
    at = end;
  }
}
