// From a place in a file back to the field that was written there.
import type { FieldFault, FieldPath } from "../../../shared/protocol/editing.ts";
import { type Fault, formatFault, type Place } from "../../content/fault.ts";
import type { TreeNode } from "../../content/files/tree.ts";

interface Mark {
  place: Place;
  path: FieldPath;
  isMap: boolean;
  /** A text may be folded over several lines. */
  lastLine: number;
}

/** Every key and value, parents before their children. */
function marksOf(node: TreeNode, path: FieldPath = []): Mark[] {
  const folds = node.kind === "scalar" ? (node.written?.trimEnd().match(/\n/g)?.length ?? 0) : 0;
  const own = { place: node.place, path, isMap: node.kind === "map", lastLine: node.place.line + folds };
  if (node.kind === "scalar") return [own];
  if (node.kind === "list") return [own, ...node.items.flatMap((item, index) => marksOf(item, [...path, index]))];
  const below = node.fields.flatMap(({ key, place, node }) => [
    { place, path: [...path, key], isMap: false, lastLine: place.line },
    ...marksOf(node, [...path, key]),
  ]);
  return [own, ...below];
}

/** Where in its file an entry's own keys begin: a file may hold several pets. */
export function rootOf(file: TreeNode, entry: TreeNode): FieldPath {
  const { line, column } = entry.place;
  return marksOf(file).find(({ place, isMap }) => isMap && place.line === line && place.column === column)?.path ?? [];
}

/** `entry` is the merged tree that the faults were found in. A fault may point into the middle of a line of script. */
export function fieldFaults(faults: readonly Fault[], entry: TreeNode | undefined): FieldFault[] {
  const marks = entry ? marksOf(entry) : [];
  return faults.map((fault) => {
    const before = marks
      .filter(({ place, lastLine }) => place.file === fault.file && fault.line <= lastLine && order(place, fault) <= 0)
      .sort((a, b) => order(a.place, b.place));
    const path = before.at(-1)?.path;
    return path ? { path, cause: fault.cause } : { path: [], cause: formatFault(fault) };
  });
}

function order(a: Place, b: Place): number {
  return a.line - b.line || a.column - b.column;
}
