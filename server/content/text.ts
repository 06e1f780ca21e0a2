// Everything that a player reads is worded here, from the message catalogues.
import type { Language } from "../../shared/protocol/languages.ts";
import type { Content } from "./content.ts";
import type NAMES from "./defaults/locales/en/names.json";
import type SERVER from "./defaults/locales/en/server.json";
import { localeOf, type Values } from "./locales/locale.ts";

export type MessageKey = keyof typeof SERVER | keyof typeof NAMES;

/** Whom a text is for. A world is one: it stands for whoever's request it is running. */
export interface Reader {
  readonly content: Content;
  readonly language: Language;
}

export function readerOf({ content }: Pick<Reader, "content">, { language }: Pick<Reader, "language">): Reader {
  return { content, language };
}

export function t({ content, language }: Reader, key: MessageKey, values?: Values): string {
  return localeOf(content, language).format(key, values);
}

/** What the content no longer has goes by its id. */
export function nameOf(reader: Reader, kind: "species" | "item" | "mob" | "world", id: string): string {
  return localeOf(reader.content, reader.language).format(`${kind}.${id}.name`) || id;
}

export function descriptionOf({ content, language }: Reader, speciesId: string): string {
  return localeOf(content, language).format(`species.${speciesId}.description`);
}

const LISTS = new Map<Language, Intl.ListFormat>();

/** "a, b and c". */
export function listOf({ language }: Reader, parts: readonly string[]): string {
  const format = LISTS.get(language) ?? new Intl.ListFormat(language === "en" ? "en-GB" : language);
  LISTS.set(language, format);
  return format.format(parts);
}
