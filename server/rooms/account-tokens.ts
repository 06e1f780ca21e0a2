// The tokens of a game's own accounts: one that its `signIn` knows, a JWT signed with the secret that its backend
// shares with this server, or a JWT signed with a key that an identity provider publishes.
import {
  createRemoteJWKSet,
  decodeProtectedHeader,
  errors,
  type JWTPayload,
  type JWTVerifyGetKey,
  jwtVerify,
} from "jose";
import type { Logger } from "pino";
import { z } from "zod";
import { idField, nameField } from "../../shared/protocol/requests.ts";
import { JoinError, messageOf, StartupError } from "../errors.ts";
import type { MenagerieOptions } from "../options.ts";
import type { Identity } from "../store/store.ts";
import { serverFault } from "./admission.ts";

const MIN_SECRET_LENGTH = 32;
/** The issuer's clock may be this many seconds off ours. */
const TIMING = { requiredClaims: ["exp"], clockTolerance: 10 };
const ACCOUNT = z.object({ id: idField.max(64), name: nameField, roles: z.array(idField).max(32).default([]) });
const BACKEND_CLAIMS = ACCOUNT.omit({ id: true }).extend({ sub: ACCOUNT.shape.id });
/** A provider's names are not the game's to choose, so one that is missing or does not fit is done without. */
const offeredName = nameField.optional().catch(undefined);
const PROVIDER_CLAIMS = BACKEND_CLAIMS.extend({ name: offeredName, preferred_username: offeredName });
/** The codes of jose, and the names of jsonwebtoken, which @colyseus/auth uses, for a token that is at fault. */
const BAD_TOKEN =
  /^(ERR_(JW[ST]_|JWKS_(NO|MULTIPLE)_MATCHING|JOSE_(ALG_NOT|NOT_SUPPORTED))|(TokenExpired|NotBefore|JsonWebToken)Error$)/;

export type Backend = Pick<MenagerieOptions, "authSecret" | "jwks" | "signIn"> & { log: Logger };

/** Rejects with a `JoinError`: 401 if the token is at fault, and 503 if it could not be checked. */
export type AccountReader = (token: string) => Promise<Identity>;

export function accountReader({ authSecret, jwks, signIn, log }: Backend): AccountReader {
  if (authSecret && authSecret.length < MIN_SECRET_LENGTH) {
    throw new StartupError(`MENAGERIE_AUTH_SECRET must be at least ${MIN_SECRET_LENGTH} characters long.`);
  }
  const providerKeys = jwks && keysAt(jwks.url);

  async function readJwt(token: string): Promise<Identity | undefined> {
    const algorithm = algorithmOf(token);
    if (authSecret && algorithm === "HS256") {
      const { payload } = await jwtVerify(token, Buffer.from(authSecret), TIMING);
      const { sub, name, roles } = claimsOf(BACKEND_CLAIMS, payload);
      return { id: sub, name, roles };
    }
    if (!providerKeys || !algorithm) return undefined;
    const { payload } = await jwtVerify(token, providerKeys, {
      ...TIMING,
      issuer: jwks.issuer,
      audience: jwks.audience,
    });
    const { sub, name, preferred_username, roles } = claimsOf(PROVIDER_CLAIMS, payload);
    return { id: sub, name: preferred_username ?? name, roles };
  }

  async function askGame(token: string): Promise<Identity | undefined> {
    const account = await signIn?.(token);
    return account ? ACCOUNT.parse(account) : undefined;
  }

  const readers = [
    { read: askGame, fault: "signIn threw, or returned something other than {id, name, roles?}" },
    { read: readJwt, fault: "The keys at the JWKS URL could not be read" },
  ];

  return async (token) => {
    let reason = "it is not one of this server's";
    for (const { read, fault } of readers) {
      try {
        const account = await read(token);
        // The prefix keeps a game's ids apart from guests'.
        if (account) return { ...account, id: `user:${account.id}` };
      } catch (error) {
        if (!blamesToken(error)) {
          log.error({ err: error }, fault);
          throw serverFault();
        }
        reason = messageOf(error);
      }
    }
    throw new JoinError("bad_token", `The token is not valid: ${reason}.`);
  };
}

/** jose keeps the keys for ten minutes, and asks again for one that it does not know at most every 30 s. */
function keysAt(url: string): JWTVerifyGetKey {
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) {
    throw new StartupError("The JWKS URL must be an http(s) URL, such as https://example.com/.well-known/jwks.json.");
  }
  return createRemoteJWKSet(new URL(url));
}

function algorithmOf(token: string): string | undefined {
  try {
    return decodeProtectedHeader(token).alg;
  } catch {
    return undefined;
  }
}

function claimsOf<T>(schema: z.ZodType<T>, payload: JWTPayload): T {
  const { data, error } = schema.safeParse(payload);
  if (!error) return data;
  throw new errors.JWTInvalid(`its "${String(error.issues[0]?.path[0])}" claim is missing, malformed or too long`);
}

/** Not by class, since the game may have its own copy of either library. */
function blamesToken(error: unknown): boolean {
  const { code, name, status } = Object(error);
  return status === 401 || BAD_TOKEN.test(code) || BAD_TOKEN.test(name);
}
