import type { FieldPath } from "../../../shared/protocol/editing.ts";

/** One change to a file's text. The parent of `path` exists, and its keys are spelt as in the file. */
export type Splice = { op: "replace" | "insert"; path: FieldPath; value: unknown } | { op: "remove"; path: FieldPath };

/** The step by which the file is indented. */
export function indentOf(text: string): string {
  return /^([ \t]+)[^\s#/*-]/m.exec(text)?.[1] ?? "  ";
}
