// What every parser of a line shares: how it refuses, how it asks about names, and how it takes a line apart.
import { LIMITS } from "./limits.ts";
import type { PlaceholderName } from "./placeholder-names.ts";
import type { Placeholder, Text } from "./tree.ts";
import type { Cancellable } from "./vocabulary.ts";

/** A name whose meaning depends on the rest of the content. */
export type Mention =
  | { of: "subject" | "item" | "action" | "text" | "read variable"; name: string }
  /** `name` is empty when it is only known at run time. */
  | { of: "written variable"; name: string }
  /** A name that an id is compared with. */
  | { of: "compared id"; name: string }
  | { of: "placeholder"; name: PlaceholderName | "args" | "random" }
  | { of: "cancel"; name: Cancellable }
  | { of: "player command" | "console command"; name: string }
  /** One that the language lacks, and that is no slip from one that it has. `meant` is a hint, or empty. */
  | { of: "foreign"; name: string; what: "placeholder" | "effect" | "reward"; meant: string }
  /** One that a skipped reward would have changed. */
  | { of: "stale variable"; name: string };

/** Hears of each name and its offset in the line. It may answer with its id, or with null if the game lacks it. */
export type OnMention = (mention: Mention, at: number) => string | null | undefined;

/** `at` is an offset in the line. */
export type Parsed<T> = { ok: true; tree: T } | { ok: false; at: number; cause: string };

class Malformed {
  readonly at: number;
  readonly cause: string;

  constructor(at: number, cause: string) {
    this.at = at;
    this.cause = cause;
  }
}

export function refuseAt(at: number, cause: string): never {
  throw new Malformed(at, cause);
}

export function parsing<T>(source: string, parse: () => T): Parsed<T> {
  const { most } = LIMITS.lineLength;
  if (source.length > most) return { ok: false, at: most, cause: `A line may have at most ${most} characters.` };
  try {
    return { ok: true, tree: parse() };
  } catch (error) {
    if (error instanceof Malformed) return { ok: false, at: Math.min(error.at, source.length), cause: error.cause };
    throw error;
  }
}

/** Stands in `masked` for every character of a placeholder or an escape. */
export const MASK = "\0";

export interface Line {
  source: string;
  /** As long as the source. Separators are looked for here, so none is ever found inside a placeholder. */
  masked: string;
  /** What each masked stretch stands for, by its start. */
  hidden: Map<number, { end: number; part: Placeholder | string }>;
  mention: OnMention;
  /** The offsets of the names that the game lacks, of those met so far. */
  lacking: number[];
}

/** A stretch of a line. */
export interface Piece {
  line: Line;
  from: number;
  to: number;
}

export function maskedOf({ line, from, to }: Piece): string {
  return line.masked.slice(from, to);
}

export function sourceOf({ line, from, to }: Piece): string {
  return line.source.slice(from, to);
}

export function lacksName({ line, from, to }: Piece): boolean {
  return line.lacking.some((at) => at >= from && at < to);
}

export function isEmpty({ from, to }: Piece): boolean {
  return from >= to;
}

/** Offsets count from the piece's start. */
export function slice({ line, from, to }: Piece, start: number, end = to - from): Piece {
  return { line, from: from + start, to: from + end };
}

export function trim(piece: Piece): Piece {
  const masked = maskedOf(piece);
  const start = masked.length - masked.trimStart().length;
  return slice(piece, start, Math.max(start, masked.trimEnd().length));
}

/** Into at most `most` trimmed pieces, of which the last takes the rest. */
export function split(piece: Piece, separator: RegExp, most = Number.POSITIVE_INFINITY): [Piece, ...Piece[]] {
  const pieces: Piece[] = [];
  let start = 0;
  for (const match of maskedOf(piece).matchAll(separator)) {
    if (pieces.length + 1 >= most) break;
    pieces.push(trim(slice(piece, start, match.index)));
    start = match.index + match[0].length;
  }
  pieces.push(trim(slice(piece, start)));
  return pieces as [Piece, ...Piece[]];
}

export function textOf({ line, from, to }: Piece): Text {
  const text: Text = [];
  for (let at = from; at < to; ) {
    const { end, part } = line.hidden.get(at) ?? { end: at + 1, part: line.source.charAt(at) };
    const last = text.at(-1);
    if (typeof part === "string" && typeof last === "string") text[text.length - 1] = last + part;
    else text.push(part);
    at = end;
  }
  return text;
}

/** Undefined if it holds a placeholder. */
export function literalOf(text: Text): string | undefined {
  return text.every((part) => typeof part === "string") ? text.join("") : undefined;
}
