// The smallest sign-in that is safe: a player is whoever knows a secret, which their browser made up and keeps.
import { createHash } from "node:crypto";
import { ServerError } from "@colyseus/core";

export function signIn(secret: string | undefined, name: unknown): { id: string; name: string } {
  if (!secret || secret.length < 16) throw new ServerError(401, "Sign in with a secret of 16 characters or more.");
  if (typeof name !== "string" || !/^[\p{L}\p{N}_]{1,16}$/u.test(name)) {
    throw new ServerError(400, "A name is 1 to 16 letters or digits.");
  }
  return { id: createHash("sha256").update(secret).digest("base64url"), name };
}
