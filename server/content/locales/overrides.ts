// The data folder's messages, each checked against the English one that it stands in for.
import type { Language } from "../../../shared/protocol/languages.ts";
import { type Fault, quote } from "../fault.ts";
import type { Layer } from "../files/layer.ts";
import { didYouMean } from "../names.ts";
import { displayName } from "../schemas/fields.ts";
import { compile, type PlaceholderUse, placeholdersOf } from "./icu.ts";
import { type Labelled, labelsOf } from "./labels.ts";
import { byLanguage, type Catalogues, shippedCatalogues } from "./shipped.ts";

/** What `%text_{key}%` can name: our own, and any that the data folder has in English. */
export function scriptTextKeys({ messages }: Layer): Set<string> {
  const own = messages.flatMap(({ language, key }) => (language === "en" ? [key.toLowerCase()] : []));
  return new Set([...shippedCatalogues().en.keys(), ...own].filter((key) => key.startsWith("script.")));
}

export function resolveMessages(layer: Layer, content: Labelled, faults: Fault[]): Catalogues {
  const { messages, drafts, unread } = layer;
  const english = shippedCatalogues().en;
  const own = byLanguage(() => new Map<string, string>());
  if (messages.length === 0) return own;
  const keys = new Map(
    [...english.keys(), ...scriptTextKeys(layer), ...labelsOf(content).keys()].map((key) => [key.toLowerCase(), key]),
  );
  const sections = { species: drafts["pet-types"], item: drafts.items, mob: drafts.mobs, world: drafts.worlds };
  /** An entry with faults of its own is missing from the content, which is no fault of its translation. */
  const namesFaultyEntry = (key: string) => {
    const [, section, id = ""] =
      /^(species|item|mob|world)\.(.+?)(?:\.ability\..+)?\.(?:name|description)$/.exec(key.toLowerCase()) ?? [];
    return faults.length > 0 && section && (unread.has(id) || sections[section as keyof typeof sections].has(id));
  };
  const found: Fault[] = [];
  const firstPlaces = new Map<string, string>();

  for (const { language, key: written, place, node } of messages) {
    const key = keys.get(written.toLowerCase());
    const first = firstPlaces.get(`${language} ${key}`);
    if (key === undefined) {
      const hint = node.kind === "map" ? ' Write each key in full, as "a.b".' : didYouMean(written, keys.values());
      if (!namesFaultyEntry(written)) found.push({ ...place, cause: `There is no message ${quote(written)}.${hint}` });
    } else if (first) {
      found.push({ ...place, cause: `${quote(key)} is already defined at ${first}.` });
    } else if (node.kind !== "scalar" || node.value === null) {
      found.push({ ...node.place, cause: "A message must be text, in quotes." });
    } else {
      firstPlaces.set(`${language} ${key}`, `${place.file}:${place.line}`);
      const isName = NAME_KEY.test(key);
      const message = isName ? node.text.trim() : node.text;
      const causes = faultsOfMessage(message, language, english.get(key) ?? "");
      if (isName && !displayName.safeParse(message).success)
        causes.push(`A name is 1 to ${displayName.maxLength} characters on one line, with no control characters.`);
      found.push(...causes.map((cause) => ({ ...node.place, cause })));
      own[language].set(key, message);
    }
  }
  faults.push(...found);
  return own;
}

const NAME_KEY = /^(species|variant|item|mob|world)\..+\.name$/;

const SYNTAX_ERRORS: Record<string, string> = {
  EXPECT_ARGUMENT_CLOSING_BRACE: 'a "{" is never closed',
  EMPTY_ARGUMENT: '"{}" names no placeholder',
  MALFORMED_ARGUMENT: "a placeholder is one word in braces, such as {name}",
  MISSING_OTHER_CLAUSE: 'a plural or select needs an "other" case',
  INVALID_ARGUMENT_TYPE: "after a placeholder's comma comes plural, select or number",
};

/** A message may leave placeholders out. It may not add any, or count with one that the English does not count with. */
export function faultsOfMessage(message: string, language: Language, english: string): string[] {
  const given = placeholdersOf(compile(english, "en"));
  try {
    const format = compile(message, language);
    const causes = [...placeholdersOf(format)].flatMap(([name, uses]) => faultOfUse(name, uses, given) ?? []);
    // Some styles, such as a currency without its code, fail only when they are used.
    if (causes.length === 0) format.format(Object.fromEntries([...given.keys()].map((name) => [name, 1])));
    return causes;
  } catch (error) {
    const { message: code } = error as Error;
    return [`This message is malformed: ${SYNTAX_ERRORS[code] ?? code.toLowerCase().replace(/_/g, " ")}.`];
  }
}

function faultOfUse(name: string, uses: Set<PlaceholderUse>, given: Map<string, Set<PlaceholderUse>>) {
  const allowed = given.get(name);
  if (!allowed) {
    const names = [...given.keys()].map((each) => `{${each}}`).join(", ");
    return `This message has no placeholder {${name}}. It has ${names || "none"}.`;
  }
  const wrong = (["number", "date"] as const).find((use) => uses.has(use) && !allowed.has(use));
  return wrong && `{${name}} is not a ${wrong} in this message, so write it as plain {${name}}.`;
}
