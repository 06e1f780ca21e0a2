// JSON with comments and trailing commas.
import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { quote } from "../fault.ts";
import { distinctFields, MAX_DEPTH, type Source } from "./syntax.ts";
import { emptyMap, type TreeNode } from "./tree.ts";

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidNumberFormat: "This is not a number.",
  PropertyNameExpected: "A key in double quotes is expected here.",
  ValueExpected: "A value is expected here.",
  ColonExpected: "A colon is missing after the key.",
  CommaExpected: "A comma is missing before this.",
  CloseBraceExpected: 'A closing "}" is missing.',
  CloseBracketExpected: 'A closing "]" is missing.',
  EndOfFileExpected: 'There is more after the end of the outermost value. Is there a "}" too many?',
  UnexpectedEndOfComment: 'This comment has no closing "*/".',
  UnexpectedEndOfString: "This text has no closing double quote on its line.",
  UnexpectedEndOfNumber: "This number is unfinished.",
  InvalidUnicode: 'A "\\u" must be followed by four hexadecimal digits.',
  InvalidEscapeCharacter: 'A backslash in text must be doubled: "\\\\".',
  InvalidCharacter: "This text holds a control character.",
};

/** Undefined after a syntax fault. Only the first is reported, since the rest are mostly its echoes. */
export function readJson(source: Source): TreeNode | undefined {
  const errors: ParseError[] = [];
  // A raw tab is forbidden inside JSON text, and means the same as a space outside it.
  const text = source.text.replaceAll("\t", " ");
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return root ? convert(root, source, 0) : emptyMap(source.placeOf(0));
  source.faults.push({ ...source.placeOf(error.offset), cause: causeOf(error, text) });
  return undefined;
}

function causeOf({ error, offset, length }: ParseError, text: string): string {
  if (/^\d,\d/.test(text.slice(Math.max(0, offset - 2), offset + 1))) {
    return "A number cannot hold a comma. Write 1.5 for one and a half, and 1500 for fifteen hundred.";
  }
  const found = text.slice(offset, offset + length);
  if (/^(NaN|-?Infinity)$/.test(found)) return `${found} is not a usable number.`;
  if (found.startsWith("#")) return 'A comment in JSON starts with "//".';
  if (/^['‘’“”„]/.test(found)) return 'Keys and text need plain double quotes (").';
  const unexpected = `Unexpected ${quote(found)}. Keys and text need double quotes; true, false and null are in lower case.`;
  return CAUSES[printParseErrorCode(error)] ?? unexpected;
}

function convert(node: Node, source: Source, depth: number): TreeNode {
  if (depth > MAX_DEPTH) throw new RangeError("nested too deeply");
  const place = source.placeOf(node.offset);
  const children = node.children ?? [];
  if (node.type === "array") {
    return { kind: "list", place, items: children.map((child) => convert(child, source, depth + 1)) };
  }
  if (node.type !== "object") {
    const written = source.text.slice(node.offset, node.offset + node.length);
    return { kind: "scalar", place, value: node.value, text: node.type === "string" ? node.value : written, written };
  }
  const fields = children.flatMap(({ children: [key, value] = [] }) =>
    key && value
      ? [{ key: key.value, place: source.placeOf(key.offset), node: convert(value, source, depth + 1) }]
      : [],
  );
  return { kind: "map", place, fields: distinctFields(fields, source.faults) };
}
