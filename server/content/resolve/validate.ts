// A draft becomes an entry: its schema's refusals are put into words, each at the place that caused it.

import { z } from "zod";
import { quote } from "../fault.ts";
import { DEFAULTS_FOLDER } from "../files/folder.ts";
import type { Draft } from "../files/layer.ts";
import { fieldsOf, isNull, nodeAt, type Path, placeAt, type TreeNode } from "../files/tree.ts";
import { placeWithin } from "../files/within.ts";
import { conform, hint, type Scope } from "./conform.ts";

export interface Entry<T> {
  id: string;
  value: T;
  /** Whether a file said anything at this path, rather than a default. */
  says(path: Path): boolean;
  /** Whether the value at this path is from the file that has the last word, and not from a shipped one under it. */
  isOwn(path: Path): boolean;
  /** Whether the value at this path is from one of the package's files. */
  isShipped(path: Path): boolean;
  /** The keys written at this path, those that the schema lacks included. */
  keysAt(path: Path): string[];
  /** Reports a fault that involves the values at these paths. */
  fault(cause: string, ...paths: Path[]): void;
  /** The same for what loads and can do nothing. With no path it is about the whole entry. */
  warn(cause: string, path?: Path): void;
  /** Reports one at a character of the text at this path, or at its key. */
  faultWithin(cause: string, path: Path, at: number | "key", isWarning?: boolean): void;
}

/** Undefined if the schema refuses it. */
export function validate<T>(draft: Draft, schema: z.core.$ZodType<T>, scope: Scope): Entry<T> | undefined {
  const { id, node } = draft;
  const value = recall(draft, schema, scope) ?? parse(draft, schema, scope);
  if (value === undefined) return undefined;
  return {
    id,
    value: value,
    says: (path) => isGiven(nodeAt(node, path)),
    isOwn: (path) => placeAt(node, path).file === draft.place.file,
    isShipped: (path) => placeAt(node, path).file.startsWith(DEFAULTS_FOLDER),
    keysAt: (path) => fieldsOf(nodeAt(node, path)).map(({ key }) => key),
    fault(cause, ...paths) {
      // Of two values that clash, the one in the overriding file is the one that can be edited.
      const places = paths.map((path) => placeAt(node, path));
      const place = places.find(({ file }) => file === draft.place.file) ?? places[0] ?? draft.place;
      scope.faults.push({ ...place, cause });
    },
    warn(cause, path) {
      scope.faults.push({ ...(path ? placeAt(node, path) : draft.place), cause, isWarning: true });
    },
    faultWithin(cause, path, at, isWarning) {
      scope.faults.push({ ...placeWithin(node, path, at), cause, ...(isWarning && { isWarning }) });
    },
  };
}

/** Most drafts are shipped ones that no file overrides: the same object, with the same outcome, at every load. */
const sound = new WeakMap<Draft, { schema: unknown; value: unknown; mentioned: Scope["mentioned"] }>();

function recall<T>(draft: Draft, schema: z.core.$ZodType<T>, { ids, mentioned }: Scope): T | undefined {
  const earlier = sound.get(draft);
  if (earlier?.schema !== schema) return undefined;
  if (earlier.mentioned.some(({ referent, typed, id }) => ids[referent]?.get(typed) !== id)) return undefined;
  mentioned.push(...earlier.mentioned);
  return structuredClone(earlier.value) as T;
}

function parse<T>(draft: Draft, schema: z.core.$ZodType<T>, scope: Scope): T | undefined {
  const { id, node } = draft;
  const firstMention = scope.mentioned.length;
  const firstFault = scope.faults.length;
  const result = z.safeParse(schema, conform(node, schema, scope));
  const explained = scope.faults.slice(firstFault);
  for (const issue of result.error?.issues ?? []) {
    const place = placeAt(node, issue.path);
    // An unknown id is not also a malformed one, and a misspelt key is not also a missing one.
    const misspelt = `Did you mean "${String(issue.path.at(-1))}"?`;
    const isEcho = nodeAt(node, issue.path)
      ? explained.some(
          ({ file, line, column }) => file === place.file && line === place.line && column === place.column,
        )
      : explained.some(({ cause }) => cause.endsWith(misspelt));
    if (isEcho) continue;
    scope.faults.push({ ...place, cause: `${nameOf(issue.path) || id} ${complaint(issue, nodeAt(node, issue.path))}` });
  }
  if (scope.faults.length === firstFault && result.success) {
    sound.set(draft, { schema, value: structuredClone(result.data), mentioned: scope.mentioned.slice(firstMention) });
  }
  return result.data;
}

function isGiven(node: TreeNode | undefined): node is TreeNode {
  return node !== undefined && !isNull(node);
}

function nameOf(path: Path): string {
  return path
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step).slice(0, 64)}`))
    .join("")
    .replace(/^\./, "");
}

const EXPECTED: Record<string, string> = {
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  string: "text",
  array: "a list in [ ]",
  object: "keys and values in { }",
  record: "keys and values in { }",
};

function complaint(issue: z.core.$ZodIssue, node: TreeNode | undefined): string {
  if (!node || (isNull(node) && typeof issue.path.at(-1) === "string")) return "is missing.";
  const typed = node.kind === "scalar" ? node.text : "";
  const found = node.kind === "scalar" ? quote(node.value) : node.kind === "list" ? "a list" : "keys and values";
  switch (issue.code) {
    case "invalid_type": {
      const advice = issue.expected === "number" ? numberAdvice(typed) : "";
      return `must be ${EXPECTED[issue.expected] ?? issue.expected}, not ${found}.${advice}`;
    }
    case "invalid_value":
      return `cannot be ${found}.${hint(typed, issue.values.map(String))}`;
    case "too_small":
      return `must ${bound(issue.origin, issue.inclusive ? "at least" : "above", issue.minimum, found)}.`;
    case "too_big":
      return `must ${bound(issue.origin, issue.inclusive ? "at most" : "below", issue.maximum, found)}.`;
    case "invalid_key":
      return `is not a usable name: it ${issue.issues[0]?.message}.`;
    default:
      // A rule about a whole list or map is not broken by its being one.
      return node.kind === "scalar" || issue.code !== "custom"
        ? `${issue.message}, not ${found}.`
        : `${issue.message}.`;
  }
}

function bound(origin: string, relation: string, limit: number | bigint, found: string): string {
  if (origin === "string") return `have ${relation} ${limit} character${limit === 1 ? "" : "s"}`;
  if (origin === "array") return `have ${relation} ${limit} ${limit === 1 ? "entry" : "entries"}`;
  return `be ${relation} ${limit}, not ${found}`;
}

function numberAdvice(typed: string): string {
  if (/\d,\d/.test(typed)) return " Use a point for decimals, and nothing between thousands.";
  return typed.includes("%") ? " Leave out the % sign, and see whether this field takes a fraction or a percent." : "";
}
