import type { Formula, Placeholder } from "./tree.ts";

/** A function takes as many operands as it has parameters. */
export const FUNCTIONS = {
  "+": (a: number, b: number) => a + b,
  "-": (a: number, b: number) => a - b,
  "*": (a: number, b: number) => a * b,
  "/": (a: number, b: number) => a / b,
  "^": (a: number, b: number) => a ** b,
  mod: (a: number, b: number) => a % b,
  min: (a: number, b: number) => Math.min(a, b),
  max: (a: number, b: number) => Math.max(a, b),
  floor: Math.floor,
  ceil: Math.ceil,
  round: Math.round,
  abs: Math.abs,
  sqrt: Math.sqrt,
};

export type FunctionName = keyof typeof FUNCTIONS;
export const FUNCTION_NAMES = Object.keys(FUNCTIONS).filter((name) => name.length > 1) as FunctionName[];

export function calculate<C>(formula: Formula, context: C, numberOf: (context: C, of: Placeholder) => number): number {
  if (typeof formula === "number") return formula;
  if (formula.kind === "math") return calculate(formula.formula, context, numberOf);
  if (formula.kind !== "call") return numberOf(context, formula);
  const [a = 0, b = 0] = formula.operands;
  return FUNCTIONS[formula.name](calculate(a, context, numberOf), calculate(b, context, numberOf));
}

/** Decimal digits only: not "", "0x10" or "Infinity". */
export function readNumber(text: string): number | undefined {
  const number = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
  return Number.isFinite(number) ? number : undefined;
}

/** To six decimals, so that 0.1 + 0.2 reads as 0.3. */
export function writeNumber(number: number): string {
  return String(Number.isInteger(number) ? number : Number(number.toFixed(6)));
}
