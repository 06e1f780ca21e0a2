/** By BCP 47 tag, each language's own name for itself. */
export const LANGUAGE_NAMES = {
  en: "English",
  de: "Deutsch",
  fr: "Français",
  es: "Español",
  it: "Italiano",
  "pt-BR": "Português (Brasil)",
  pl: "Polski",
  ru: "Русский",
  "zh-CN": "简体中文",
} as const;

export type Language = keyof typeof LANGUAGE_NAMES;
export const LANGUAGES = Object.keys(LANGUAGE_NAMES) as Language[];

/** The language that a tag is a form of: "de-AT" is "de", and "pt_PT" is "pt-BR". */
export function matchLanguage(tag: string): Language | undefined {
  const primary = (each: string) => each.trim().toLowerCase().split(/[-_]/, 1)[0];
  const wanted = primary(tag);
  return LANGUAGES.find((language) => primary(language) === wanted);
}

/** For whatever a client sent, in order of preference: the first tag that matches a language, or else English. */
export function nearestLanguage(...tags: unknown[]): Language {
  return tags.flatMap((tag) => (typeof tag === "string" && matchLanguage(tag)) || [])[0] ?? "en";
}
