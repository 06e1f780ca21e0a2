// The spellings that can only mean one thing.
import type { TreeNode } from "./tree.ts";

/** A quoted number counts. "1,5" and "10%" do not: each could stand for two different numbers. */
export function numberIn(node: TreeNode): number | undefined {
  if (node.kind !== "scalar") return undefined;
  if (typeof node.value === "number") return node.value;
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(node.text.trim()) ? Number(node.text) : undefined;
}

export function booleanIn(node: TreeNode): boolean | undefined {
  if (node.kind !== "scalar") return undefined;
  if (/^(true|yes|on)$/i.test(node.text.trim())) return true;
  return /^(false|no|off)$/i.test(node.text.trim()) ? false : undefined;
}

/** The choice that `typed` spells, in any letter case and with any spaces, hyphens or underscores. */
export function choiceIn<T extends string>(typed: string, choices: readonly T[]): T | undefined {
  const fold = (text: string) =>
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s_-]/g, "");
  return choices.find((choice) => choice === typed) ?? choices.find((choice) => fold(choice) === fold(typed));
}
