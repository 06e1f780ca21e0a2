import { quote } from "../fault.ts";
import { didYouMean } from "../names.ts";
import { subjectOf, tagged } from "./arguments.ts";
import { readNumber } from "./arithmetic.ts";
import {
  isEmpty,
  lacksName,
  literalOf,
  maskedOf,
  type Piece,
  refuseAt,
  slice,
  sourceOf,
  split,
  textOf,
  trim,
} from "./line.ts";
import type { PlaceholderName } from "./placeholder-names.ts";
import type { Comparison, Requirement, Text } from "./tree.ts";
import { COMPARISONS, WORD_COMPARISONS } from "./vocabulary.ts";

const SYMBOL = COMPARISONS.join("|");
/** One that stands alone wins over a sign in the middle of a word. */
const OPERATORS = [
  new RegExp(`(?<=^|\\s)(?:${SYMBOL}|!?(?:${WORD_COMPARISONS.join("|")}))(?=\\s|$)`, "i"),
  new RegExp(`(?<![<>=!])(?:${SYMBOL})(?![<>=])`),
];
/** They give ids, whose letter case never matters. */
const IDS: readonly PlaceholderName[] = [
  "entity_type",
  "block",
  "itemstack_material",
  "world",
  "entity_world",
  "block_world",
  "from_world",
  "to_world",
];

export function requirementOf(whole: Piece): Requirement {
  const { tag, value, rest } = tagged(whole, ["EVENT", "EVAL"]);
  if (value) refuseAt(value.from, `[${tag}] takes nothing inside its brackets.`);
  const both = maskedOf(rest).indexOf("&&");
  if (both >= 0) refuseAt(rest.from + both, 'A requirement has no "&&". Give each its own line: all must hold.');
  const alternatives = split(rest, /\|\|/g);
  const source = sourceOf(whole);
  if (tag === "EVENT") return { source, subjects: alternatives.map(subjectOf) };
  const comparisons = alternatives.map(comparisonOf).filter((_, index) => !lacksName(alternatives[index] as Piece));
  return { source, comparisons, ...(lacksName(whole) && { isPartial: true }) };
}

function comparisonOf(piece: Piece): Comparison {
  const masked = maskedOf(piece);
  const match = OPERATORS.map((pattern) => pattern.exec(masked)).find(Boolean) ?? refuseWithoutOperator(piece);
  const written = match[0].toLowerCase();
  const word = WORD_COMPARISONS.find((each) => each.toLowerCase() === written.replace("!", ""));
  const operator = word ?? (written as Comparison["operator"]);
  const left = sideOf(trim(slice(piece, 0, match.index)), operator);
  const rightPiece = trim(slice(piece, match.index + written.length));
  const right = sideOf(rightPiece, operator);
  const comparesId = [left, right].some(isId);
  const name = comparesId && /^(equals|[=!]=)/.test(operator) ? literalOf(right) : undefined;
  const id = name && piece.line.mention({ of: "compared id", name }, rightPiece.from);
  return {
    left,
    operator,
    right: id ? [id] : right,
    negated: word !== undefined && written.startsWith("!"),
    ignoresCase: comparesId || operator === "equalsIgnoreCase",
  };
}

function isId([part, ...others]: Text): boolean {
  return others.length === 0 && typeof part === "object" && part.kind === "named" && IDS.includes(part.name);
}

function sideOf(piece: Piece, operator: string): Text {
  if (isEmpty(piece)) refuseAt(piece.from, `"${operator}" needs a value on each side. Write "" for an empty one.`);
  const text = maskedOf(piece) === '""' ? [] : textOf(piece);
  if (!/^[<>]/.test(operator)) return text;
  const written = literalOf(text);
  const isNumber = written === undefined ? /^-?[\d.\0]+$/.test(maskedOf(piece)) : readNumber(written) !== undefined;
  if (isNumber) return text;
  const advice = written === undefined ? " Put a calculation inside %math_...%." : "";
  refuseAt(piece.from, `"${operator}" compares numbers, and ${quote(sourceOf(piece))} is not one.${advice}`);
}

function refuseWithoutOperator(piece: Piece): never {
  const masked = maskedOf(piece);
  const sign = /[<>=!]*=[<>=]*/.exec(masked);
  if (sign) {
    const meant = COMPARISONS.find((each) => each === `${sign[0].replaceAll("=", "")}=`) ?? "==";
    refuseAt(piece.from + sign.index, `There is no comparison "${sign[0]}". Did you mean "${meant}"?`);
  }
  for (const { 0: word, index } of masked.matchAll(/[a-z_]{4,}/gi)) {
    const meant = didYouMean(word, WORD_COMPARISONS);
    if (meant) refuseAt(piece.from + index, `There is no comparison ${quote(word)}.${meant}`);
  }
  refuseAt(piece.from, `A comparison needs one of: ${[...COMPARISONS, ...WORD_COMPARISONS].join(" ")}.`);
}
