// The routes that a client needs before it joins.
import type { Catalog } from "../shared/protocol/catalog.ts";
import type { GuestAccount } from "../shared/protocol/connection.ts";
import { isRefusal } from "../shared/protocol/results.ts";
import { MenagerieError } from "./failure.ts";

const TIMEOUT_MS = 15_000;

/** Makes a new player every time. Keep the token: it is the only way back to their pets. */
export function signInAsGuest(url: string, name: string): Promise<GuestAccount> {
  const headers = { "content-type": "application/json" };
  return fetchJson(url, "/api/guest", { method: "POST", headers, body: JSON.stringify({ name }) });
}

/** Its names, descriptions and hints are in the nearest language to the BCP 47 tag. */
export function fetchCatalog(url: string, language = "en"): Promise<Catalog> {
  return fetchJson(url, `/api/catalog?language=${encodeURIComponent(language)}`, {});
}

/** Every ICU message by its key, in the nearest language to the BCP 47 tag. */
export function fetchMessages(url: string, language: string): Promise<Record<string, string>> {
  return fetchJson(url, `/api/locales/${encodeURIComponent(language)}`, {});
}

async function fetchJson<T>(url: string, path: string, init: RequestInit): Promise<T> {
  const address = url.replace(/^ws/, "http").replace(/\/+$/, "") + path;
  const response = await fetch(address, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch((cause) => {
    throw new MenagerieError("unreachable", `No server answers at ${url}.`, { cause });
  });
  const body: unknown = await response.json().catch(() => undefined);
  if (typeof body === "object" && body !== null) {
    if (isRefusal(body)) throw new MenagerieError(body.code, body.text);
    if (response.ok) return body as T;
  }
  throw new MenagerieError("unreachable", `${address} is not a Menagerie route (status ${response.status}).`);
}
