import { createHash } from "node:crypto";

/** Tells a retry from another request under the same id. The order of keys does not count. */
export function fingerprintOf(name: string, payload: unknown): string {
  return createHash("sha256")
    .update(JSON.stringify([name, payload], inKeyOrder))
    .digest("base64url")
    .slice(0, 16);
}

function inKeyOrder(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
