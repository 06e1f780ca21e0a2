import { createHash } from "node:crypto";

/** Tells a retry from another request under the same id. */
export function fingerprintOf(name: string, payload: unknown): string {
  return createHash("sha256")
    .update(canonicalJson([name, payload]))
    .digest("base64url")
    .slice(0, 16);
}

/** The same text for equal values, whatever the order of their keys. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, inKeyOrder);
}

function inKeyOrder(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
