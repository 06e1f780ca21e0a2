import { readFileSync } from "node:fs";

/** A table with its columns aligned. */
export function table(heads, rows) {
  const widths = heads.map((head, column) => Math.max(head.length, ...rows.map((row) => `${row[column]}`.length)));
  const line = (cells) => `| ${cells.map((cell, column) => `${cell}`.padEnd(widths[column])).join(" | ")} |`;
  return [heads, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

/** By file name, the page's code blocks that begin with one in a comment. */
export function examplesIn(page) {
  const blocks = readFileSync(page, "utf8").matchAll(/^```\w+\n(\/\/ ([\w.-]+)\n.*?)^```/gms);
  return Object.fromEntries([...blocks].map(([, code, file]) => [file, code]));
}
