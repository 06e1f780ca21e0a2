// Sign-in. A guest's token is an HS256 JWT, signed with a key from the database. Any other is an account's.

import { randomBytes, type webcrypto } from "node:crypto";
import { decodeJwt, jwtVerify, SignJWT } from "jose";
import { type GuestAccount, JOIN_REFUSALS, type UpgradedGuest } from "../../shared/protocol/connection.ts";
import { ok, type Result, refuse } from "../../shared/protocol/results.ts";
import { type Reader, t } from "../content/text.ts";
import { JoinError, messageOf } from "../errors.ts";
import { PlayerJoinError, refusingTo } from "../hosting/join-refusal.ts";
import type { Store } from "../store/store.ts";
import { type AccountReader, accountReader, type Backend } from "./account-tokens.ts";
import { serverFault } from "./admission.ts";

const GUEST_ISSUER = "menagerie-guest";

export class Tokens {
  readonly #store: Store;
  readonly #guestKey: webcrypto.CryptoKey;
  readonly #readAccount: AccountReader;

  static async open(store: Store, backend: Backend): Promise<Tokens> {
    const readAccount = accountReader(backend);
    // Given the bytes, jose would import them again for every token.
    const secret = Buffer.from(await store.secret("guest-tokens"));
    const key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, [
      "sign",
      "verify",
    ]);
    return new Tokens(store, readAccount, key);
  }

  private constructor(store: Store, readAccount: AccountReader, guestKey: webcrypto.CryptoKey) {
    this.#store = store;
    this.#guestKey = guestKey;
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
    const opened = await this.#store.findSignIn(id).catch(() => {
      throw serverFault();
    });
    if (opened === null) throw new PlayerJoinError("bad_token", (reader) => t(reader, "admission.guestGone"));
    return id;
  }

  /** It works with guests turned away too, so that a game which stops taking them strands none. */
  async upgradeGuest(guestToken: string, accountToken: string, reader: Reader): Promise<Result<UpgradedGuest>> {
    if (isGuests(accountToken)) return refuse("bad_token", "accountToken is a guest's. It must be an account's.");
    try {
      const player = await refusingTo(reader, async () =>
        this.#store.upgradeGuest(await this.#readGuest(guestToken), await this.#readAccount(accountToken)),
      );
      if (player === "no_guest") return refuse("bad_token", t(reader, "admission.guestGone"));
      if (player === "account_in_use") return refuse(player, t(reader, "admission.accountInUse"));
      return ok(t(reader, "admission.upgraded"), { playerId: player.id, name: player.name });
    } catch (error) {
      if (!(error instanceof JoinError)) throw error;
      return refuse(error.code === JOIN_REFUSALS.bad_token ? "bad_token" : "unavailable", error.message);
    }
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
