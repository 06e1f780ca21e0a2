// Real PostgreSQL, PgBouncer and Redis servers, on free loopback ports and in temporary folders.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import pg from "pg";

/** Debian keeps PostgreSQL's server programs off the PATH. */
const DEBIAN = "/usr/lib/postgresql";
const PACKAGES = "postgresql pgbouncer redis-server nginx-light";
/** PostgreSQL and PgBouncer refuse to run as root. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

export function find(program) {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
  const found = [...process.env.PATH.split(delimiter), ...debian, "/usr/sbin"]
    .map((dir) => join(dir, program))
    .find(existsSync);
  if (!found) throw new Error(`${program} is not installed. On Debian: apt-get install ${PACKAGES}`);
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
            output = (output + data).slice(-16_000);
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

function nobodysFolder(program) {
  const folder = mkdtempSync(join(tmpdir(), `menagerie-${program}-`));
  if (NOBODY.uid) chownSync(folder, NOBODY.uid, NOBODY.gid);
  return folder;
}

/** Writes a self-signed certificate for `name`, such as `IP:127.0.0.1`, and its key. Returns the certificate's path. */
export function selfSign(folder, name, [certificate, key] = ["server.crt", "server.key"], user = {}) {
  const request = ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"];
  const subject = ["-subj", `/CN=${certificate}`, "-addext", `subjectAltName=${name}`];
  const files = ["-out", certificate, "-keyout", key];
  execFileSync("openssl", [...request, ...subject, ...files], { ...user, cwd: folder, stdio: "pipe" });
  return join(folder, certificate);
}

/** With `certifiedAs` it offers TLS, and its database `tls_only` accepts nothing else. */
export async function startPostgres({ certifiedAs } = {}) {
  const folder = nobodysFolder("postgres");
  const init = ["-D", folder, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"];
  execFileSync(find("initdb"), init, { ...NOBODY, cwd: folder, stdio: "pipe" });
  const port = await freePort();
  const args = ["-D", folder, "-p", port, "-h", "127.0.0.1", "-k", "", "-c", "lc_messages=C"];
  const certificate = certifiedAs && selfSign(folder, certifiedAs, undefined, NOBODY);
  if (certificate) {
    args.push("-c", "ssl=on");
    writeFileSync(join(folder, "pg_hba.conf"), "hostnossl tls_only all all reject\nhost all all all trust\n");
  }
  const ready = /ready to accept connections/;
  const running = await service("postgres", args, { ...NOBODY, folder, ready, signal: "SIGQUIT" });
  const urlOf = (name) => `postgres://postgres@127.0.0.1:${port}/${name}`;
  let databases = 0;
  return {
    ...running,
    port,
    certificate,
    async newDatabase(name = `game${++databases}`) {
      await sql(urlOf("postgres"), `create database ${name}`);
      return urlOf(name);
    },
  };
}

/** With its default settings, but for so few connections to PostgreSQL that a transaction pool must share them. */
export async function startPgBouncer(postgres, mode) {
  const [folder, port] = [nobodysFolder("pgbouncer"), await freePort()];
  const settings = `[databases]
* = host=127.0.0.1 port=${postgres.port} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
server_idle_timeout = 1
pool_mode = ${mode}
${mode === "transaction" ? "default_pool_size = 3\nserver_round_robin = 1" : ""}
`;
  writeFileSync(join(folder, "pgbouncer.ini"), settings);
  const options = { ...NOBODY, folder, ready: /process up/, signal: "SIGKILL" };
  const running = await service("pgbouncer", ["pgbouncer.ini"], options);
  return { ...running, through: (url) => url.replace(`:${postgres.port}/`, `:${port}/`) };
}

/** It keeps nothing on disk, so a restart loses all that it held. */
export async function startRedis() {
  const folder = mkdtempSync(join(tmpdir(), "menagerie-redis-"));
  const port = await freePort();
  const args = ["--port", port, "--bind", "127.0.0.1", "--save", "", "--enable-debug-command", "local"];
  const running = await service("redis-server", args, { folder, ready: /Ready to accept/, signal: "SIGKILL" });
  return { ...running, folder, url: `redis://127.0.0.1:${port}` };
}

export async function sql(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  return client
    .query(text)
    .then(({ rows }) => rows)
    .finally(() => client.end());
}
