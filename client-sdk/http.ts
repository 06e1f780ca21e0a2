// The routes that a client needs before it joins.
import type { Catalog } from "../shared/protocol/catalog.ts";
import type { GuestAccount, UpgradedGuest } from "../shared/protocol/connection.ts";
import { isRefusal, type Success } from "../shared/protocol/results.ts";
import { MenagerieError } from "./failure.ts";

const TIMEOUT_MS = 15_000;

/** Makes a new player every time. Keep the token: it is the only way back to their pets. */
export function signInAsGuest(url: string, name: string): Promise<GuestAccount> {
  return fetchJson(url, "/api/guest", posting({ name }));
}

/** Gives a guest's player to an account that has none, and ends the guest's token. It is safe to ask again. */
export async function upgradeGuest(
  url: string,
  guestToken: string,
  accountToken: string,
  language?: string,
): Promise<UpgradedGuest> {
  const request = posting({ guestToken, accountToken, language });
  return (await fetchJson<Success<UpgradedGuest>>(url, "/api/guest/upgrade", request)).data;
}

/** Its names, descriptions and hints are in the nearest language to the BCP 47 tag. */
export function fetchCatalog(url: string, language = "en"): Promise<Catalog> {
  return fetchJson(url, `/api/catalog?language=${encodeURIComponent(language)}`, {});
}

/** Every ICU message by its key, in the nearest language to the BCP 47 tag. */
export function fetchMessages(url: string, language: string): Promise<Record<string, string>> {
  return fetchJson(url, `/api/locales/${encodeURIComponent(language)}`, {});
}

function posting(body: object): RequestInit {
  return { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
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
