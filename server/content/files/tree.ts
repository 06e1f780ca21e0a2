// A parsed file in which every value remembers where it was written, so that a fault found after merging
// still points into the right file. Trees are never changed: the shipped ones are shared between loads.
import type { Place } from "../fault.ts";

export type Scalar = string | number | boolean | null;

export interface ScalarNode {
  kind: "scalar";
  place: Place;
  value: Scalar;
  /** As it was typed: `007` is the number 7, but a name of "007". */
  text: string;
  /** As it stands in the file, with its quotes and escapes. */
  written?: string;
}

export interface ListNode {
  kind: "list";
  place: Place;
  items: readonly TreeNode[];
}

export interface Field {
  key: string;
  place: Place;
  node: TreeNode;
  /** In another system's file, a key or a mob that we lack is a warning. This ends its sentence. */
  ifUnknown?: string;
}

export interface MapNode {
  kind: "map";
  place: Place;
  /** No two keys are the same, whatever their letter case. */
  fields: readonly Field[];
}

export type TreeNode = ScalarNode | ListNode | MapNode;
export type Path = readonly PropertyKey[];

export function scalarNode(value: Scalar, place: Place): ScalarNode {
  return { kind: "scalar", place, value, text: String(value) };
}

export function emptyMap(place: Place): MapNode {
  return { kind: "map", place, fields: [] };
}

export function isNull(node: TreeNode): boolean {
  return node.kind === "scalar" && node.value === null;
}

export function fieldsOf(node: TreeNode | undefined): readonly Field[] {
  return node?.kind === "map" ? node.fields : [];
}

export function fieldOf(node: TreeNode | undefined, key: string): Field | undefined {
  const wanted = key.toLowerCase();
  return fieldsOf(node).find((field) => field.key.toLowerCase() === wanted);
}

export function nodeAt(node: TreeNode | undefined, [step, ...rest]: Path): TreeNode | undefined {
  if (step === undefined || node === undefined) return node;
  return nodeAt(node.kind === "list" ? node.items[Number(step)] : fieldOf(node, String(step))?.node, rest);
}

export function textAt(node: TreeNode, path: Path): string | undefined {
  const found = nodeAt(node, path);
  return found?.kind === "scalar" && found.value !== null ? found.text.trim() : undefined;
}

/** Where the value at `path` was written; for one that is absent, where its nearest parent was. */
export function placeAt(node: TreeNode, path: Path): Place {
  return nodeAt(node, path)?.place ?? placeAt(node, path.slice(0, -1));
}

/** Maps merge key by key; anything else, a list included, is replaced whole. */
export function mergeTrees(base: TreeNode, override: TreeNode): TreeNode {
  if (base.kind !== "map" || override.kind !== "map") return override;
  const fields = new Map(base.fields.map((field) => [field.key.toLowerCase(), field]));
  for (const field of override.fields) {
    const old = fields.get(field.key.toLowerCase());
    const merged = old ? { ...field, key: old.key, node: mergeTrees(old.node, field.node) } : field;
    fields.set(field.key.toLowerCase(), merged);
  }
  return { kind: "map", place: override.place, fields: [...fields.values()] };
}

export function plainValue(node: TreeNode): unknown {
  if (node.kind === "scalar") return node.value;
  if (node.kind === "list") return node.items.map(plainValue);
  return Object.fromEntries(node.fields.map((field) => [field.key, plainValue(field.node)]));
}
