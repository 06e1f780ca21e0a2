// jsonc-parser's own `modify` reflows the lines that it touches, and moves or drops the comments beside them.
import { createScanner, findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { isValues } from "../../../shared/protocol/editing.ts";
import { indentOf, type Splice } from "./splice.ts";

const INLINE_COLUMNS = 100;

export function spliceJson(written: string, splice: Splice): string {
  const text = treeOf(written) ? written : `${written}${/[^\n]$/.test(written) ? "\n" : ""}{}\n`;
  const parent = findNodeAtLocation(treeOf(text) as Node, splice.path.slice(0, -1));
  const children = parent?.children;
  if (!parent || !children) return text;
  const key = splice.path.at(-1);
  const index = typeof key === "number" ? key : children.findIndex((child) => child.children?.[0]?.value === key);
  if (splice.op === "insert") {
    const label = typeof key === "string" ? `${JSON.stringify(key)}: ` : "";
    const render = (margin: string) => label + layOut(splice.value, margin, indentOf(text));
    return insert(text, parent, typeof key === "number" ? key : children.length, render);
  }
  const child = children[index];
  if (!child) return text;
  if (splice.op === "remove") return remove(text, child, children[index - 1]);
  const old = child.type === "property" ? (child.children?.[1] ?? child) : child;
  return cut(text, old.offset, endOf(old), layOut(splice.value, marginAt(text, old.offset), indentOf(text)));
}

function treeOf(text: string): Node | undefined {
  return parseTree(text, [], { allowTrailingComma: true, allowEmptyContent: true });
}

function insert(text: string, parent: Node, index: number, render: (margin: string) => string): string {
  const [previous, next] = [parent.children?.[index - 1], parent.children?.[index]];
  const inside = parent.offset + 1;
  if (!previous) {
    const outer = marginAt(text, parent.offset);
    const isTall = text.slice(inside, next?.offset ?? endOf(parent)).includes("\n");
    const margin = next ? marginAt(text, next.offset) : outer + indentOf(text);
    if (isTall) return cut(text, inside, inside, `\n${margin}${render(margin)}${next ? "," : ""}`);
    if (next) return cut(text, next.offset, next.offset, `${render(outer)}, `);
    return cut(
      text,
      inside,
      inside,
      parent.type === "array" ? render(outer) : `\n${margin}${render(margin)}\n${outer}`,
    );
  }
  const end = endOf(previous);
  const margin = marginAt(text, previous.offset);
  const comma = commaAfter(text, end);
  const from = comma === undefined ? end : comma + 1;
  // The new line goes after any comment that trails the one before, which is about that one.
  const trail = /^(?:[ \t]|\/\*.*?\*\/)*(?:\/\/.*)?(?=\n)/.exec(text.slice(from))?.[0];
  if (trail === undefined) return cut(text, end, end, `, ${render(margin)}`);
  const line = `\n${margin}${render(margin)}`;
  return cut(text, from, from + trail.length, comma === undefined ? `,${trail}${line}` : `${trail}${line},`);
}

function remove(text: string, child: Node, previous: Node | undefined): string {
  const own = commaAfter(text, endOf(child));
  const comma = own ?? (previous && commaAfter(text, endOf(previous)));
  const bare = comma === undefined ? text : cut(text, comma, comma + 1, "");
  const start = own === undefined && comma !== undefined ? child.offset - 1 : child.offset;
  const [before, after] = [bare.slice(0, start), bare.slice(start + child.length)];
  const isAlone = /\n[ \t]*$/.test(before) && /^[ \t]*\n/.test(after);
  if (isAlone) return before.replace(/\n[ \t]*$/, "") + after.replace(/^[ \t]*/, "");
  return own === undefined ? before.replace(/(?<=\S) $/, "") + after : before + after.replace(/^ +/, "");
}

function commaAfter(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** On one line if it fits, as the shipped files are. */
function layOut(value: unknown, margin: string, step: string): string {
  if (!Array.isArray(value) && !isValues(value)) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const parts = Object.entries(value).map(
    ([key, part]) => (isList ? "" : `${JSON.stringify(key)}: `) + layOut(part, margin + step, step),
  );
  const [open, close] = isList ? "[]" : "{}";
  const padding = isList || parts.length === 0 ? "" : " ";
  const line = `${open}${padding}${parts.join(", ")}${padding}${close}`;
  if (parts.length === 0 || (margin.length + line.length <= INLINE_COLUMNS && !line.includes("\n"))) return line;
  return `${open}\n${parts.map((part) => margin + step + part).join(",\n")}\n${margin}${close}`;
}

function marginAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function cut(text: string, from: number, to: number, replacement: string): string {
  return text.slice(0, from) + replacement + text.slice(to);
}
