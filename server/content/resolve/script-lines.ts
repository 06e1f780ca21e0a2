// Parses the lines of one entry, and reports their errors at the very character in the file.

import type { Path } from "../files/tree.ts";
import type { OnMention } from "../script/line.ts";
import type { Parser } from "../script/parse.ts";
import type { Entry } from "./validate.ts";

export type Faulty = Pick<Entry<unknown>, "fault" | "faultWithin">;

/** Undefined after a fault. */
export function parseAt<T>(entry: Faulty, path: Path, text: string, parse: Parser<T>, mention?: OnMention) {
  const parsed = parse(text, mention);
  if (parsed.ok) return parsed.tree;
  entry.faultWithin(parsed.cause, path, parsed.at);
  return undefined;
}

/** Leaves out the lines that have faults. */
export function parseEach<T>(
  entry: Faulty,
  path: Path,
  lines: readonly string[],
  parse: Parser<T>,
  mentionAt?: (path: Path) => OnMention,
): T[] {
  return lines.flatMap((text, index) => {
    const tree = parseAt(entry, [...path, index], text, parse, mentionAt?.([...path, index]));
    return tree === undefined ? [] : [tree];
  });
}
