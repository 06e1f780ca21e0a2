// Every text that the page shows. Whatever calls `t` while it renders is drawn again when the language changes.
import { computed, signal } from "@preact/signals";
import { IntlMessageFormat } from "intl-messageformat";
import { SERVER_URL } from "./server-url.ts";

type Messages = Record<string, string>;
export type MessageValues = Record<string, string | number>;

/** Bundled, so that the page can still say that the server does not answer. */
const ENGLISH: Messages = Object.assign(
  {},
  ...Object.values(
    import.meta.glob<Messages>(
      "../../server/content/defaults/locales/en/{backpacks,breeding,copies,finding,scene,windows,raising,rankings}.json",
      {
        eager: true,
        import: "default",
      },
    ),
  ),
);

const current = signal({ language: "en", messages: ENGLISH, formats: new Map<string, IntlMessageFormat>() });
let wanted = "en";

/** The language in use, as a tag for `Intl`. */
export const language = computed(() => current.value.language);

/** An unknown key is shown as it is. */
export function t(key: string, values?: MessageValues): string {
  const { language, messages, formats } = current.value;
  const message = messages[key];
  if (message === undefined) return key;
  try {
    const format = formats.get(key) ?? new IntlMessageFormat(message, language, undefined, { ignoreTag: true });
    formats.set(key, format);
    return String(format.format(values));
  } catch {
    // An operator's own message may be malformed, or name a value that is not given.
    return message;
  }
}

/** The server words its own answers. The one that the SDK makes up is in English. */
export function textOf({ code, text }: { code?: string; text: string }): string {
  return code === "no_answer" ? t("ui.noAnswer") : text;
}

/** The name of something in the catalog. Content that has no translation keeps the name that it came with. */
export function nameOf(kind: "species" | "item" | "mob" | "world", { id, name }: { id: string; name: string }): string {
  return translated(`${kind}.${id}.name`, name);
}

export function translated(key: string, original: string): string {
  return key in current.value.messages ? t(key) : original;
}

/** Keeps the present language if the server does not have this one, or does not answer. */
export async function setLanguage(tag: string): Promise<void> {
  wanted = tag;
  const response = await fetch(`${SERVER_URL}/api/locales/${encodeURIComponent(tag)}`).catch(() => undefined);
  const messages: Messages | undefined = response?.ok ? await response.json().catch(() => undefined) : undefined;
  if (!messages || wanted !== tag) return;
  current.value = { language: tag, messages: { ...ENGLISH, ...messages }, formats: new Map() };
  document.documentElement.lang = tag;
}
