// The shipped nginx files, with loopback ports in place of the containers' names.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { serve } from "../support/cli.js";
import { dataFolder, outside } from "../support/server.js";
import { openOn } from "./game.js";
import { freePort, selfSign, service, startRedis } from "./services.js";

// The certificates are our own, made just now.
process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0";

/** `addresses` has what stands for each container, and for Docker's name server if names are used. */
export async function startProxy(port, addresses) {
  const folder = dataFolder();
  for (const inner of ["tls", "conf.d"]) mkdirSync(join(folder, inner));
  selfSign(join(folder, "tls"), "IP:127.0.0.1", ["fullchain.pem", "privkey.pem"]);
  const shipped = (name) => readFileSync(join("deploy", name), "utf8").replaceAll("/etc/nginx/", `${folder}/`);
  const site = shipped("nginx.conf")
    .replace(/(one|two):2567/g, (_, name) => addresses[name])
    .replace("127.0.0.11", addresses.names ?? `127.0.0.1:${await freePort()}`)
    .replace("listen 443", `listen 127.0.0.1:${port}`);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${folder};`);
  writeFileSync(join(folder, "conf.d/default.conf"), `${paths.join(" ")} ${site}`);
  const inForeground = "daemon off; master_process off; pid nginx.pid;";
  writeFileSync(join(folder, "nginx.conf"), shipped("nginx-main.conf").replace("user nginx;", inForeground));
  const args = ["-p", folder, "-c", "nginx.conf", "-e", "stderr"];
  const proxy = await service("nginx", args, { folder, ready: /getrlimit/, signal: "SIGKILL" });
  onTestFinished(() => proxy.stop());
  return proxy;
}

/** `startTwo` is given the second process's options, if it is not to be the command line's. */
export async function gameBehindProxy(postgres, startTwo) {
  const [redis, databaseUrl, port] = [await startRedis(), await postgres.newDatabase(), await freePort()];
  onTestFinished(() => redis.remove());
  const dataDir = dataFolder({ "config.json": { limits: { trustedProxies: ["loopback"] } } });
  const address = (name) => `127.0.0.1:${port}/process/${name}`;
  const start = (name) =>
    serve(dataDir, "--database-url", databaseUrl, "--redis-url", redis.url, "--public-address", address(name));
  const options = { dataDir, databaseUrl, redisUrl: redis.url, publicAddress: address("two") };
  const [one, two] = await Promise.all([start("one"), startTwo?.(options) ?? start("two")]);
  const proxy = await startProxy(port, { one: new URL(one.url).host, two: new URL(two.url).host });
  await Promise.all([openOn(one, "sandbox"), openOn(two, "overworld")]);
  return { one, two, dataDir, proxy, front: outside(`https://127.0.0.1:${port}`) };
}
