// A command's chat lines, taken apart.
import type { Command } from "./command.ts";

export { canonicalWord } from "../../../shared/protocol/aliases.ts";

export interface Usage {
  command: Command;
  text: string;
  /** The fixed words that it starts with, without the slash. */
  words: string[];
  /** `rest` takes all that is left of the line. */
  parameters: { field: string; optional: boolean; rest: boolean }[];
  fixed: Record<string, unknown>;
}

export function usagesOf(command: Command): Usage[] {
  return command.lines.map((line) => {
    const [written, fixed] = typeof line === "string" ? [line, {}] : line;
    return { command, fixed, ...parseUsage(written) };
  });
}

export function parseUsage(written: string): Pick<Usage, "text" | "words" | "parameters"> {
  const text = written.trim();
  const parts = text.slice(1).split(" ");
  const parameters = parts
    .filter((part) => /^[<[]/.test(part))
    .map((part, index, all) => {
      const field = part.replace(/\W/g, "");
      // A pet's own name can have spaces in it.
      const rest = part.includes("...") || (field === "pet" && index === all.length - 1);
      return { field, optional: part.startsWith("["), rest };
    });
  return { text, words: parts.slice(0, parts.length - parameters.length), parameters };
}
