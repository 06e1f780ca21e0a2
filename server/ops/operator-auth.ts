// Who may use the operator's routes: whoever sends the token, or the cookie that signing in with it sets.
import { createHash, scrypt, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";
import type { CookieOptions, Request, RequestHandler, Response } from "express";
import { errors, jwtVerify, SignJWT } from "jose";
import { type OperatorSession, SIGN_IN } from "../../shared/protocol/operations.ts";
import { ok, refuse } from "../../shared/protocol/results.ts";
import type { Operator } from "../hosting/dispatch.ts";
import { GUESSES_PER_MINUTE, Guesses } from "./guesses.ts";

const COOKIE = "menagerie_operator";
const SESSION_HOURS = 12;

/** Who is behind a request that `guard` has let through. */
export function operatorOf(response: Response): Operator {
  return response.locals.operator;
}

/** A session is a signed cookie and nothing else, so any process with the token accepts it, and a new token ends it. */
export class OperatorAuth {
  readonly #digest: Buffer;
  readonly #cookieKey: Promise<Uint8Array>;
  readonly #guesses = new Guesses();
  readonly #networkOf: (request: Request) => string;

  constructor(token: string, networkOf: (request: Request) => string) {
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
    const operator = token ? "operator" : await this.#signedIn(request);
    if (!operator) return turnAway(response);
    // A GET from nowhere is an address that was typed. It changes nothing, and a script's would have an `Origin`.
    if (!token && site === "unknown" && request.method !== "GET") return refuseCrossSite(response);
    response.locals.operator = operator;
    next();
  };

  readonly signIn: RequestHandler = async (request, response) => {
    if (siteOf(request) === "other") return refuseCrossSite(response);
    const given = SIGN_IN.safeParse(request.body);
    if (!given.success) return turnAway(response, "Send {token}, and if you like a name of 1 to 32 characters.");
    const { token, name } = given.data;
    if (!this.#accepts(token, request, response)) return;
    const actor: Operator = name ? `operator:${name}` : "operator";
    const session = await new SignJWT()
      .setProtectedHeader({ alg: "HS256" })
      .setSubject(actor)
      .setExpirationTime(`${SESSION_HOURS}h`)
      .sign(await this.#cookieKey);
    response.cookie(COOKIE, session, { ...cookieOptions(request), maxAge: SESSION_HOURS * 3_600_000 });
    response.json(ok<OperatorSession>("Signed in.", { actor }));
  };

  readonly signOut: RequestHandler = (request, response) => {
    response.clearCookie(COOKIE, cookieOptions(request)).json(ok("Signed out."));
  };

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

  async #signedIn({ headers }: Request): Promise<Operator | undefined> {
    const [, session] = new RegExp(`(?:^|; *)${COOKIE}=([\\w.-]+)`).exec(headers.cookie ?? "") ?? [];
    if (!session) return undefined;
    try {
      return (await jwtVerify(session, await this.#cookieKey, { algorithms: ["HS256"] })).payload.sub as Operator;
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
