// Sign-in. Both kinds of token are HS256 JWTs: guests' are signed with a key from the database, and a game backend's
// with the secret that it shares with this server.

import { randomBytes } from "node:crypto";
import { decodeJwt, errors, jwtVerify, SignJWT } from "jose";
import { z } from "zod";
import type { GuestAccount } from "../../shared/protocol/connection.ts";
import { idField, nameField } from "../../shared/protocol/requests.ts";
import { t } from "../content/text.ts";
import { JoinError, StartupError } from "../errors.ts";
import { PlayerJoinError } from "../hosting/join-refusal.ts";
import type { Store } from "../store/store.ts";

const GUEST_ISSUER = "menagerie-guest";
const MIN_SECRET_LENGTH = 32;
const BACKEND_CLAIMS = z.object({ sub: idField.max(64), name: nameField, roles: z.array(idField).max(32).default([]) });

export class Tokens {
  readonly #store: Store;
  readonly #guestKey: Uint8Array;
  readonly #backendKey: Uint8Array | undefined;

  static async open(store: Store, backendSecret: string | undefined): Promise<Tokens> {
    if (backendSecret && backendSecret.length < MIN_SECRET_LENGTH) {
      throw new StartupError(`MENAGERIE_AUTH_SECRET must be at least ${MIN_SECRET_LENGTH} characters long.`);
    }
    return new Tokens(store, await store.secret("guest-tokens"), backendSecret);
  }

  private constructor(store: Store, guestSecret: string, backendSecret: string | undefined) {
    this.#store = store;
    this.#guestKey = Buffer.from(guestSecret);
    this.#backendKey = backendSecret ? Buffer.from(backendSecret) : undefined;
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
      if (decodeJwt(token).iss !== GUEST_ISSUER) return await this.#signInFromBackend(token);
      const { payload } = await jwtVerify(token, this.#guestKey, { algorithms: ["HS256"] });
      if (!allowGuests) throw new PlayerJoinError("bad_token", (reader) => t(reader, "admission.noGuests"));
      return String(payload.sub);
    } catch (error) {
      throw error instanceof errors.JOSEError
        ? new JoinError("bad_token", `The token is not valid: ${error.message}.`)
        : error;
    }
  }

  async #signInFromBackend(token: string): Promise<string> {
    if (!this.#backendKey) throw new JoinError("bad_token", "The token is not one of this server's.");
    const { payload } = await jwtVerify(token, this.#backendKey, { algorithms: ["HS256"], requiredClaims: ["exp"] });
    const claims = BACKEND_CLAIMS.safeParse(payload);
    if (!claims.success)
      throw new JoinError("bad_token", `The token's claims are wrong: ${z.prettifyError(claims.error)}`);
    const { sub, name, roles } = claims.data;
    // The prefix keeps a backend's ids apart from guests'.
    return (await this.#store.register({ id: `user:${sub}`, name, roles })).id;
  }
}
