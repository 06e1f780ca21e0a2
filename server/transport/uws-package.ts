// Finds Colyseus's uWebSockets.js transport, which is optional.
import { existsSync } from "node:fs";
import { maxHeaderSize } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { UwsPackage } from "../colyseus-internals/uws-types.ts";
import { messageOf } from "../errors.ts";
import { PACKAGE_ROOT } from "../package-root.ts";

export const UWS_TRANSPORT = "@colyseus/uwebsockets-transport";
/** A folder of its own, so that `npm ci` leaves it alone. It finds the one copy of Colyseus in the folders above. */
export const UWS_FOLDER = join(PACKAGE_ROOT, "uws");
export const UWS_ENTRY = "index.mjs";

/** A `reason` ends a sentence that begins "uWebSockets.js". */
export async function loadUws(): Promise<{ ok: true; package: UwsPackage } | { ok: false; reason: string }> {
  // It reads this as it loads. Its own 4 KB is less than a large token and a site's cookies take.
  process.env.UWS_HTTP_MAX_HEADERS_SIZE ??= String(maxHeaderSize);
  const entry = join(UWS_FOLDER, UWS_ENTRY);
  try {
    if (existsSync(entry)) return { ok: true, package: await import(pathToFileURL(entry).href) };
    // A program that embeds the server may have installed the optional peer dependency itself.
    const native = "uWebSockets.js";
    const { uWebSocketsTransport } = await import(UWS_TRANSPORT);
    return { ok: true, package: { uWebSocketsTransport, uws: (await import(native)).default } };
  } catch (error) {
    const absent = !existsSync(entry) && messageOf(error).includes(UWS_TRANSPORT);
    if (absent) return { ok: false, reason: 'is not installed ("menagerie install-uws" adds it).' };
    return { ok: false, reason: `does not load: ${messageOf(error).replace(/\s+/g, " ").trim()}` };
  }
}
