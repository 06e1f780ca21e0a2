// One language's messages for one content: the shipped catalogue, the content's own names, then the data folder's.
import type { Language } from "../../../shared/protocol/languages.ts";
import type { Content } from "../content.ts";
import { compile, hasSyntax, verbatim } from "./icu.ts";
import { type Labelled, labelsOf } from "./labels.ts";
import { shippedCatalogues } from "./shipped.ts";

export type Values = Record<string, string | number | boolean>;

export type Worded = Labelled & Pick<Content, "messages"> & Partial<Pick<Content, "additions" | "config">>;

const LABEL_KEY = /^(species|item|mob|world|skillTree|skill)\..+\.(name|description)$/;

export class Locale {
  /** Every key, with English for what the language lacks. */
  readonly messages: Map<string, string>;
  readonly #language: Language;
  readonly #compiled = new Map<string, (values?: Values) => string>();

  constructor(content: Worded, language: Language) {
    this.#language = language;
    const { en: english, [language]: translated } = shippedCatalogues();
    const { en: ownEnglish, [language]: own } = content.messages;
    this.messages = new Map([...english, ...ownEnglish, ...translated, ...own]);
    const present = labelsOf(content);
    if (content.config?.shipped === false) {
      for (const key of english.keys()) if (LABEL_KEY.test(key) && !present.has(key)) this.messages.delete(key);
    }
    const labels = [...present].filter(([key]) => !own.has(key));
    for (const [key, { text, composed }] of labels) {
      // A shipped translation holds only while the content has the text that it was made from.
      if (composed || verbatim(text) === english.get(key)) continue;
      const message = ownEnglish.get(key) ?? verbatim(text);
      if (message) this.messages.set(key, message);
      else this.messages.delete(key);
    }
    for (const [key, { composed }] of labels) {
      if (!composed) continue;
      this.messages.set(key, verbatim(this.format(composed.pattern, { species: this.format(composed.species) })));
    }
  }

  /** An unknown key gives no text. */
  format(key: string, values?: Values): string {
    return (this.#compiled.get(key) ?? this.#compile(key))?.(values) ?? "";
  }

  #compile(key: string): ((values?: Values) => string) | undefined {
    const message = this.messages.get(key);
    if (message === undefined) return undefined;
    const format = hasSyntax(message) ? compile(message, this.#language) : undefined;
    const compiled = format ? (values?: Values) => String(format.format(values)) : () => message;
    this.#compiled.set(key, compiled);
    return compiled;
  }
}

/** Kept beside the content, not in it, because the content is plain data. */
const LOCALES = new WeakMap<Worded, Partial<Record<Language, Locale>>>();

export function localeOf(content: Worded, language: Language): Locale {
  const known = LOCALES.get(content)?.[language];
  if (known) return known;
  const locale = new Locale(content, language);
  LOCALES.set(content, { ...LOCALES.get(content), [language]: locale });
  return locale;
}
