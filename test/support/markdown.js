import { readFileSync } from "node:fs";

export const code = (text) => `\`${text}\``;

/** Columns are not padded, so that one longer cell changes one line of a generated page. */
export function table(heads, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  return [line(heads), `|${"---|".repeat(heads.length)}`, ...rows.map(line)].join("\n");
}

/** By file name, the page's code blocks that begin with one in a comment. */
export function examplesIn(page) {
  const blocks = readFileSync(page, "utf8").matchAll(/^```\w+\n(\/\/ ([\w.-]+)\n.*?)^```/gms);
  return Object.fromEntries([...blocks].map(([, code, file]) => [file, code]));
}
