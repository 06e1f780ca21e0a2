// The parser's entry points, one for each kind of line. Each gives a tree or a located error, whatever the text.
import { amountOf, RANGES, subjectOf, variableNameOf } from "./arguments.ts";
import {
  lacksName,
  literalOf,
  type OnMention,
  type Parsed,
  type Piece,
  parsing,
  refuseAt,
  sourceOf,
  split,
} from "./line.ts";
import { scanFormula, scanLine } from "./placeholders.ts";
import { requirementOf } from "./requirement.ts";
import { rewardLineOf, variableValueOf } from "./reward-line.ts";
import { styledOf } from "./styles.ts";
import type { Formula, RewardLine, XpLine } from "./tree.ts";
import type { Vocabulary } from "./vocabulary.ts";

export type Parser<T> = (source: string, mention?: OnMention) => Parsed<T>;

const unheard: OnMention = () => undefined;

function parser<T>(treeOf: (whole: Piece) => T): Parser<T> {
  return (source, mention = unheard) => parsing(source, () => treeOf(scanLine(source, mention)));
}

function pair(whole: Piece, example: string): [Piece, Piece] {
  const [left, right] = split(whole, /->/g, 2);
  return [left, right ?? refuseAt(whole.to, `This line needs a "->", as in ${example}.`)];
}

export const parseRequirement = parser(requirementOf);
export const parseName = parser(styledOf);

/** A placeholder that needs what the game lacks stays as it was written. */
export const parseStyled = parser((whole) => {
  const { line } = whole;
  for (const [from, { end }] of line.hidden) {
    if (lacksName({ line, from, to: end })) line.hidden.set(from, { end, part: line.source.slice(from, end) });
  }
  return styledOf(whole);
});

export function rewardLineParser({ rewards }: Vocabulary): Parser<RewardLine> {
  return parser((whole) => rewardLineOf(whole, rewards));
}

export const parseXpLine = parser((whole): XpLine => {
  const [subject, amount] = pair(whole, "ZOMBIE -> 5");
  const line = { source: sourceOf(whole), subject: subjectOf(subject), amount: amountOf(amount, RANGES.xp) };
  return lacksName(amount) ? { ...line, amount: 0 } : line;
});

export const parseVariable = parser((whole) => {
  const [name, value] = pair(whole, "kills -> 0");
  const fixed = "A starting value is the same for every pet, so neither it nor its name can hold a placeholder.";
  return {
    name: literalOf(variableNameOf(name)) ?? refuseAt(name.from, fixed),
    value: literalOf(variableValueOf(value)) ?? refuseAt(value.from, fixed),
  };
});

export const parseFormula: Parser<Formula> = (source, mention = unheard) =>
  parsing(source, () => scanFormula(source, mention));
