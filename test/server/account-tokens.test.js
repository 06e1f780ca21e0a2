// Tokens of identity providers and of a game's own sign-in, against a stand-in provider on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import { exportJWK, generateKeyPair, jwtVerify, SignJWT, UnsecuredJWT } from "jose";
import { expect, onTestFinished, test, vi } from "vitest";
import { accountReader } from "../../server/rooms/account-tokens.ts";
import { useServer } from "../support/server.js";

const SECRET = "a secret shared with the game's own backend";
const OURS = { issuer: "https://id.example", audience: "pets" };
const inSeconds = (seconds) => Math.floor(Date.now() / 1000) + seconds;
const claimsWith = (claims) => ({ sub: "42", iss: OURS.issuer, aud: OURS.audience, exp: inSeconds(3600), ...claims });
const withSecret = (claims, secret = SECRET) =>
  new SignJWT(claimsWith({ name: "Ana", ...claims })).setProtectedHeader({ alg: "HS256" }).sign(Buffer.from(secret));

async function keyPair(kid, alg = "ES256") {
  const { publicKey, privateKey } = await generateKeyPair(alg);
  const sign = (claims) => new SignJWT(claimsWith(claims)).setProtectedHeader({ alg, kid }).sign(privateKey);
  return { jwk: { ...(await exportJWK(publicKey)), kid }, sign };
}

async function provider(...pairs) {
  const published = { pairs, status: 200, fetches: 0 };
  const server = createServer((_request, response) => {
    published.fetches++;
    const body = JSON.stringify({ keys: published.pairs.map(({ jwk }) => jwk) });
    response.writeHead(published.status, { connection: "close" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return Object.assign(published, { url: `http://127.0.0.1:${server.address().port}/jwks.json` });
}

/** Resolves to the account, or to the status of the refusal. */
function readerWith(backend) {
  const log = { error: vi.fn() };
  const read = accountReader({ ...backend, log });
  return Object.assign(async (token) => read(await token).catch(({ code }) => code), { log });
}

test("a provider's token signs in, and one without a name leaves the player theirs", async () => {
  const key = await keyPair("rsa", "RS256");
  const server = await useServer({}, { jwks: { url: (await provider(key)).url, ...OURS } });
  const welcome = async (claims) => (await server.join({ token: await key.sign(claims) })).heard("welcome")[0];
  expect(await welcome({ name: "Ana Lima", preferred_username: "Ana" })).toMatchObject({
    playerId: "user:42",
    name: "Ana",
  });
  expect(await welcome({ name: "A".repeat(33) })).toMatchObject({ playerId: "user:42", name: "Ana" });
  expect(await welcome({ sub: "auth0|43" })).toMatchObject({ playerId: "user:auth0|43", name: "Player" });
});

test("a provider's token must have its key, issuer, audience and an end; the secret works beside it", async () => {
  const [key, forged, unknown] = [await keyPair("a"), await keyPair("a"), await keyPair("b")];
  const published = await provider(key);
  const read = readerWith({ jwks: { url: published.url, ...OURS }, authSecret: SECRET });
  expect(await read(key.sign({ aud: ["other", "pets"], roles: ["vip"] }))).toEqual({ id: "user:42", roles: ["vip"] });
  expect(await read(withSecret({ iss: undefined, aud: undefined }))).toMatchObject({ id: "user:42" });
  const bad = [
    forged.sign(),
    unknown.sign(),
    key.sign({ iss: "https://other.example" }),
    key.sign({ aud: "other" }),
    key.sign({ aud: undefined }),
    key.sign({ exp: undefined }),
    key.sign({ sub: undefined }),
    new UnsecuredJWT(claimsWith()).encode(),
    "nonsense",
  ];
  for (const token of bad) expect(await read(token)).toBe(401);
  expect(await readerWith({ jwks: { url: published.url } })(withSecret({}, JSON.stringify(key.jwk)))).toBe(401);
  expect([published.fetches <= 2, read.log.error.mock.calls]).toEqual([true, []]);
});

test("a provider that is down is a 503 and is asked again, and a new key is found after 30 s", async () => {
  const [old, fresh] = [await keyPair("old"), await keyPair("new")];
  const published = await provider(old);
  const read = readerWith({ jwks: { url: published.url } });
  published.status = 500;
  expect([await read(old.sign()), read.log.error.mock.calls.length]).toEqual([503, 1]);
  published.status = 200;
  expect(await read(old.sign())).toMatchObject({ id: "user:42" });

  published.pairs = [fresh];
  expect([await read(fresh.sign()), published.fetches]).toEqual([401, 2]);
  vi.spyOn(Date, "now").mockReturnValue(Date.now() + 31_000);
  expect([await read(fresh.sign()), await read(old.sign())]).toMatchObject([{ id: "user:42" }, 401]);
});

test("clocks may differ by a few seconds, but not by a minute", async () => {
  const key = await keyPair("a");
  const read = readerWith({ jwks: { url: (await provider(key)).url }, authSecret: SECRET });
  for (const sign of [key.sign, withSecret]) {
    const times = [{ nbf: inSeconds(2) }, { exp: inSeconds(-2) }, { nbf: inSeconds(60) }, { exp: inSeconds(-60) }];
    const answers = await Promise.all(times.map((claims) => read(sign(claims))));
    expect(answers).toMatchObject([{ id: "user:42" }, { id: "user:42" }, 401, 401]);
  }
});

test("what a game's signIn throws is a 401 if it blames the token, and otherwise a logged 503", async () => {
  const own = "another secret, which only the game's signIn knows";
  const signIn = async (token) => ({ id: (await jwtVerify(token, Buffer.from(own))).payload.sub, name: "Own" });
  const read = readerWith({ signIn, authSecret: SECRET });
  expect(await read(withSecret({}, own))).toMatchObject({ name: "Own" });
  expect(await read(withSecret({}))).toMatchObject({ name: "Ana" });
  expect([await read(withSecret({ exp: inSeconds(-60) }, own)), await read("nonsense")]).toEqual([401, 401]);
  expect(read.log.error).not.toHaveBeenCalled();

  const throwing = (fields) =>
    readerWith({ signIn: () => Promise.reject(Object.assign(new Error("no"), fields)) })("x");
  const thrown = [{ status: 401 }, { code: "ECONNREFUSED" }, { code: "ERR_JWKS_TIMEOUT" }, { status: 500 }];
  expect(await Promise.all(thrown.map(throwing))).toEqual([401, 503, 503, 503]);
});

test("a JWKS URL that is none stops the start", () => {
  expect(() => readerWith({ jwks: { url: "id.example/jwks.json" } })).toThrow("must be an http(s) URL");
});
