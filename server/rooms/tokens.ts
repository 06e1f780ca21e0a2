// Sign-in. A guest's token is an HS256 JWT, signed with a key from the database. Any other is an account's.

import { randomBytes } from "node:crypto";
import { decodeJwt, jwtVerify, SignJWT } from "jose";
import type { GuestAccount } from "../../shared/protocol/connection.ts";
import { t } from "../content/text.ts";
import { JoinError, messageOf } from "../errors.ts";
import { PlayerJoinError } from "../hosting/join-refusal.ts";
import type { Store } from "../store/store.ts";
import { type AccountReader, accountReader, type Backend } from "./account-tokens.ts";

const GUEST_ISSUER = "menagerie-guest";

export class Tokens {
  readonly #store: Store;
  readonly #guestKey: Uint8Array;
  readonly #readAccount: AccountReader;

  static async open(store: Store, backend: Backend): Promise<Tokens> {
    return new Tokens(store, accountReader(backend), await store.secret("guest-tokens"));
  }

  private constructor(store: Store, readAccount: AccountReader, guestSecret: string) {
    this.#store = store;
    this.#guestKey = Buffer.from(guestSecret);
    this.#readAccount = readAccount;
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
    if (!isGuests(token)) return (await this.#store.register(await this.#readAccount(token))).id;
    const id = await this.#readGuest(token);
    if (!allowGuests) throw new PlayerJoinError("bad_token", (reader) => t(reader, "admission.noGuests"));
    return id;
  }

  async #readGuest(token: string): Promise<string> {
    try {
      return String((await jwtVerify(token, this.#guestKey, { algorithms: ["HS256"] })).payload.sub);
    } catch (error) {
      throw new JoinError("bad_token", `The guest's token is not valid: ${messageOf(error)}.`);
    }
  }
}

function isGuests(token: string): boolean {
  try {
    return decodeJwt(token).iss === GUEST_ISSUER;
  } catch {
    return false;
  }
}
