// What the JSON and YAML readers share: places, limits, and the rules for keys.
import { LineCounter } from "yaml";
import { type Fault, type Place, quote } from "../fault.ts";
import type { Field } from "./tree.ts";

export const MAX_DEPTH = 40;

/** Keys for editors and readers, which mean nothing to the server. */
const ANNOTATION = /^(\$schema|\$comment|_+comment\w*|\/\/.*)$/i;

export interface Source {
  text: string;
  faults: Fault[];
  placeOf(offset: number): Place;
}

export function sourceOf(file: string, text: string, faults: Fault[]): Source {
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (const { index } of text.matchAll(/\n/g)) lines.addNewLine(index + 1);
  return {
    text,
    faults,
    placeOf(offset) {
      const { line, col } = lines.linePos(offset);
      return { file, line, column: col };
    },
  };
}

/** Drops annotations, and reports a repeated key: nobody can tell which of the two was meant. */
export function distinctFields(fields: readonly Field[], faults: Fault[]): Field[] {
  const seen = new Map<string, Field>();
  for (const field of fields) {
    const key = field.key.trim();
    if (ANNOTATION.test(key)) continue;
    const first = seen.get(key.toLowerCase());
    if (!first) seen.set(key.toLowerCase(), { ...field, key });
    else faults.push({ ...field.place, cause: `${quote(key)} is given twice, first on line ${first.place.line}.` });
  }
  return [...seen.values()];
}
