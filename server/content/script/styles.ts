// Colour codes and JSON text components become spans here, at load, so a value that is filled in later has no style.
import { type ParseError, parse } from "jsonc-parser";
import { z } from "zod";
import type { TextStyle } from "../../../shared/protocol/text.ts";
import { quote } from "../fault.ts";
import { didYouMean } from "../names.ts";
import { LIMITS } from "./limits.ts";
import { MASK, maskedOf, type Piece, refuseAt, slice, textOf } from "./line.ts";
import type { Styled, Text } from "./tree.ts";

/** In the order of their codes, 0 to f. */
const COLORS = new Map([
  ["black", "#000000"],
  ["dark_blue", "#0000aa"],
  ["dark_green", "#00aa00"],
  ["dark_aqua", "#00aaaa"],
  ["dark_red", "#aa0000"],
  ["dark_purple", "#aa00aa"],
  ["gold", "#ffaa00"],
  ["gray", "#aaaaaa"],
  ["dark_gray", "#555555"],
  ["blue", "#5555ff"],
  ["green", "#55ff55"],
  ["aqua", "#55ffff"],
  ["red", "#ff5555"],
  ["light_purple", "#ff55ff"],
  ["yellow", "#ffff55"],
  ["white", "#ffffff"],
]);
const FORMATS = { k: "obfuscated", l: "bold", m: "strikethrough", n: "underlined", o: "italic" } as const;
const CODE = /[&§](#[0-9a-f]{6}|[0-9a-fk-or])/gi;

/** A colour ends the formats before it. */
function restyled(style: TextStyle, written: string): TextStyle {
  const code = written.toLowerCase();
  if (code === "r") return {};
  if (code in FORMATS) return { ...style, [FORMATS[code as keyof typeof FORMATS]]: true };
  return { color: code.startsWith("#") ? code : [...COLORS.values()][Number.parseInt(code, 16)] };
}

function runsOf(text: string, first: TextStyle): { style: TextStyle; from: number; to: number }[] {
  const runs = [];
  let [style, from] = [first, 0];
  for (const { 0: whole, 1: code = "", index } of text.matchAll(CODE)) {
    runs.push({ style, from, to: index });
    [style, from] = [restyled(style, code), index + whole.length];
  }
  return [...runs, { style, from, to: text.length }].filter((run) => run.from < run.to);
}

export function styledOf(piece: Piece): Styled {
  return runsOf(maskedOf(piece), {}).map(({ style, from, to }) => ({ style, text: textOf(slice(piece, from, to)) }));
}

const flag = z.boolean().optional();
const componentSchema = z.strictObject({
  text: z.string().default(""),
  color: z.string().optional(),
  bold: flag,
  italic: flag,
  underlined: flag,
  strikethrough: flag,
  obfuscated: flag,
  extra: z.array(z.unknown()).default([]),
  hoverEvent: z.object({ value: z.unknown().optional(), contents: z.unknown().optional() }).optional(),
  clickEvent: z.object({ value: z.string() }).optional(),
});

/** While the JSON is read, each placeholder is one character from this private range. */
const FIRST_STAND_IN = 0xf000;
const STAND_IN = /([\uf000-\uf3ff])/;

export function componentOf(piece: Piece): Styled {
  const masked = maskedOf(piece);
  if (STAND_IN.test(masked)) refuseAt(piece.from, "JSON text cannot hold the characters U+F000 to U+F3FF.");
  const parts: Text = [];
  const offsets: number[] = [];
  let json = "";
  for (let at = 0; at < masked.length; at++) {
    const hidden = piece.line.hidden.get(piece.from + at);
    if (!hidden && masked[at] === MASK) continue;
    offsets.push(piece.from + at);
    json += hidden ? String.fromCharCode(FIRST_STAND_IN + parts.push(hidden.part) - 1) : masked[at];
  }
  const errors: ParseError[] = [];
  const root: unknown = parse(json, errors);
  if (errors[0]) {
    const cause = 'This is not JSON such as {"text": "Hi %player%", "color": "gold"}. A placeholder goes in a string.';
    refuseAt(offsets[errors[0].offset] ?? piece.to, cause);
  }
  const filled = (text: string): Text =>
    text.split(STAND_IN).map((part, at) => (at % 2 ? (parts[part.charCodeAt(0) - FIRST_STAND_IN] ?? part) : part));
  return flatten(root, { style: {} }, { at: piece.from, filled }, 0);
}

interface Reading {
  at: number;
  filled(text: string): Text;
}

function flatten(value: unknown, outer: Omit<Styled[number], "text">, reading: Reading, depth: number): Styled {
  const { at, filled } = reading;
  if (depth > LIMITS.nesting.most) refuseAt(at, `This is nested more than ${LIMITS.nesting.most} levels deep.`);
  if (Array.isArray(value)) return value.flatMap((each) => flatten(each, outer, reading, depth + 1));
  const { data, error } = componentSchema.safeParse(typeof value === "string" ? { text: value } : value);
  if (!data) {
    const [issue] = error.issues;
    const key = issue?.code === "unrecognized_keys" ? issue.keys[0] : undefined;
    if (key === undefined) refuseAt(at, `In this text component: ${issue?.path.join(".")} ${issue?.message}.`);
    refuseAt(at, `A text component has no ${quote(key)}.${didYouMean(key, Object.keys(componentSchema.shape))}`);
  }
  const { text, color: named, extra, hoverEvent, clickEvent, ...formats } = data;
  const color = named && (/^#[0-9a-f]{6}$/i.test(named) ? named : COLORS.get(named.toLowerCase()));
  if (named && !color) refuseAt(at, `There is no colour ${quote(named)}.${didYouMean(named, COLORS.keys())}`);
  const hover = hoverEvent && flatten(hoverEvent.contents ?? hoverEvent.value, { style: {} }, reading, depth + 1);
  const own = {
    ...outer,
    style: { ...outer.style, ...formats, ...(color && { color: color.toLowerCase() }) },
    ...(hover && { hover: hover.flatMap((span) => span.text) }),
    ...(clickEvent && { suggest: filled(clickEvent.value) }),
  };
  const spans = runsOf(text, own.style).map(({ style, from, to }) => ({
    ...own,
    style,
    text: filled(text.slice(from, to)),
  }));
  return [...spans, ...flatten(extra, own, reading, depth + 1)];
}
