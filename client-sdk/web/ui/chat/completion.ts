// Completing a command from the usages that /help gives, so that the page knows no more commands than the player may use.
import { wordsOf } from "./window-commands.ts";

export interface Usage {
  /** "/pet rename <pet> <name...>" */
  usage: string;
  help: string;
}

export interface Completion {
  /** The whole line, once this is taken. */
  line: string;
  label: string;
  help: string;
}

/** The values that a parameter can take, given its name and the usage that it is in. */
export type ValuesOf = (parameter: string, usage: string) => readonly string[];

const isParameter = (part: string) => /^[<[]/.test(part);

/** Ways to finish the last word. Where it is free text, the usage is listed as a hint that completes nothing. */
export function complete(line: string, usages: readonly Usage[], valuesOf: ValuesOf): Completion[] {
  if (!line.startsWith("/")) return [];
  const words = wordsOf(line).map((word) => word.toLowerCase());
  const at = words.length - 1;
  const begun = words[at] ?? "";
  const before = at === 0 ? "/" : line.replace(/\S*$/, "");

  const found = usages.flatMap(({ usage, help }) => {
    const parts = usage.slice(1).split(" ");
    const part = parts[at];
    if (!part || !parts.slice(0, at).every((each, index) => isParameter(each) || each === words[index])) return [];
    if (!isParameter(part)) {
      const isLast = at === parts.length - 1;
      const label = at === 0 && !isLast ? `/${part}` : usage;
      const fits = part.startsWith(begun);
      return fits ? [{ line: `${before}${part}${isLast ? "" : " "}`, label, help: label === usage ? help : "" }] : [];
    }
    const values = valuesOf(part.replace(/\W/g, ""), usage).filter((value) => value.toLowerCase().includes(begun));
    if (values.length === 0) return [{ line, label: usage, help }];
    return values.map((value) => ({ line: `${before}${quoted(value)} `, label: value, help }));
  });

  const byLabel = new Map<string, Completion>();
  for (const each of found) if (!byLabel.get(each.label)?.help) byLabel.set(each.label, each);
  return [...byLabel.values()];
}

function quoted(value: string): string {
  return /[\s"]/.test(value) ? JSON.stringify(value) : value;
}
