// Real PostgreSQL and Redis servers, on free loopback ports and in temporary folders.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import pg from "pg";

/** Debian keeps PostgreSQL's server programs off the PATH. */
const DEBIAN = "/usr/lib/postgresql";
/** PostgreSQL refuses to run as root. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

function find(program) {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
  const found = [...process.env.PATH.split(delimiter), ...debian, "/usr/sbin"]
    .map((dir) => join(dir, program))
    .find(existsSync);
  if (!found)
    throw new Error(`${program} is not installed. On Debian: apt-get install postgresql redis-server nginx-light`);
  return found;
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

/** `stop` is abrupt, as an outage is, and `start` brings it back on the same port. */
export async function service(program, args, { folder, ready, signal, ...options }) {
  let child;
  let output;
  const running = {
    output: () => output,
    async start() {
      child = spawn(find(program), args, { cwd: folder, ...options });
      output = "";
      await new Promise((resolve, reject) => {
        for (const stream of [child.stdout, child.stderr]) {
          stream.on("data", (data) => {
            output = (output + data).slice(-4000);
            if (ready.test(output)) resolve();
          });
        }
        child.once("exit", () => reject(new Error(`${program} did not start:\n${output}`)));
      });
    },
    async stop() {
      if (child.exitCode === null && child.signalCode === null && child.kill(signal)) await once(child, "exit");
    },
    async remove() {
      await running.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await running.start();
  return running;
}

export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), "menagerie-postgres-"));
  if (NOBODY.uid) chownSync(folder, NOBODY.uid, NOBODY.gid);
  const init = ["-D", folder, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"];
  execFileSync(find("initdb"), init, { ...NOBODY, cwd: folder, stdio: "pipe" });
  const port = await freePort();
  const args = ["-D", folder, "-p", port, "-h", "127.0.0.1", "-k", "", "-c", "lc_messages=C"];
  const ready = /ready to accept connections/;
  const running = await service("postgres", args, { ...NOBODY, folder, ready, signal: "SIGQUIT" });
  const urlOf = (name) => `postgres://postgres@127.0.0.1:${port}/${name}`;
  let databases = 0;
  return {
    ...running,
    async newDatabase() {
      const name = `game${++databases}`;
      await sql(urlOf("postgres"), `create database ${name}`);
      return urlOf(name);
    },
  };
}

/** It keeps nothing on disk, so a restart loses all that it held. */
export async function startRedis() {
  const folder = mkdtempSync(join(tmpdir(), "menagerie-redis-"));
  const port = await freePort();
  const args = ["--port", port, "--bind", "127.0.0.1", "--save", ""];
  const running = await service("redis-server", args, { folder, ready: /Ready to accept/, signal: "SIGKILL" });
  return { ...running, url: `redis://127.0.0.1:${port}` };
}

export async function sql(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  return client
    .query(text)
    .then(({ rows }) => rows)
    .finally(() => client.end());
}
