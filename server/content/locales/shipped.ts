// The package's own catalogues. Tests check them, so here they are only parsed.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LANGUAGES, type Language } from "../../../shared/protocol/languages.ts";
import { DEFAULTS_FOLDER } from "../files/folder.ts";

/** ICU messages by key. */
export type Messages = ReadonlyMap<string, string>;
export type Catalogues = Readonly<Record<Language, Messages>>;

export function byLanguage<T>(make: (language: Language) => T): Record<Language, T> {
  return Object.fromEntries(LANGUAGES.map((language) => [language, make(language)])) as Record<Language, T>;
}

let parsed: Catalogues | undefined;

export function shippedCatalogues(): Catalogues {
  parsed ??= byLanguage((language) => {
    const folder = join(DEFAULTS_FOLDER, "locales", language);
    const files = readdirSync(folder).filter((name) => name.endsWith(".json"));
    return new Map(files.flatMap((name) => Object.entries(JSON.parse(readFileSync(join(folder, name), "utf8")))));
  });
  return parsed;
}
