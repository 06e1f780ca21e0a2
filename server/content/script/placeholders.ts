// Finds the placeholders in a line, with the formulas inside them.
import { quote } from "../fault.ts";
import { didYouMean, misspeltName } from "../names.ts";
import { FUNCTION_NAMES, FUNCTIONS, type FunctionName } from "./arithmetic.ts";
import { LIMITS } from "./limits.ts";
import { type Line, literalOf, MASK, type OnMention, type Piece, refuseAt } from "./line.ts";
import { PLACEHOLDERS, type PlaceholderName } from "./placeholder-names.ts";
import type { Formula, Placeholder, Text } from "./tree.ts";

interface Cursor {
  source: string;
  at: number;
  depth: number;
  mention: OnMention;
}

const OPENINGS = ["%math_", "%variable_", "%text_", "%rng_", "{local_math_", "{random_"];

/** PlaceholderAPI's names for ours. */
const ALIASES = new Map<string, PlaceholderName>([
  ["player_name", "player"],
  ["player_displayname", "player"],
  ["player_world", "world"],
]);
/** Another plugin's, such as `%shop_price:Iron Bar%`. It can hold a space only after a colon. */
const FOREIGN = /%[a-z][a-z\d-]*_[^%\s:]*(?::[^%]*)?%|%[a-z]\w*%/iy;

export function scanLine(source: string, listener: OnMention): Piece {
  const lacking: number[] = [];
  const mention: OnMention = (name, at) => {
    const answer = listener(name, at);
    if (answer === null || name.of === "foreign") lacking.push(at);
    return answer;
  };
  const stray = source.indexOf(MASK);
  if (stray >= 0) refuseAt(stray, "A line cannot hold a NUL character.");
  const line: Line = { source, masked: "", hidden: new Map(), mention, lacking };
  const cursor = { source, at: 0, depth: 0, mention };
  while (cursor.at < source.length) {
    const start = cursor.at;
    const part = take(cursor, /\\([%&|:{])/y)?.[1] ?? placeholder(cursor);
    if (part === undefined) line.masked += source.charAt(cursor.at++);
    else {
      line.hidden.set(start, { end: cursor.at, part });
      line.masked += MASK.repeat(cursor.at - start);
    }
  }
  return { line, from: 0, to: source.length };
}

/** A line that is one formula, with nothing around it. */
export function scanFormula(source: string, mention: OnMention): Formula {
  const cursor = { source, at: 0, depth: 0, mention };
  const formula = sum(cursor, true);
  if (!take(cursor, /\s*$/y)) refuseAt(cursor.at, "An operator is expected here: + - * / or ^.");
  return formula;
}

function take(cursor: Cursor, pattern: RegExp): RegExpExecArray | null {
  pattern.lastIndex = cursor.at;
  const match = pattern.exec(cursor.source);
  if (match) cursor.at += match[0].length;
  return match;
}

function expect(cursor: Cursor, pattern: RegExp, what: string): void {
  if (!take(cursor, pattern)) refuseAt(cursor.at, `${what} is expected here.`);
}

function nested<T>(cursor: Cursor, parse: () => T): T {
  const { most } = LIMITS.nesting;
  if (++cursor.depth > most) refuseAt(cursor.at, `This is nested more than ${most} levels deep.`);
  const tree = parse();
  cursor.depth--;
  return tree;
}

/** Undefined, with the cursor unmoved, where a "%" or "{" is only text, as in "50% more". */
function placeholder(cursor: Cursor): Placeholder | undefined {
  const start = cursor.at;
  if (!"%{".includes(cursor.source.charAt(start))) return undefined;
  if (take(cursor, /%math_/iy)) return math(cursor, "%");
  if (take(cursor, /\{local_math_/iy)) return math(cursor, "}");
  if (take(cursor, /%rng_/iy)) return random(cursor, start, /\s*,/y, '","', "%");
  if (take(cursor, /\{random_/iy)) return random(cursor, start, /\s*-/y, '"-"', "}");
  if (take(cursor, /%variable_/iy)) return variable(cursor);
  if (take(cursor, /%text_/iy)) return message(cursor);
  const index = take(cursor, /%args_(\d{1,3})%/iy)?.[1];
  if (index === undefined) return named(cursor);
  if (Number(index) === 0) refuseAt(start, "Arguments count from 1: the first is %args_1%.");
  cursor.mention({ of: "placeholder", name: "args" }, start);
  return { kind: "argument", index: Number(index) };
}

function named(cursor: Cursor): Placeholder | undefined {
  const start = cursor.at;
  const [, opening = "", word = "", closing] = take(cursor, /([%{])([a-z]\w*)(%?)/iy) ?? [];
  const name = (closing && ALIASES.get(word.toLowerCase())) || word.toLowerCase();
  if (opening === "%" && Object.hasOwn(PLACEHOLDERS, name)) {
    if (!closing) refuseAt(cursor.at, `%${name} needs its closing "%".`);
    cursor.mention({ of: "placeholder", name: name as PlaceholderName }, start);
    return { kind: "named", name: name as PlaceholderName };
  }
  const stem = `${opening}${name.slice(0, name.lastIndexOf("_") + 1)}`;
  const form = name.includes("_") && misspeltName(stem, OPENINGS) ? didYouMean(stem, OPENINGS) : "";
  const names = [...Object.keys(PLACEHOLDERS), ...ALIASES.keys(), "args_1"];
  const hint = () =>
    didYouMean(
      `%${word}%`,
      names.map((each) => `%${each}%`),
    );
  if (opening === "%" && closing && (form || misspeltName(name, names))) {
    refuseAt(start, `There is no placeholder ${quote(`%${word}%`)}.${hint() || form}`);
  }
  if (form) refuseAt(start, `No placeholder starts with ${quote(stem)}.${form}`);
  cursor.at = start;
  const foreign = take(cursor, FOREIGN)?.[0];
  if (foreign === undefined) return undefined;
  cursor.mention({ of: "foreign", what: "placeholder", name: foreign, meant: hint() }, start);
  // It only holds the place: whatever needs it is left out of the tree.
  return { kind: "variable", name: [] };
}

function close(cursor: Cursor, closing: "%" | "}", what: string): void {
  expect(cursor, closing === "%" ? /\s*%/y : /\s*\}/y, `${what} "${closing}"`);
}

function math(cursor: Cursor, closing: "%" | "}"): Placeholder {
  const formula = sum(cursor, closing === "}");
  close(cursor, closing, "An operator or the formula's closing");
  return { kind: "math", formula };
}

function random(cursor: Cursor, start: number, between: RegExp, shown: string, closing: "%" | "}"): Placeholder {
  cursor.mention({ of: "placeholder", name: "random" }, start);
  const min = operand(cursor, false);
  expect(cursor, between, `A ${shown} between the lowest and the highest number`);
  const max = operand(cursor, false);
  close(cursor, closing, "The closing");
  if (typeof min === "number" && typeof max === "number" && min > max) {
    refuseAt(start, `The lowest number comes first, and ${min} is above ${max}.`);
  }
  return { kind: "random", min, max };
}

function variable(cursor: Cursor): Placeholder {
  const braced = take(cursor, /\{/y);
  const start = cursor.at;
  const name: Text = [];
  for (;;) {
    const part = take(cursor, /[\p{L}\p{N}_.-]+/uy)?.[0] ?? (braced && nested(cursor, () => placeholder(cursor)));
    if (!part) break;
    name.push(typeof part === "string" ? part.toLowerCase() : part);
  }
  if (name.length === 0) refuseAt(start, "A variable's name is expected here, as in %variable_{kills}%.");
  expect(cursor, braced ? /\}%/y : /%/y, `The closing "${braced ? "}%" : "%"}" of the variable`);
  cursor.mention({ of: "read variable", name: literalOf(name) ?? "" }, start);
  return { kind: "variable", name };
}

function message(cursor: Cursor): Placeholder {
  const start = cursor.at;
  const name = take(cursor, /\{([\w.-]{1,100})\}%/y)?.[1];
  const key = `script.${name?.toLowerCase() ?? refuseAt(start, "A key is expected here, as in %text_{greeting}%.")}`;
  cursor.mention({ of: "text", name: key }, start + 1);
  return { kind: "message", key };
}

function call(name: string, ...operands: Formula[]): Formula {
  return { kind: "call", name: name as FunctionName, operands };
}

/** After an operand, "%" closes a `%math_`; elsewhere it can mean the remainder. Before one, it opens a placeholder. */
function sum(cursor: Cursor, hasRemainder: boolean): Formula {
  let left = product(cursor, hasRemainder);
  for (;;) {
    const sign = take(cursor, /\s*([+-])/y)?.[1];
    if (!sign) return left;
    left = call(sign, left, product(cursor, hasRemainder));
  }
}

function product(cursor: Cursor, hasRemainder: boolean): Formula {
  let left = power(cursor, hasRemainder);
  for (;;) {
    const sign = take(cursor, hasRemainder ? /\s*([*/%])/y : /\s*([*/])/y)?.[1];
    if (!sign) return left;
    left = call(sign === "%" ? "mod" : sign, left, power(cursor, hasRemainder));
  }
}

function power(cursor: Cursor, hasRemainder: boolean): Formula {
  const rest = () => nested(cursor, () => power(cursor, hasRemainder));
  if (take(cursor, /\s*-/y)) return call("-", 0, rest());
  const base = operand(cursor, hasRemainder);
  return take(cursor, /\s*\^/y) ? call("^", base, rest()) : base;
}

function operand(cursor: Cursor, hasRemainder: boolean): Formula {
  take(cursor, /\s*/y);
  const start = cursor.at;
  const digits = take(cursor, /-?(\d{1,15}(\.\d+)?|\.\d+)/y)?.[0];
  if (digits) return Number(digits);
  return nested(cursor, () => {
    const [opened, word] = take(cursor, /([a-z]*)\(/iy) ?? [];
    if (!opened) return placeholder(cursor) ?? refuseAt(start, "A number or a placeholder is expected here.");
    const name = FUNCTION_NAMES.find((each) => each === word?.toLowerCase());
    if (word && !name) refuseAt(start, `There is no function ${quote(word)}.${didYouMean(word, FUNCTION_NAMES)}`);
    const first = sum(cursor, hasRemainder);
    const takesTwo = name !== undefined && FUNCTIONS[name].length === 2;
    if (takesTwo) expect(cursor, /\s*,/y, `A "," and the second number of ${name}`);
    const operands = takesTwo ? [first, sum(cursor, hasRemainder)] : [first];
    expect(cursor, /\s*\)/y, 'A closing ")"');
    return name ? call(name, ...operands) : first;
  });
}
