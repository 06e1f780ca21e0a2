import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import type { RequestHandler } from "express";
import { refuse } from "../../shared/protocol/results.ts";

/** The token in `file`, which is made, readable by its owner alone, if there is none. */
export function storedOperatorToken(file: string): string {
  const stored = existsSync(file) ? readFileSync(file, "utf8").trim() : "";
  if (stored) return stored;
  const token = randomBytes(24).toString("base64url");
  writeFileSync(file, `${token}\n`, { mode: 0o600 });
  return token;
}

export function requireOperator(token: string): RequestHandler {
  // Digests have one length, so the comparison tells nothing of the token's.
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return (request, response, next) => {
    const [, given = ""] = /^Bearer (.+)$/i.exec(request.headers.authorization ?? "") ?? [];
    if (given && timingSafeEqual(digest(given), digest(token))) return next();
    response.status(401).set("WWW-Authenticate", "Bearer");
    response.json(refuse("forbidden", "This needs the operator token, as Authorization: Bearer <token>."));
  };
}
