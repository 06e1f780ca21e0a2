import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

/** The token in `file`, which is made, readable by its owner alone, if there is none. */
export function storedOperatorToken(file: string): string {
  const stored = existsSync(file) ? readFileSync(file, "utf8").trim() : "";
  if (stored) return stored;
  const token = randomBytes(24).toString("base64url");
  writeFileSync(file, `${token}\n`, { mode: 0o600 });
  return token;
}
