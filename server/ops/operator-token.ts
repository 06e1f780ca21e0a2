import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

/** The token in `file`, which is made, readable by its owner alone, if there is none. */
export function storedOperatorToken(file: string): string {
  const stored = existsSync(file) ? readFileSync(file, "utf8").trim() : undefined;
  if (stored) return stored;
  const token = randomBytes(24).toString("base64url");
  try {
    writeFileSync(file, `${token}\n`, { mode: 0o600, flag: stored === undefined ? "wx" : "w" });
    return token;
  } catch (error) {
    // Another process that shares the folder has just made it.
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return storedOperatorToken(file);
    throw error;
  }
}
