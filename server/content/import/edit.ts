// Puts imported values into a file that exists already, keeping its comments and its other values.

import { isDeepStrictEqual } from "node:util";
import { applyEdits, modify } from "jsonc-parser";
import { parseDocument } from "yaml";
import { isValues } from "../../../shared/protocol/editing.ts";
import type { Fault } from "../fault.ts";
import { parseFile } from "../files/parse.ts";
import { fieldOf, nodeAt, plainValue, type TreeNode } from "../files/tree.ts";
import type { Values } from "./plan.ts";

export interface Edited {
  text: string;
  /** The values that someone had chosen and that `text` replaces. An unedited copy of a shipped value is not one. */
  replaced: Fault[];
}

export function editFile(file: string, text: string, values: Values, shipped: TreeNode | undefined): Edited {
  const edited: Edited = { text, replaced: [] };
  const visit = (parent: TreeNode | undefined, path: string[], wanted: Values) => {
    for (const [name, value] of Object.entries(wanted)) {
      const field = fieldOf(parent, name);
      const here = [...path, field?.key ?? name];
      if (field?.node.kind === "map" && isValues(value)) {
        visit(field.node, here, value);
        continue;
      }
      const [current, usual] = [field?.node, nodeAt(shipped, here)].map((node) => node && plainValue(node));
      if (isDeepStrictEqual(current, value)) continue;
      if (field && !isDeepStrictEqual(current, usual)) {
        const cause = `${here.join(".")} is ${JSON.stringify(current)} here, and ${JSON.stringify(value)} in the import.`;
        edited.replaced.push({ ...field.place, cause });
      }
      edited.text = setValue(file, edited.text, here, value);
    }
  };
  visit(parseFile(file, text, []), [], values);
  return edited;
}

function setValue(file: string, text: string, path: string[], value: unknown): string {
  if (!/\.ya?ml$/i.test(file)) {
    return applyEdits(text, modify(text, path, value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
  }
  const document = parseDocument(text);
  document.setIn(path, value);
  return document.toString();
}
