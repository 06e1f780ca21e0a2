// YAML, with anchors, aliases and `<<` merges inside a fixed budget.
import { isAlias, isMap, isScalar, isSeq, type Node, parseDocument, visit, type YAMLMap } from "yaml";
import { type Place, quote } from "../fault.ts";
import { distinctFields, MAX_DEPTH, type Source } from "./syntax.ts";
import { emptyMap, type Field, fieldsOf, scalarNode, type TreeNode } from "./tree.ts";

/** A few lines of aliases of aliases can stand for billions of values. */
export const MAX_VALUES = 200_000;

const CAUSES: Record<string, string> = {
  TAB_AS_INDENT: "YAML is indented with spaces, never tabs.",
  MULTILINE_IMPLICIT_KEY: 'A "key: value" is expected here, with a space after the colon.',
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation here and on the next line. Text that holds ": " needs quotes.',
  MULTIPLE_DOCS: 'A file holds one document. Remove this "---", or move what follows it to a file of its own.',
};

const NEEDS_QUOTES = `Text that starts with "[", "%" or a colour code needs quotes around it, as in '&aHello'.`;

interface Reading extends Source {
  aliased: Map<unknown, Node>;
  values: number;
}

/** Undefined after a syntax fault. Only the first is reported, since the rest are mostly its echoes. */
export function readYaml(source: Source): TreeNode | undefined {
  const document = parseDocument(source.text, { uniqueKeys: false, prettyErrors: false, merge: false });
  const problems = [...document.errors, ...document.warnings].map(({ code, message, pos }) => ({
    ...source.placeOf(pos[0]),
    cause: missingQuotes(source.text, pos[0]) ?? CAUSES[code] ?? `${message.split("\n")[0]}.`,
  }));
  const anchors = new Map<string, Node>();
  const aliased = new Map<unknown, Node>();
  visit(document, {
    Node(_, node) {
      if (!isAlias(node)) return void (node.anchor && anchors.set(node.anchor, node));
      const target = anchors.get(node.source);
      if (target) return void aliased.set(node, target);
      const cause = `No anchor is named ${quote(node.source)}. Text that starts with "*" needs quotes.`;
      problems.push({ ...source.placeOf(node.range?.[0] ?? 0), cause });
    },
  });
  // YAML would take the "&6Magic" of "&6Magic Apple" for an anchor, and leave only "Apple".
  const used = new Set(aliased.values());
  for (const [name, node] of anchors) {
    const isText = isScalar(node) && (node.value === null || typeof node.value === "string");
    if (!isText || used.has(node) || !/^[0-9a-fk-or#]/i.test(name)) continue;
    const at = source.text.lastIndexOf(`&${name}`, node.range?.[0]);
    problems.push({ ...source.placeOf(at), cause: NEEDS_QUOTES });
  }
  if (problems[0]) return void source.faults.push(problems[0]);
  const start = source.placeOf(0);
  if (isBlank(document.contents)) return emptyMap(start);
  return convert(document.contents, start, { ...source, aliased, values: 0 }, 0);
}

/** The likely cause of any syntax fault on a line that looks like a script's. */
function missingQuotes(text: string, offset: number): string | undefined {
  const start = text.lastIndexOf("\n", offset - 1) + 1;
  return /^ *(- +|[\w-]+: +)(\[(EVENT|EVAL|CHANCE)|%|&[0-9a-fk-or#])/i.test(text.slice(start, offset + 20))
    ? NEEDS_QUOTES
    : undefined;
}

function isBlank(node: unknown): boolean {
  return node === null || (isScalar(node) && node.value === null && node.source === "");
}

function convert(written: unknown, fallback: Place, reading: Reading, depth: number): TreeNode {
  if (depth > MAX_DEPTH || ++reading.values > MAX_VALUES) throw new RangeError("too many values");
  const node = reading.aliased.get(written) ?? written;
  if (!isMap(node) && !isSeq(node) && !isScalar(node)) return scalarNode(null, fallback);
  const place = node.range ? reading.placeOf(node.range[0]) : fallback;
  if (isMap(node)) return { kind: "map", place, fields: convertFields(node, place, reading, depth + 1) };
  if (isSeq(node)) {
    return { kind: "list", place, items: node.items.map((item) => convert(item, place, reading, depth + 1)) };
  }
  const { value, source: text = String(value) } = node;
  const isPlain = value === null || typeof value === "number" || typeof value === "boolean";
  const asWritten = reading.text.slice(node.range?.[0], node.range?.[1]);
  return { kind: "scalar", place, value: isPlain ? value : text, text, written: asWritten };
}

function convertFields(map: YAMLMap, mapPlace: Place, reading: Reading, depth: number): Field[] {
  const own: Field[] = [];
  const inherited: Field[] = [];
  for (const pair of map.items) {
    const name = convert(pair.key, mapPlace, reading, depth);
    const { place } = name;
    const node = convert(pair.value, place, reading, depth);
    if (name.kind !== "scalar") reading.faults.push({ ...place, cause: "A key must be a plain name." });
    else if (isBlank(pair.value)) {
      const cause = `${quote(name.text)} has no value. Give it one or remove it; text that starts with "#" needs quotes.`;
      reading.faults.push({ ...place, cause });
    } else if (name.text !== "<<") own.push({ key: name.text, place, node });
    else if (node.kind === "scalar") reading.faults.push({ ...place, cause: '"<<" takes an alias, such as *base.' });
    else inherited.push(...(node.kind === "list" ? node.items : [node]).flatMap(fieldsOf));
  }
  const fields = new Map(distinctFields(own, reading.faults).map((field) => [field.key.toLowerCase(), field]));
  for (const field of inherited) if (!fields.has(field.key.toLowerCase())) fields.set(field.key.toLowerCase(), field);
  return [...fields.values()];
}
