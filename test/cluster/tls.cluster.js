// Each sslmode against real servers. psql itself says what the right result is.
import { spawnSync } from "node:child_process";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { openPool } from "../../server/store/postgres/database.ts";
import { dataFolder } from "../support/server.js";
import { find, selfSign, startPostgres } from "./services.js";

const MODES = ["", "disable", "allow", "prefer", "require", "verify-ca", "verify-full", "required"];
const IS_ENCRYPTED = "select ssl::text from pg_stat_ssl where pid = pg_backend_pid()";

const servers = {};
const urls = {};
beforeAll(async () => {
  const names = { plain: undefined, named: "IP:127.0.0.1", misnamed: "DNS:localhost" };
  for (const [kind, certifiedAs] of Object.entries(names)) {
    servers[kind] = await startPostgres({ certifiedAs });
    urls[kind] = await servers[kind].newDatabase();
  }
  urls.tlsOnly = await servers.named.newDatabase("tls_only");
});
afterAll(() => Promise.all(Object.values(servers).map((server) => server.remove())));

/** Both answer "true" or "false", for whether the connection is encrypted, or else "refused". */
function psql(url) {
  const options = { encoding: "utf8", env: { ...process.env, HOME: dataFolder() } };
  return spawnSync(find("psql"), ["-XAtwc", IS_ENCRYPTED, url], options).stdout.trim() || "refused";
}

async function ours(url) {
  const pool = await openPool(url, "migrate").catch(() => undefined);
  return pool ? (await pool.query(IS_ENCRYPTED).finally(() => pool.end())).rows[0].ssl : "refused";
}

test.for(["plain", "named", "misnamed", "tlsOnly"])("every sslmode does what psql does: %s", async (kind) => {
  const own = (servers[kind] ?? servers.named).certificate;
  const outcomes = new Set();
  for (const root of new Set([undefined, own, selfSign(dataFolder(), "IP:127.0.0.1")])) {
    // A certificate without a mode is the driver's way to ask for verify-full.
    for (const mode of MODES.filter((each) => each || !root)) {
      const query = [mode && `sslmode=${mode}`, root && `sslrootcert=${root}`].filter(Boolean).join("&");
      const url = query ? `${urls[kind]}?${query}` : urls[kind];
      const expected = psql(url);
      expect.soft(await ours(url), url).toBe(expected);
      outcomes.add(expected);
    }
  }
  const possible = { plain: ["false"], tlsOnly: ["true"] }[kind] ?? ["false", "true"];
  expect(outcomes).toEqual(new Set([...possible, "refused"]));
});

test("PGSSLMODE counts unless the URL has a mode", async () => {
  vi.stubEnv("PGSSLMODE", "verify-full");
  onTestFinished(() => vi.unstubAllEnvs());
  expect([await ours(urls.named), await ours(`${urls.named}?sslmode=require`)]).toEqual(["refused", "true"]);
});

test("the driver's own spellings keep their meaning", async () => {
  const queries = ["ssl=true", "ssl=0", "sslmode=no-verify", "uselibpqcompat=true&sslmode=require"];
  const outcomes = await Promise.all(queries.map((query) => ours(`${urls.named}?${query}`)));
  expect(outcomes).toEqual(["refused", "false", "true", "true"]);
});

test.for([
  ["named", "?sslmode=verify-full", /self.signed certificate.*sslrootcert=FILE.*sslmode=require/],
  ["named", "?sslmode=require&sslrootcert=system", /self.signed certificate/],
  ["named", "?sslmode=required", /Write disable, allow, prefer, require, verify-ca or verify-full/],
  ["named", "?sslmode=verify-ca&sslrootcert=missing.crt", /missing\.crt/],
  ["plain", "?sslmode=require", /does not support SSL/],
  ["plain", "x", /database: database "game1x" does not exist\.$/],
])("the refusal of %s with %s says why", async ([kind, ending, message]) => {
  await expect(openPool(urls[kind] + ending, "migrate")).rejects.toThrow(message);
});
