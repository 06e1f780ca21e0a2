// From a JSON Merge Patch of an entry to the fewest changes in the file that overrides it.
import { isDeepStrictEqual } from "node:util";
import { type FieldPath, isValues, type Values } from "../../../shared/protocol/editing.ts";
import { SPECIES_ALIASES, SWITCHED_GROWTH } from "../../content/files/dialects.ts";
import { parseFile } from "../../content/files/parse.ts";
import { fieldOf, fieldsOf, nodeAt, plainValue, type TreeNode } from "../../content/files/tree.ts";
import type { Splice } from "./splice.ts";
import { spliceJson } from "./splice-json.ts";
import { spliceYaml } from "./splice-yaml.ts";

export interface Target {
  file: string;
  text: string;
  /** Where the entry is in the file. */
  root: FieldPath;
  shipped: TreeNode | undefined;
}

/** The file's new text; undefined if it could not be changed without changing something else, as an anchor would. */
export function patchText({ file, text, root, shipped }: Target, changes: Values): string | undefined {
  const tree = parseFile(file, text, []);
  if (!tree) return undefined;
  const own = nodeAt(tree, root);
  const splices = patchMap(root, own, shipped, inDialectOf(own, changes));
  const patched = splices.reduce(/\.ya?ml$/i.test(file) ? spliceYaml : spliceJson, text);
  const result = parseFile(file, patched, []);
  const expected = splices.reduce((values, splice) => applied(values, splice.path, splice), plainValue(tree));
  return result && isDeepStrictEqual(plainValue(result), expected) ? patched : undefined;
}

/** A species that was written with the keys of Pets+ is edited under those keys. */
function inDialectOf(own: TreeNode | undefined, changes: Values): Values {
  const entries = Object.entries(changes).flatMap(([key, value]): [string, unknown][] => {
    const alias = Object.entries(SPECIES_ALIASES).find(([alias, name]) => name === key && fieldOf(own, alias))?.[0];
    const amount: [string, null][] = Object.hasOwn(SWITCHED_GROWTH, key) ? [[`${key}Value`, null]] : [];
    return [[alias ?? key, value], ...amount];
  });
  return Object.fromEntries(entries);
}

function patchMap(path: FieldPath, own: TreeNode | undefined, shipped: TreeNode | undefined, patch: Values): Splice[] {
  return Object.entries(patch).flatMap(([key, value]): Splice[] => {
    const [field, usual] = [fieldOf(own, key), fieldOf(shipped, key)?.node];
    const here = [...path, field?.key ?? key];
    if (field?.node.kind === "map" && isValues(value)) return patchMap(here, field.node, usual, value);
    if (field && value === null && !usual) return [{ op: "remove", path: here }];
    if (field) return rewrite(here, field.node, isValues(value) ? replacing(usual, value) : value);
    const override = overriding(usual, value);
    return override === undefined ? [] : [{ op: "insert", path: here, value: override }];
  });
}

/** What must be written to lay `patch` over the shipped value; undefined if nothing. */
function overriding(shipped: TreeNode | undefined, patch: unknown): unknown {
  if (!isValues(patch)) return isDeepStrictEqual(shipped ? plainValue(shipped) : null, patch) ? undefined : patch;
  const entries = Object.entries(patch)
    .map(([key, value]) => [key, overriding(fieldOf(shipped, key)?.node, value)])
    .filter(([, value]) => value !== undefined);
  return entries.length > 0 || !shipped ? Object.fromEntries(entries) : undefined;
}

/** For a map that the file had taken away whole: the shipped keys that `values` does not name must stay away. */
function replacing(shipped: TreeNode | undefined, values: Values): Values {
  return { ...Object.fromEntries(fieldsOf(shipped).map(({ key }) => [key, null])), ...values };
}

/** Makes `old` into `value`, and touches only the parts that differ, so that a list keeps its comments. */
function rewrite(path: FieldPath, old: TreeNode, value: unknown): Splice[] {
  if (isDeepStrictEqual(plainValue(old), value)) return [];
  if (old.kind === "list" && Array.isArray(value)) return rewriteList(path, old.items, value);
  if (old.kind !== "map" || !isValues(value)) return [{ op: "replace", path, value }];
  const kept = Object.keys(value).map((key) => fieldOf(old, key));
  return [
    ...Object.entries(value).flatMap(([key, part], index): Splice[] => {
      const field = kept[index];
      return field
        ? rewrite([...path, field.key], field.node, part)
        : [{ op: "insert", path: [...path, key], value: part }];
    }),
    ...old.fields.flatMap((field): Splice[] =>
      kept.includes(field) ? [] : [{ op: "remove", path: [...path, field.key] }],
    ),
  ];
}

function rewriteList(path: FieldPath, items: readonly TreeNode[], values: unknown[]): Splice[] {
  const old = items.map(plainValue);
  const splices: Splice[] = [];
  let next = 0;
  for (const [index, value] of values.entries()) {
    const found = old.findIndex((each, at) => at >= next && isDeepStrictEqual(each, value));
    for (; next < found; next++) splices.push({ op: "remove", path: [...path, index] });
    const item = items[next];
    const isWantedLater = found < 0 && values.slice(index + 1).some((later) => isDeepStrictEqual(later, old[next]));
    if (!item || isWantedLater) splices.push({ op: "insert", path: [...path, index], value });
    else {
      splices.push(...rewrite([...path, index], item, value));
      next++;
    }
  }
  for (; next < old.length; next++) splices.push({ op: "remove", path: [...path, values.length] });
  return splices;
}

function applied(values: unknown, [step = "", ...rest]: FieldPath, splice: Splice): unknown {
  const old = (values as Values)[step];
  const added = rest.length > 0 ? [applied(old, rest, splice)] : splice.op === "remove" ? [] : [splice.value];
  if (Array.isArray(values)) {
    return values.toSpliced(Number(step), rest.length === 0 && splice.op === "insert" ? 0 : 1, ...added);
  }
  const others = Object.entries(values as Values).filter(([key]) => key !== step);
  return Object.fromEntries([...others, ...added.map((value) => [step, value])]);
}
