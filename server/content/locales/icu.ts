// ICU message syntax, as far as we need to look into it.
import { IntlMessageFormat } from "intl-messageformat";
import type { Language } from "../../../shared/protocol/languages.ts";

/** It throws if the message is malformed. Angle brackets are plain text, as in "/drop <slot>". */
export function compile(message: string, language: Language): IntlMessageFormat {
  return new IntlMessageFormat(message, language, undefined, { ignoreTag: true });
}

/** Whether a message shows anything other than its own characters. */
export function hasSyntax(message: string): boolean {
  return /[{}]|'['<>]/.test(message);
}

/** The message that shows exactly this text. */
export function verbatim(text: string): string {
  return hasSyntax(text) ? text.replace(/'/g, "''").replace(/[{}](?:[{}]|'')*/g, "'$&'") : text;
}

export type PlaceholderUse = "text" | "number" | "date" | "choice";

/** The parser's element types: argument, number, date, time, select and plural. */
const USES: Record<number, PlaceholderUse> = { 1: "text", 2: "number", 3: "date", 4: "date", 5: "choice", 6: "number" };

/** By name, the ways in which a message uses each of its placeholders. */
export function placeholdersOf(format: IntlMessageFormat): Map<string, Set<PlaceholderUse>> {
  const found = new Map<string, Set<PlaceholderUse>>();
  const elements = [...format.getAst()];
  for (const element of elements) {
    const use = USES[element.type];
    if (use && "value" in element) found.set(element.value, new Set(found.get(element.value)).add(use));
    if ("options" in element) for (const option of Object.values(element.options)) elements.push(...option.value);
  }
  return found;
}
