// Who may use the operator's routes: whoever sends the token, or the cookie that signing in with it sets.

import { createHash, randomUUID, scrypt, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";
import type { CookieOptions, Request, RequestHandler, Response } from "express";
import { errors, jwtVerify, SignJWT } from "jose";
import { parsePayload } from "../../shared/protocol/absent.ts";
import { type OperatorSession, SIGN_IN } from "../../shared/protocol/operations.ts";
import { ok, refuse } from "../../shared/protocol/results.ts";
import type { Operator } from "../hosting/dispatch.ts";
import type { Store } from "../store/store.ts";
import { within } from "../within.ts";
import { GUESSES_PER_MINUTE, Guesses } from "./guesses.ts";

const COOKIE = "menagerie_operator";
const SESSION_HOURS = 12;
const STORE_PATIENCE_MS = 2000;
const MOST_REMEMBERED = 1000;

interface SignedIn {
  operator: Operator;
  /** A digest of what the cookie's signature covers. The signature itself can be spelt in several ways. */
  id: string;
  expiresAt: number;
}

type SignOuts = Pick<Store, "signOut" | "isSignedOut">;

/** Who is behind a request that `guard` has let through. */
export function operatorOf(response: Response): Operator {
  return response.locals.operator;
}

/** A session is a signed cookie, so any process with the token accepts it, until the store lists it as signed out. */
export class OperatorAuth {
  readonly #digest: Buffer;
  readonly #cookieKey: Promise<Uint8Array>;
  readonly #guesses = new Guesses();
  readonly #networkOf: (request: Request) => string;
  readonly #store: SignOuts;
  /** The sessions that the store last said were not signed out. */
  readonly #good = new Set<string>();

  constructor(token: string, networkOf: (request: Request) => string, store: SignOuts) {
    this.#store = store;
    this.#digest = digestOf(token);
    // Slow to derive, so that a leaked cookie is a poor way to guess the token.
    this.#cookieKey = promisify(scrypt)(token, COOKIE, 32) as Promise<Buffer>;
    this.#networkOf = networkOf;
  }

  readonly guard: RequestHandler = async (request, response, next) => {
    response.set({ "cache-control": "no-store", "x-frame-options": "DENY" });
    // Colyseus has set these on every answer.
    for (const header of ["origin", "credentials"]) response.removeHeader(`access-control-allow-${header}`);
    // Before the token is looked at: another site's page could otherwise guess at it, or use up this address's guesses.
    const site = siteOf(request);
    if (site === "other") return refuseCrossSite(response);
    const [, token] = /^Bearer (.+)$/i.exec(request.headers.authorization ?? "") ?? [];
    if (token && !this.#accepts(token, request, response)) return;
    const session = token ? undefined : await this.#signedIn(request);
    if (!token && !session) return turnAway(response);
    // A GET from nowhere is an address that was typed. It changes nothing, and a script's would have an `Origin`.
    if (!token && site === "unknown" && request.method !== "GET") return refuseCrossSite(response);
    const isGood = session ? await this.#isGood(session, request.method === "GET") : true;
    if (isGood === undefined) return refuseWithoutStore(response);
    if (!isGood) return turnAway(response);
    response.locals.operator = session?.operator ?? "operator";
    next();
  };

  readonly signIn: RequestHandler = async (request, response) => {
    if (siteOf(request) === "other") return refuseCrossSite(response);
    const given = parsePayload(SIGN_IN, request.body);
    if (!given.success) return turnAway(response, "Send {token}, and if you like a name of 1 to 32 characters.");
    const { token, name } = given.data;
    if (!this.#accepts(token, request, response)) return;
    const actor: Operator = name ? `operator:${name}` : "operator";
    const session = await new SignJWT()
      .setProtectedHeader({ alg: "HS256" })
      .setSubject(actor)
      .setJti(randomUUID())
      .setExpirationTime(`${SESSION_HOURS}h`)
      .sign(await this.#cookieKey);
    response.cookie(COOKIE, session, { ...cookieOptions(request), maxAge: SESSION_HOURS * 3_600_000 });
    response.json(ok<OperatorSession>("Signed in.", { actor }));
  };

  readonly signOut: RequestHandler = async (request, response) => {
    const session = await this.#signedIn(request);
    try {
      if (session) await this.#store.signOut(session.id, session.expiresAt);
    } catch {
      return refuseWithoutStore(response);
    }
    if (session) this.#good.delete(session.id);
    response.clearCookie(COOKIE, cookieOptions(request)).json(ok("Signed out."));
  };

  /**
   * Undefined if the store cannot say. A database that is down is when operators most need the status, so a session
   * that was good may go on reading meanwhile.
   */
  async #isGood({ id }: SignedIn, isReading: boolean): Promise<boolean | undefined> {
    const asked = this.#store.isSignedOut(id).then(
      (isSignedOut) => {
        if (isSignedOut) this.#good.delete(id);
        else {
          if (this.#good.size >= MOST_REMEMBERED) this.#good.clear();
          this.#good.add(id);
        }
        return !isSignedOut;
      },
      () => undefined,
    );
    return isReading && this.#good.has(id) ? ((await within(STORE_PATIENCE_MS, asked)) ?? true) : asked;
  }

  /** If not, it has answered. */
  #accepts(token: string, request: Request, response: Response): boolean {
    const digest = digestOf(token);
    const network = this.#networkOf(request);
    // Even the right token is refused meanwhile, or the limit would slow nobody.
    const waitSeconds = this.#guesses.waitSeconds(network);
    if (waitSeconds > 0) {
      const text = `${GUESSES_PER_MINUTE} wrong tokens came from your address. Try again in ${waitSeconds} s.`;
      response.status(429).set("retry-after", String(waitSeconds)).json(refuse("rate_limited", text));
      return false;
    }
    if (timingSafeEqual(digest, this.#digest)) return true;
    this.#guesses.add(network, digest.toString("base64"));
    turnAway(response, "That is not the operator token.");
    return false;
  }

  async #signedIn({ headers }: Request): Promise<SignedIn | undefined> {
    const [, session] = new RegExp(`(?:^|; *)${COOKIE}=([\\w.-]+)`).exec(headers.cookie ?? "") ?? [];
    if (!session) return undefined;
    try {
      const { sub, exp = 0 } = (await jwtVerify(session, await this.#cookieKey, { algorithms: ["HS256"] })).payload;
      const id = digestOf(session.slice(0, session.lastIndexOf("."))).toString("base64url");
      return { operator: sub as Operator, id, expiresAt: exp * 1000 };
    } catch (error) {
      if (error instanceof errors.JOSEError) return undefined;
      throw error;
    }
  }
}

/** Digests have one length, so comparing them tells nothing of the token's. */
function digestOf(token: string): Buffer {
  return createHash("sha256").update(token).digest();
}

function cookieOptions({ headers }: Request): CookieOptions {
  return { httpOnly: true, sameSite: "strict", secure: headers["x-forwarded-proto"] === "https" };
}

/**
 * Whose page made the request. `SameSite` is not enough, since another port or subdomain is the same site. Browsers
 * send `Sec-Fetch-Site` only over HTTPS and to loopback.
 */
function siteOf({ headers }: Request): "own" | "other" | "unknown" {
  const site = headers["sec-fetch-site"];
  if (site && site !== "none") return site === "same-origin" ? "own" : "other";
  const page = headers.origin ?? headers.referer;
  if (page === undefined) return "unknown";
  return URL.canParse(page) && new URL(page).host === headers.host ? "own" : "other";
}

function turnAway(
  response: Response,
  text = "This needs the operator token, as Authorization: Bearer <token>, or a sign-in at /console.",
): void {
  response.status(401).set("WWW-Authenticate", "Bearer").json(refuse("forbidden", text));
}

function refuseCrossSite(response: Response): void {
  response.status(403).json(refuse("forbidden", "In a browser, this works only from this server's own pages."));
}

function refuseWithoutStore(response: Response): void {
  response.status(503).json(refuse("unavailable", "The database does not answer, so your sign-in cannot be checked."));
}
