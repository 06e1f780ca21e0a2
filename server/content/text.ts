// Everything that a player reads is worded here, from the message catalogues.

import { parseFullId } from "../../shared/protocol/copies.ts";
import type { Language } from "../../shared/protocol/languages.ts";
import type { PetKind } from "../../shared/rules/kinds.ts";
import type BACKPACKS from "./defaults/locales/en/backpacks.json";
import type BREEDING from "./defaults/locales/en/breeding.json";
import type COPIES from "./defaults/locales/en/copies.json";
import type FINDING from "./defaults/locales/en/finding.json";
import type GROWTH from "./defaults/locales/en/growth.json";
import type MODERATION from "./defaults/locales/en/moderation.json";
import type NAMES from "./defaults/locales/en/names.json";
import type RANKINGS from "./defaults/locales/en/rankings.json";
import type RULES from "./defaults/locales/en/rules.json";
import type SCRIPTS from "./defaults/locales/en/scripts.json";
import type SERVER from "./defaults/locales/en/server.json";
import type WINDOWS from "./defaults/locales/en/windows.json";
import { abilityKey } from "./locales/labels.ts";
import { localeOf, type Values, type Worded } from "./locales/locale.ts";
import { byLanguage, shippedCatalogues } from "./locales/shipped.ts";
import { nearestName } from "./names.ts";

export type MessageKey =
  | keyof typeof FINDING
  | keyof typeof GROWTH
  | keyof typeof BACKPACKS
  | keyof typeof BREEDING
  | keyof typeof RANKINGS
  | keyof typeof COPIES
  | keyof typeof RULES
  | keyof typeof SCRIPTS
  | keyof typeof SERVER
  | keyof typeof NAMES
  | keyof Pick<typeof WINDOWS, "ui.hud.capped">
  | keyof typeof MODERATION;

/** Whom a text is for. A world is one: it stands for whoever's request it is running. */
export interface Reader {
  readonly content: Worded;
  readonly language: Language;
}

/** For where there is no content to hand: the shipped English. */
export const ENGLISH: Reader = {
  content: {
    species: new Map(),
    items: new Map(),
    mobs: new Map(),
    worlds: new Map(),
    skillTrees: new Map(),
    messages: byLanguage(() => new Map()),
  },
  language: "en",
};

export function readerOf({ content }: Pick<Reader, "content">, { language }: Pick<Reader, "language">): Reader {
  return { content, language };
}

export function t({ content, language }: Reader, key: MessageKey, values?: Values): string {
  return localeOf(content, language).format(key, values);
}

/** What the content no longer has goes by its id. */
export function nameOf(
  reader: Reader,
  kind: "species" | "item" | "mob" | "world" | "skillTree" | "skill",
  id: string,
): string {
  return localeOf(reader.content, reader.language).format(`${kind}.${id}.name`) || id;
}

/** The first copy, like an instance, goes by the world's own name. */
export function copyName(reader: Reader, fullId: string): string {
  const { world: id, copy = 1 } = parseFullId(fullId);
  const world = nameOf(reader, "world", id);
  return copy === 1 ? world : t(reader, "copyName", { world, copy });
}

export function variantName({ content, language }: Reader, { nameKey }: { nameKey: string }): string {
  return localeOf(content, language).format(nameKey);
}

export function descriptionOf({ content, language }: Reader, speciesId: string): string {
  return localeOf(content, language).format(`species.${speciesId}.description`);
}

export function abilityText(
  { content, language }: Reader,
  speciesId: string,
  id: string,
  part: "name" | "description",
): string {
  const species = content.species.get(speciesId);
  return species ? localeOf(content, language).format(`${abilityKey(species, id)}.${part}`) : "";
}

/** Rounded up, so that a wait never reads as over before it is. */
export function waitText(reader: Reader, ms: number): string {
  const wait = Math.ceil(ms / 1000);
  return t(reader, wait < 60 ? "wait.seconds" : "wait.minutes", { minutes: Math.floor(wait / 60), seconds: wait % 60 });
}

/** A kind of pet as a word in a sentence. */
export function nounOf(reader: Reader, kind: PetKind | "pet" | "species"): string {
  return t(reader, `noun.${kind}`);
}

/** A term that content may have reworded: the message under `key`, unless only the content's own wording would be right. */
export function termOf({ content, language }: Reader, key: string, written: string): string {
  const holds = shippedCatalogues().en.get(key) === written || content.messages[language].has(key);
  return holds ? localeOf(content, language).format(key) : written;
}

/** A sentence to add, with its leading space, if one of `names` is a near miss. */
export function suggestion(reader: Reader, typed: string, names: Iterable<string>): string {
  const name = nearestName(typed, names);
  return name === undefined ? "" : ` ${t(reader, "advice.didYouMean", { name })}`;
}

const LISTS = new Map<Language, Intl.ListFormat>();

/** "a, b and c". */
export function listOf({ language }: Reader, parts: readonly string[]): string {
  const format = LISTS.get(language) ?? new Intl.ListFormat(language === "en" ? "en-GB" : language);
  LISTS.set(language, format);
  return format.format(parts);
}
