// Parses the lines of one entry, and reports their errors at the very character in the file.

import type { Path } from "../files/tree.ts";
import type { OnMention } from "../script/line.ts";
import type { Parser } from "../script/parse.ts";
import type { Reward, RewardLine } from "../script/tree.ts";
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

const FOR_PLAYERS: readonly Reward["type"][] = [
  "MESSAGE",
  "JSON",
  "TITLE",
  "SOUND",
  "GIVE_ITEM",
  "PLAYER_COMMAND",
  "PLAYER_COMMAND_AS_OP",
  "CONSOLE_COMMAND",
];

/** The same for rewards, with a warning for one that can do nothing to its receiver. */
export function parseRewards(
  entry: Faulty,
  path: Path,
  lines: readonly string[],
  parse: Parser<RewardLine>,
  mentionAt: (path: Path) => OnMention,
): RewardLine[] {
  return lines.flatMap((text, index) => {
    const at = [...path, index];
    const line = parseAt(entry, at, text, parse, mentionAt(at));
    for (const { type, receiver } of line?.groups.flat() ?? []) {
      if (receiver !== "pet" && receiver !== "enemies") continue;
      const reaches = FOR_PLAYERS.includes(type)
        ? "players"
        : type === "EFFECT" && receiver === "pet" && "players and mobs";
      if (reaches)
        entry.faultWithin(
          `${type} acts only on ${reaches}, so it does nothing to ${receiver.toUpperCase()}.`,
          at,
          0,
          true,
        );
    }
    return line ?? [];
  });
}
