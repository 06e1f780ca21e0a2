import { type Fault, startOf } from "../fault.ts";
import { readJson } from "./json.ts";
import { sourceOf } from "./syntax.ts";
import type { MapNode } from "./tree.ts";
import { readYaml } from "./yaml.ts";

/** A file's keys and values, or undefined if it cannot be read at all. An empty file says nothing. */
export function parseFile(file: string, text: string, faults: Fault[]): MapNode | undefined {
  try {
    const root = (/\.ya?ml$/i.test(file) ? readYaml : readJson)(sourceOf(file, unfenced(text), faults));
    if (!root || root.kind === "map") return root;
    const found = root.kind === "list" ? "a list" : "a single value";
    faults.push({ ...root.place, cause: `The file must hold keys and their values, not ${found}.` });
  } catch (error) {
    // Our own limits, or the stack's inside a parser.
    if (!(error instanceof RangeError)) throw error;
    faults.push({
      ...startOf(file),
      cause: "The file is nested too deeply, or its aliases stand for too many values.",
    });
  }
  return undefined;
}

/** An example copied from a manual may bring its Markdown fence along. The lines stay, so that places hold. */
function unfenced(text: string): string {
  return text.trimStart().startsWith("```") ? text.replace(/^```\w* *$/gm, "") : text;
}
