// Who gets an answer from the operator's routes.
import { timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { monitor } from "@colyseus/monitor";
import express from "express";
import { decodeJwt, SignJWT, UnsecuredJWT } from "jose";
import { expect, onTestFinished, test, vi } from "vitest";
import { GUESSES_PER_MINUTE, Guesses } from "../../server/ops/guesses.ts";
import { OperatorAuth } from "../../server/ops/operator-auth.ts";
import { ADMIN_TOKEN, until, useServer } from "../support/server.js";

vi.mock("node:crypto", async (original) => {
  const crypto = await original();
  return { ...crypto, timingSafeEqual: vi.fn(crypto.timingSafeEqual) };
});

const SECRET = "a secret that is at least 32 characters long";
/** A new route fails the walk until it is guarded or listed here. */
const PUBLIC = [
  "GET /healthz",
  "GET /readyz",
  "POST /api/guest",
  "POST /api/guest/upgrade",
  "GET /api/catalog",
  "GET /api/locales/:language",
  "POST /matchmake/:method/:roomName",
];
/** Files that hold no data. */
const PUBLIC_MOUNTS = ["/console"];

const bearer = (token) => ({ authorization: `Bearer ${token}` });

function send({ url }, route, headers = {}, body = {}) {
  const [method, path] = route.split(" ");
  return fetch(url + path, {
    method,
    headers: { connection: "close", ...headers },
    redirect: "manual",
    ...(method === "POST" && { body: JSON.stringify(body) }),
  });
}
const statusOf = async (...request) => (await send(...request)).status;

async function signIn(server, body = {}, headers = {}) {
  const response = await send(server, "POST /api/admin/session", headers, { token: ADMIN_TOKEN, ...body });
  const setCookie = response.headers.get("set-cookie");
  return { status: response.status, setCookie, cookie: setCookie?.split(";")[0] };
}

/** It shares nothing with any server, not even a store. */
async function guardAlone(token, store = { isSignedOut: async () => false }) {
  const app = express().use(new OperatorAuth(token, () => "", store).guard, (_request, response) => response.end());
  const http = app.listen(0, "127.0.0.1");
  onTestFinished(() => http.close());
  await once(http, "listening");
  return { url: `http://127.0.0.1:${http.address().port}` };
}

/** With all that Express, Colyseus and the monitor have registered. */
async function serverWithRoutes(options) {
  const use = vi.spyOn(express.Router.prototype, "use");
  onTestFinished(() => use.mockRestore());
  const server = await useServer({}, options);
  const own = [...new Set(use.mock.contexts)]
    .flatMap(({ stack }) => stack)
    .flatMap(({ route }) => Object.keys(route?.methods ?? {}).map((method) => `${method.toUpperCase()} ${route.path}`));
  const others = [...Object.values(server.colyseus.router.endpoints), ...Object.values(monitor())].map(
    ({ options, path }) => `${options.method} ${path}`,
  );
  const mounts = use.mock.calls.flatMap(([path]) => path).filter((path) => typeof path === "string");
  const mounted = mounts.filter((path) => path !== "/" && !PUBLIC_MOUNTS.includes(path)).map((path) => `GET ${path}`);
  return { server, own, routes: [...new Set([...own, ...others, ...mounted])] };
}

test("no registered route but the public ones answers without the token, whatever a player's token says", async () => {
  const { server, routes } = await serverWithRoutes({ authSecret: SECRET });
  const staff = await new SignJWT({ sub: "operator", name: "Eve", roles: ["operator"] })
    .setProtectedHeader({ alg: "HS256" })
    .setExpirationTime("1h")
    .sign(Buffer.from(SECRET));
  const { token: guest } = await server.guest("Ana");
  const unsigned = new UnsecuredJWT({ sub: "operator" }).setExpirationTime("1h").encode();
  const credentials = [
    {},
    ...[staff, guest, ADMIN_TOKEN.slice(0, -1)].map(bearer),
    ...[staff, unsigned, ADMIN_TOKEN].map((token) => ({ cookie: `menagerie_operator=${token}` })),
  ];
  expect(routes).toEqual(expect.arrayContaining([...PUBLIC, "GET /metrics", "GET /monitor/api/room/call"]));
  for (const route of routes.filter((each) => !PUBLIC.includes(each))) {
    const filled = route.replace(/\**:\w+/g, "drain");
    const statuses = await Promise.all(credentials.map((headers) => statusOf(server, filled, headers)));
    statuses.push(await statusOf(server, filled.toUpperCase()));
    expect(new Set(statuses), route).toEqual(new Set([401]));
  }
  expect((await signIn(server, { token: staff })).status).toBe(401);
  expect(await statusOf(server, `GET /metrics?token=${ADMIN_TOKEN}`)).toBe(401);
  expect(await statusOf(server, "GET /readyz")).toBe(200);
});

test("the OpenAPI document lists every operator route, with the schemas that check their bodies", async () => {
  const { server, own } = await serverWithRoutes();
  const { paths } = (await server.http("/api/admin/openapi.json")).body;
  const documented = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  const asRoute = (each) => each.replace(/operations\/\w+/, "operations/:name").replace(/\{(\w+)\}/, ":$1");
  expect(new Set(documented.map(asRoute))).toEqual(new Set(own.filter((route) => !PUBLIC.includes(route))));

  const schemaOf = (path) => paths[path].post.requestBody.content["application/json"].schema;
  expect(schemaOf("/api/admin/operations/setLevel")).toMatchObject({
    required: ["petId", "level"],
    properties: { level: { type: "integer", minimum: 1 }, requestId: { type: "string" } },
  });
  for (const path of Object.keys(paths).filter((each) => each.includes("/operations/"))) {
    const { code } = (await server.http(path, { body: {} })).body;
    const required = schemaOf(path).required ?? [];
    expect(code === "invalid_request", path).toBe(required.length > 0);
  }
});

test("the grants that an operator's edit revokes are logged under their name", async () => {
  const server = await useServer({ "config.json": { roles: { warden: ["admin.players"] } } });
  await server.guest("Ben");
  await server.admin("/petadmin grant Ben warden");
  const { cookie } = await signIn(server, { name: "Kim" });
  const listing = await server.http("/api/admin/operations/readContent", { body: { editor: "roles" } });
  const edit = { revision: listing.body.data.entries[0].revision, changes: { roles: { warden: null } } };
  await send(server, "POST /api/admin/operations/editRoles", { cookie, origin: server.url }, edit);
  const { entries } = await server.admin("/petadmin log");
  expect(entries.find(({ operation }) => operation === "revokeRole").actor).toBe("operator:Kim");
});

test("a sign-in is a cookie that scripts cannot read, names its operator, and ends with time or the token", async () => {
  const server = await useServer();
  const { cookie, setCookie } = await signIn(server, { name: "Kim" }, { "x-forwarded-proto": "https" });
  for (const flag of ["HttpOnly", "Secure", "SameSite=Strict"]) expect(setCookie).toContain(flag);
  expect(JSON.stringify([setCookie, decodeJwt(cookie.split("=")[1])])).not.toContain(ADMIN_TOKEN);
  const own = { cookie, origin: server.url };
  await send(server, "POST /api/admin/operations/undrain", own);
  expect((await server.admin("/petadmin log")).entries).toMatchObject([{ actor: "operator:Kim" }]);
  const signedOut = await send(server, "DELETE /api/admin/session", own);
  expect(signedOut.headers.get("set-cookie")).toMatch(/^menagerie_operator=;.*1970/);

  const [same, rotated] = [await guardAlone(ADMIN_TOKEN), await guardAlone("another token")];
  expect([await statusOf(same, "GET /", { cookie }), await statusOf(rotated, "GET /", { cookie })]).toEqual([200, 401]);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 12.1 * 3_600_000 });
  expect(await statusOf(same, "GET /", { cookie }).finally(() => vi.useRealTimers())).toBe(401);
});

test("a copy of a cookie is refused after its sign-out, however it is spelt, and after a restart", async () => {
  const first = await useServer();
  const [{ cookie }, other] = [await signIn(first), await signIn(first)];
  await send(first, "DELETE /api/admin/session", { cookie, origin: first.url });
  // The last character of a signature has bits that are not used.
  const respelt = cookie.slice(0, -1) + String.fromCharCode(cookie.charCodeAt(cookie.length - 1) + 1);
  const statuses = (server) =>
    Promise.all(
      [cookie, respelt, other.cookie].map((cookie) =>
        statusOf(server, "POST /api/admin/operations/undrain", { cookie, origin: server.url }),
      ),
    );
  expect(await statuses(first)).toEqual([401, 401, 200]);
  await first.stop();
  expect(await statuses(await useServer({}, { dataDir: first.dataDir }))).toEqual([401, 401, 200]);
});

test("while the store is down, a cookie that was in use can read, and nothing else gets through", async () => {
  const server = await useServer();
  const [used, unused] = [await signIn(server), await signIn(server)];
  const isSignedOut = vi.fn().mockResolvedValueOnce(false).mockRejectedValue(new Error("down"));
  const guard = await guardAlone(ADMIN_TOKEN, { isSignedOut });
  const status = (route, { cookie }) => statusOf(guard, route, { cookie, origin: guard.url });
  expect(await status("GET /", used)).toBe(200);
  const answers = [await status("GET /", used), await status("POST /", used), await status("GET /", unused)];
  expect(answers).toEqual([200, 503, 503]);
});

test("another site's page can neither use the cookie, nor read an answer, nor try tokens", async () => {
  const server = await useServer();
  const { cookie } = await signIn(server);
  for (const page of [
    { origin: "http://other.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    { referer: `http://other.example/${server.url}` },
    { "sec-fetch-site": "cross-site" },
    { "sec-fetch-site": "same-site" },
  ]) {
    for (const route of ["POST /api/admin/operations/drain", "GET /api/admin/status", "GET /monitor/api"]) {
      for (const credential of [{ cookie }, bearer("a guess")]) {
        const { status, headers } = await send(server, route, { ...page, ...credential });
        expect([status, headers.get("access-control-allow-origin")]).toEqual([403, null]);
      }
    }
    expect(await signIn(server, {}, page)).toMatchObject({ status: 403, setCookie: null });
  }
  expect(await statusOf(server, "POST /api/admin/operations/drain", { cookie })).toBe(403);
  expect(await statusOf(server, "GET /readyz")).toBe(200);
  const typed = await send(server, "GET /monitor/", { cookie, "sec-fetch-site": "none" });
  expect([typed.status, typed.headers.get("x-frame-options")]).toEqual([200, "DENY"]);
});

test("tokens are compared in constant time, and an address that guesses is shut out, alone", async () => {
  const server = await useServer({ "config.json": { limits: { trustedProxies: ["loopback"] } } });
  const guesser = { "x-forwarded-for": "203.0.113.7" };
  const status = (headers) => statusOf(server, "GET /api/admin/status", headers);
  const { cookie } = await signIn(server, {}, guesser);
  timingSafeEqual.mockClear();
  for (let guess = 1; guess <= GUESSES_PER_MINUTE / 2; guess++) {
    expect(await status({ ...guesser, ...bearer("x".repeat(guess * 9)) })).toBe(401);
    expect((await signIn(server, { token: ADMIN_TOKEN.slice(0, guess) }, guesser)).status).toBe(401);
  }
  const lengths = timingSafeEqual.mock.calls.map((buffers) => buffers.map(({ length }) => length));
  expect(lengths).toEqual(Array(GUESSES_PER_MINUTE).fill([32, 32]));

  const right = await send(server, "GET /metrics", { ...guesser, ...bearer(ADMIN_TOKEN) });
  expect([right.status, Number(right.headers.get("retry-after")) > 0]).toEqual([429, true]);
  expect((await signIn(server, {}, guesser)).status).toBe(429);
  expect([await status({ ...guesser, cookie }), await status(bearer(ADMIN_TOKEN))]).toEqual([200, 200]);
});

test("one wrong token counts once however often it is sent, and guesses are forgotten after a minute", () => {
  const guesses = new Guesses();
  for (let count = 0; count < GUESSES_PER_MINUTE; count++) {
    guesses.add("scraper", "outdated", 0);
    guesses.add("guesser", `guess ${count}`, 0);
  }
  expect([guesses.waitSeconds("scraper", 1000), guesses.waitSeconds("guesser", 1000)]).toEqual([0, 59]);
  guesses.add("guesser", "one more", 60_000);
  expect(guesses.waitSeconds("guesser", 60_000)).toBe(0);
});

test("the monitor shows a world's clients and state, and calls nothing on it", async () => {
  const server = await useServer();
  const ana = await server.enter("Ana");
  const { roomId, sessionId } = ana.room;
  await until(() => ana.me);
  const get = (path) => send(server, `GET /monitor/${path}`, bearer(ADMIN_TOKEN));
  const [, script] = /<script[^>]* src="[^"]*(assets\/[^"]+)"/.exec(await (await get("")).text());
  expect((await get(script)).headers.get("content-type")).toContain("javascript");
  expect((await (await get("api")).json()).rooms).toMatchObject([{ roomId, metadata: { world: "sandbox" } }]);
  expect(await (await get(`api/room?roomId=${roomId}`)).json()).toMatchObject({
    clients: [{ sessionId }],
    state: { players: { [sessionId]: { name: "Ana" } } },
  });
  for (const method of ["method", "%6Dethod"]) {
    expect((await get(`api/room/call?roomId=${roomId}&${method}=disconnect&args=[]`)).status).toBe(403);
  }
  expect((await ana.try("/pet list")).ok).toBe(true);
});
