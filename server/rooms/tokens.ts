// Sign-in. A guest's token is an HS256 JWT, signed with a key from the database. A game's own is one that its `signIn`
// knows, or a JWT signed with the secret that its backend shares with this server.

import { randomBytes } from "node:crypto";
import { decodeJwt, errors, jwtVerify, SignJWT } from "jose";
import type { Logger } from "pino";
import { z } from "zod";
import type { GuestAccount } from "../../shared/protocol/connection.ts";
import { idField, nameField } from "../../shared/protocol/requests.ts";
import { t } from "../content/text.ts";
import type { SignIn } from "../embedding/api.ts";
import { JoinError, StartupError } from "../errors.ts";
import { PlayerJoinError } from "../hosting/join-refusal.ts";
import type { Store } from "../store/store.ts";

const GUEST_ISSUER = "menagerie-guest";
const MIN_SECRET_LENGTH = 32;
const BACKEND_CLAIMS = z.object({ sub: idField.max(64), name: nameField, roles: z.array(idField).max(32).default([]) });
const ACCOUNT = BACKEND_CLAIMS.omit({ sub: true }).extend({ id: BACKEND_CLAIMS.shape.sub });

export interface Backend {
  secret: string | undefined;
  signIn: SignIn | undefined;
  log: Logger;
}

export class Tokens {
  readonly #backend: Backend;
  readonly #store: Store;
  readonly #guestKey: Uint8Array;
  readonly #backendKey: Uint8Array | undefined;

  static async open(store: Store, backend: Backend): Promise<Tokens> {
    if (backend.secret && backend.secret.length < MIN_SECRET_LENGTH) {
      throw new StartupError(`MENAGERIE_AUTH_SECRET must be at least ${MIN_SECRET_LENGTH} characters long.`);
    }
    return new Tokens(store, await store.secret("guest-tokens"), backend);
  }

  private constructor(store: Store, guestSecret: string, backend: Backend) {
    this.#backend = backend;
    this.#store = store;
    this.#guestKey = Buffer.from(guestSecret);
    this.#backendKey = backend.secret ? Buffer.from(backend.secret) : undefined;
  }

  /** A guest's token is their only key to the account, so it does not expire. */
  async createGuest(wantedName: string): Promise<GuestAccount> {
    const identity = { id: `guest:${randomBytes(9).toString("base64url")}`, name: wantedName, roles: [] };
    const { id, name } = await this.#store.register(identity);
    const claims = new SignJWT()
      .setProtectedHeader({ alg: "HS256" })
      .setIssuer(GUEST_ISSUER)
      .setSubject(id)
      .setIssuedAt();
    return { token: await claims.sign(this.#guestKey), playerId: id, name };
  }

  /** The id of the player that the token stands for. */
  async signIn(token: string | undefined, allowGuests: boolean): Promise<string> {
    if (!token) throw new JoinError("bad_token", "Sign in first: set client.auth.token, such as from POST /api/guest.");
    try {
      if (!isGuests(token)) {
        const account = (await this.#askGame(token)) ?? (await this.#readBackendToken(token));
        // The prefix keeps a game's ids apart from guests'.
        return (await this.#store.register({ ...account, id: `user:${account.id}` })).id;
      }
      const { payload } = await jwtVerify(token, this.#guestKey, { algorithms: ["HS256"] });
      if (!allowGuests) throw new PlayerJoinError("bad_token", (reader) => t(reader, "admission.noGuests"));
      return String(payload.sub);
    } catch (error) {
      throw error instanceof errors.JOSEError
        ? new JoinError("bad_token", `The token is not valid: ${error.message}.`)
        : error;
    }
  }

  async #askGame(token: string): Promise<z.output<typeof ACCOUNT> | undefined> {
    const { signIn, log } = this.#backend;
    try {
      const account = await signIn?.(token);
      return account ? ACCOUNT.parse(account) : undefined;
    } catch (error) {
      log.error({ err: error }, "signIn threw, or returned something other than {id, name, roles?}");
      throw new PlayerJoinError("unavailable", (reader) => t(reader, "refused.serverFault"));
    }
  }

  async #readBackendToken(token: string): Promise<z.output<typeof ACCOUNT>> {
    if (!this.#backendKey) throw new JoinError("bad_token", "The token is not one of this server's.");
    const { payload } = await jwtVerify(token, this.#backendKey, { algorithms: ["HS256"], requiredClaims: ["exp"] });
    const claims = BACKEND_CLAIMS.safeParse(payload);
    if (!claims.success)
      throw new JoinError("bad_token", `The token's claims are wrong: ${z.prettifyError(claims.error)}`);
    const { sub, name, roles } = claims.data;
    return { id: sub, name, roles };
  }
}

function isGuests(token: string): boolean {
  try {
    return decodeJwt(token).iss === GUEST_ISSUER;
  } catch {
    return false;
  }
}
