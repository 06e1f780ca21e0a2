// Whether an action's requirements hold. Judging changes nothing that another requirement could see.
import { quote } from "../../content/fault.ts";
import { readNumber } from "../../content/script/arithmetic.ts";
import type { Comparison, Requirement, Subject } from "../../content/script/tree.ts";
import { type Happening, type Run, spend } from "./state.ts";
import { fill } from "./values.ts";

export function matches({ subject, data = 0 }: Happening, wanted: Subject): boolean {
  return (wanted.name === "all" || wanted.name === subject?.toLowerCase()) && (wanted.data ?? data) === data;
}

/** Any requirement fits that is not about the event's subject. */
export function fitsSubject(happening: Happening, requirement: Requirement): boolean {
  return !("subjects" in requirement) || requirement.subjects.some((subject) => matches(happening, subject));
}

export function holds(run: Run, requirement: Requirement): boolean {
  run.source = requirement.source;
  spend(run, 1);
  const seen = run.trace && ([] as string[]);
  const passed =
    "subjects" in requirement
      ? fitsSubject(run.happening, requirement)
      : requirement.comparisons.some((comparison) => {
          const [left, right] = [fill(run, comparison.left), fill(run, comparison.right)];
          seen?.push(`${quote(left)} ${comparison.negated ? "!" : ""}${comparison.operator} ${quote(right)}`);
          return compare(comparison, left, right) !== comparison.negated;
        });
  run.trace?.({ step: "requirement", text: requirement.source, passed, detail: seen?.join(" || ") || undefined });
  return passed;
}

/** Text that is no number is neither above nor below anything, so a player's words cannot make this fail. */
function compare({ operator, ignoresCase }: Comparison, leftText: string, rightText: string): boolean {
  const left = ignoresCase ? leftText.toLowerCase() : leftText;
  const right = ignoresCase ? rightText.toLowerCase() : rightText;
  switch (operator) {
    case "equals":
    case "equalsIgnoreCase":
      return left === right;
    case "startsWith":
      return left.startsWith(right);
    case "contains":
      return left.includes(right);
    case "==":
      return left === right || numberIn(left) === numberIn(right);
    case "!=":
      return left !== right && numberIn(left) !== numberIn(right);
    case "<":
      return numberIn(left) < numberIn(right);
    case "<=":
      return numberIn(left) <= numberIn(right);
    case ">":
      return numberIn(left) > numberIn(right);
    case ">=":
      return numberIn(left) >= numberIn(right);
  }
}

function numberIn(text: string): number {
  return text === "" ? 0 : (readNumber(text) ?? Number.NaN);
}
