// The small things that several kinds of line hold: numbers, subjects, variables' names and a leading [TAG].
import { quote } from "../fault.ts";
import { didYouMean, misspeltName } from "../names.ts";
import { readNumber } from "./arithmetic.ts";
import { LIMITS } from "./limits.ts";
import { isEmpty, literalOf, maskedOf, type Piece, refuseAt, slice, sourceOf, split, textOf, trim } from "./line.ts";
import type { Amount, Subject, Text } from "./tree.ts";

export interface Range {
  what: string;
  min: number;
  max: number;
  whole?: boolean;
}

/** A written number is held to these at load, and one that is filled in, at run time. */
export const RANGES = {
  percent: { what: "A chance", min: 0, max: 100 },
  volume: { what: "A volume", min: 0, max: 100 },
  pitch: { what: "A pitch", min: 0, max: 10 },
  seconds: { what: "An effect's time in seconds", min: 0, max: 1e6 },
  amplifier: { what: "An amplifier", min: 0, max: 9, whole: true },
  items: { what: "An amount of items", min: 0, max: LIMITS.items.most, whole: true },
  health: { what: "An amount of health", min: 0, max: 1e9 },
  taunt: { what: "A taunt's time in seconds", min: 0, max: 60 },
  xp: { what: "An amount of XP", min: 0, max: 1e12 },
  levels: { what: "A number of levels", min: 0, max: 1000, whole: true },
} satisfies Record<string, Range>;

export function isInRange(number: number, { min, max, whole }: Range): boolean {
  return number >= min && number <= max && (!whole || Number.isInteger(number));
}

export function outOfRange(written: string, { what, min, max, whole }: Range): string {
  return `${what} must be a ${whole ? "whole " : ""}number from ${min} to ${max}, not ${quote(written)}.`;
}

export function amountOf(piece: Piece, range: Range): Amount {
  const text = textOf(piece);
  const written = literalOf(text);
  if (written === undefined) {
    const stray = maskedOf(piece).search(/(?<!^)-|[^\d.\0-]/);
    if (stray < 0) return text;
    refuseAt(piece.from + stray, `${range.what} must be one number. Put a calculation inside %math_...%.`);
  }
  const number = readNumber(written);
  if (number !== undefined && isInRange(number, range)) return number;
  refuseAt(piece.from, `${outOfRange(written, range)}${/\d,\d/.test(written) ? " Use a point for decimals." : ""}`);
}

export function subjectOf(piece: Piece): Subject {
  const data = /:(\d{1,9})$/.exec(maskedOf(piece));
  const name = literalOf(textOf(trim(slice(piece, 0, data?.index))));
  if (name === undefined) refuseAt(piece.from, "A subject cannot hold a placeholder. Compare with [EVAL] instead.");
  if (name === "") refuseAt(piece.from, "A subject is expected here, such as ZOMBIE or ALL.");
  const id = /^all$/i.test(name) ? name : (piece.line.mention({ of: "subject", name }, piece.from) ?? name);
  return { name: id.toLowerCase(), ...(data && { data: Number(data[1]) }) };
}

export function variableNameOf(piece: Piece): Text {
  const { most } = LIMITS.nameLength;
  const name = textOf(piece).map((part) => (typeof part === "string" ? part.toLowerCase() : part));
  if (!/^[\p{L}\p{N}_.\0-]+$/u.test(maskedOf(piece)) || (literalOf(name)?.length ?? 0) > most) {
    const rule = `1 to ${most} letters, digits, underscores, hyphens or points`;
    refuseAt(piece.from, `A variable's name is ${rule}, not ${quote(sourceOf(piece))}.`);
  }
  return name;
}

/** The one of `names` that the piece spells, in any letter case. */
export function nameOf<T extends string>(piece: Piece, what: string, names: readonly T[]): T {
  const typed = sourceOf(piece);
  const name = names.find((each) => each.toLowerCase() === typed.toLowerCase());
  if (name) return name;
  if (isEmpty(piece)) refuseAt(piece.from, `The ${what}'s name is expected here.`);
  const choices = names.length <= 16 ? ` The choices are: ${names.join(", ")}.` : "";
  refuseAt(piece.from, `There is no ${what} ${quote(typed)}.${didYouMean(typed.slice(0, 100), names) || choices}`);
}

/** The same, or undefined for another game's or plugin's name. A slip from one of `names` is still refused. */
export function nameIfKnown<T extends string>(piece: Piece, what: "effect" | "reward", names: readonly T[]) {
  const name = sourceOf(piece);
  if (!/^[a-z][\w:]*$/i.test(name) || misspeltName(name, names)) return nameOf(piece, what, names);
  piece.line.mention({ of: "foreign", what, name, meant: didYouMean(name.slice(0, 100), names) }, piece.from);
  return undefined;
}

/** Takes `[TAG -> value] rest` apart. */
export function tagged<T extends string>(whole: Piece, tags: readonly T[]): { tag: T; value?: Piece; rest: Piece } {
  const piece = trim(whole);
  const masked = maskedOf(piece);
  if (!masked.startsWith("[")) {
    refuseAt(piece.from, `This line must start with ${tags.map((tag) => `[${tag}]`).join(" or ")}.`);
  }
  const end = masked.indexOf("]");
  if (end < 0) refuseAt(piece.from, 'This "[" is never closed with "]".');
  const [name, value] = split(slice(piece, 1, end), /->/g, 2);
  return { tag: nameOf(name, "tag", tags), value, rest: trim(slice(piece, end + 1)) };
}
