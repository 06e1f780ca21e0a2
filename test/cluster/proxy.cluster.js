// The shipped nginx.conf, with loopback ports in place of the containers' names.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { serve } from "../support/cli.js";
import { ADMIN_TOKEN, dataFolder, outside, succeeded } from "../support/server.js";
import { eventually, openOn, petsOf, player } from "./game.js";
import { freePort, service, startPostgres, startRedis } from "./services.js";

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.remove());

async function startProxy(port, ports) {
  const folder = dataFolder();
  mkdirSync(join(folder, "tls"));
  const files = ["-keyout", "tls/privkey.pem", "-out", "tls/fullchain.pem"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test", ...files], {
    cwd: folder,
    stdio: "pipe",
  });
  const site = readFileSync("deploy/nginx.conf", "utf8")
    .replace(/(one|two):2567/g, (_, name) => `127.0.0.1:${ports[name]}`)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("/etc/nginx/", `${folder}/`);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${folder};`);
  const main = "daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}";
  writeFileSync(join(folder, "nginx.conf"), `${main} http { ${paths.join(" ")} ${site} }`);
  const args = ["-p", folder, "-c", "nginx.conf", "-e", "stderr"];
  const proxy = await service("nginx", args, { folder, ready: /getrlimit/, signal: "SIGKILL" });
  onTestFinished(() => proxy.stop());
  return proxy;
}

test("the proxy does not log the token of a socket whose process is down", async () => {
  process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0";
  const port = await freePort();
  const proxy = await startProxy(port, { one: await freePort(), two: await freePort() });
  for (const path of ["process/one/room?_authToken=hunter2", "process/two/room?_authToken=hunter2", "healthz"]) {
    expect((await fetch(`https://127.0.0.1:${port}/${path}`)).status).toBe(502);
  }
  await eventually(() => proxy.output().includes("/healthz"));
  expect(proxy.output()).not.toContain("hunter2");
});

test("behind the TLS proxy, players reach both processes, operators sign in, and a frozen one is left", async () => {
  // The certificate is our own, made just now.
  process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0";
  const [redis, databaseUrl] = [await startRedis(), await postgres.newDatabase()];
  onTestFinished(() => redis.remove());
  const dataDir = dataFolder({ "config.json": { limits: { trustedProxies: ["loopback"] } } });
  const port = await freePort();
  const start = (name) =>
    serve(
      dataDir,
      "--database-url",
      databaseUrl,
      "--redis-url",
      redis.url,
      "--public-address",
      `127.0.0.1:${port}/process/${name}`,
    );
  const [one, two] = await Promise.all([start("one"), start("two")]);
  await startProxy(port, { one: new URL(one.url).port, two: new URL(two.url).port });
  const front = outside(`https://127.0.0.1:${port}`);
  await Promise.all([openOn(one, "sandbox"), openOn(two, "overworld")]);

  const body = JSON.stringify({ token: ADMIN_TOKEN });
  const headers = { origin: front.url, "sec-fetch-site": "same-origin", "content-type": "application/json" };
  const signIn = await fetch(`${front.url}/api/admin/session`, { method: "POST", headers, body });
  expect(signIn.headers.get("set-cookie")).toMatch(/; Secure/i);

  const ana = await player(front, "Ana", "overworld");
  succeeded(await ana.use({ slot: 0 }));
  succeeded(await ana.changeWorld("sandbox"));
  one.signal("SIGSTOP");
  await eventually(() => ana.heard.some(({ how }) => how === "rejoined"));
  expect(petsOf(ana)).toMatchObject([{ species: "collector/duck" }]);
});
