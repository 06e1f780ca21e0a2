// Where one character of a text value stands in its file, through quotes, escapes and folded lines.
import type { Place } from "../fault.ts";
import { fieldOf, nodeAt, type Path, placeAt, type TreeNode } from "./tree.ts";

/** `at` is an offset in the trimmed text at `path`, or "key" for the key that the value stands under. */
export function placeWithin(root: TreeNode, path: Path, at: number | "key"): Place {
  const parent = nodeAt(root, path.slice(0, -1));
  if (at === "key") return fieldOf(parent, String(path.at(-1)))?.place ?? placeAt(root, path);
  // A list of one line may be written as that line.
  const node = nodeAt(root, path) ?? parent;
  if (node?.kind !== "scalar" || node.written === undefined) return placeAt(root, path);

  const { text, written, place } = node;
  const before = text.slice(0, text.length - text.trimStart().length + at);
  let offset = /^(["']|[|>].*\n)?/.exec(written)?.[0].length ?? 0;
  for (const character of before) {
    const found = written.indexOf(character, offset);
    if (found < 0) return place;
    offset = found + character.length;
  }
  const next = text.charAt(before.length);
  const lines = written.slice(0, Math.max(offset, written.indexOf(next, offset))).split("\n");
  const column = (lines.at(-1)?.length ?? 0) + (lines.length > 1 ? 1 : place.column);
  return { file: place.file, line: place.line + lines.length - 1, column };
}
