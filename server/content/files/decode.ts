// Bytes to text, however the editor saved them.
import { isUtf8 } from "node:buffer";
import { type Fault, startOf } from "../fault.ts";

export const MAX_FILE_BYTES = 1024 * 1024;

export function tooLarge(file: string): Fault {
  return { ...startOf(file), cause: "The file is larger than 1 MB. Split it into several." };
}

/** Text with no byte order mark, only `\n` between lines, and plain spaces for the no-break ones of web pages. */
export function decodeText(file: string, saved: Uint8Array | string): string | Fault {
  if (saved.length > MAX_FILE_BYTES) return tooLarge(file);
  if (typeof saved === "string") return tidy(saved);
  const encoding = encodingOf(saved);
  const text = tidy(new TextDecoder(encoding).decode(saved));
  if (encoding !== "utf-8" || isUtf8(saved)) return text;
  // Legacy code pages cannot be told apart, and a wrong guess would garble names unnoticed.
  const lines = text.slice(0, text.indexOf("\uFFFD")).split("\n");
  const column = (lines.at(-1)?.length ?? 0) + 1;
  return { file, line: lines.length, column, cause: "This character is not UTF-8. Save the file as UTF-8." };
}

/** Changed text as its file was saved: in the same encoding, with the same byte order mark and line endings. */
export function encodeLike(saved: Uint8Array | string, text: string): Uint8Array {
  const encoding = typeof saved === "string" ? "utf-8" : encodingOf(saved);
  const old = typeof saved === "string" ? saved : new TextDecoder(encoding, { ignoreBOM: true }).decode(saved);
  const whole = (old.startsWith("\uFEFF") ? "\uFEFF" : "") + text.replaceAll("\n", /\r\n?|\n/.exec(old)?.[0] ?? "\n");
  const bytes = Buffer.from(whole, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** Without a byte order mark, UTF-16 still shows in the zero half of its first character. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return "utf-8";
}

function tidy(text: string): string {
  return text
    .replace(/^\uFEFF+/, "")
    .replace(/\r\n?/g, "\n")
    .replaceAll("\u00A0", " ");
}
