// The package as its users get it. Nothing of Menagerie's is run from the checkout.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { examplesIn } from "../support/markdown.js";
import { ADMIN_TOKEN, outside, writeFiles } from "../support/server.js";
import { env, install, run, SOURCES } from "./installing.js";

describe.each(Object.keys(SOURCES))("installed from %s", (source) => {
  const scratch = mkdtempSync(join(tmpdir(), "menagerie-package-"));
  const game = join(scratch, "game");
  const installed = join(game, "node_modules", "menagerie");
  const menagerie = (...args) => run(game, "npx", "--no", "menagerie", ...args);
  beforeAll(async () => install(await SOURCES[source](scratch), game));
  afterAll(() => rmSync(scratch, { recursive: true, force: true }));

  /** In a process group of its own, so that a signal reaches what npx has started. */
  async function start(command, ...args) {
    const options = { cwd: game, env: { ...env, MENAGERIE_ADMIN_TOKEN: ADMIN_TOKEN, PORT: "0" }, detached: true };
    const child = spawn(command, args, options);
    const closed = once(child, "close");
    const started = { output: "" };
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (started.output += data));
    let stopping;
    const stop = () => (stopping ??= child.exitCode === null && process.kill(-child.pid, "SIGTERM") && closed);
    onTestFinished(stop);
    const address = /http:\/\/127\.0\.0\.1:\d+/;
    await vi.waitFor(() => expect(started.output).toMatch(address), { timeout: 60_000 });
    return Object.assign(started, outside(address.exec(started.output)[0]), { stop });
  }

  test("serve runs a game that is saved, and serves both pages with all that they load", async () => {
    const server = await start("npx", "--no", "menagerie", "serve", "--port", "0");
    const ana = await server.enter("Ana");
    expect(await ana.do("/use 0")).toMatchObject({ action: "hatched" });
    expect((await server.http("/api/locales/de")).body).not.toEqual((await server.http("/api/locales/en")).body);
    for (const page of [`${server.url}/`, `${server.url}/console/`]) {
      const assets = [...(await (await fetch(page)).text()).matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)];
      expect(assets.length).toBeGreaterThan(0);
      for (const [, path] of assets) expect((await fetch(new URL(path, page))).status).toBe(200);
    }
    const monitor = await fetch(`${server.url}/monitor/`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });
    expect(monitor.status).toBe(200);
    await server.stop();
    expect(server.output).toContain("Saved and stopped.");
    await menagerie("audit");
  });

  test("loadtest drives a server of its own", async () => {
    const report = JSON.parse(
      await menagerie("loadtest", "--owners", "4", "--seconds", "3", "--warmup", "1", "--json"),
    );
    expect(report).toMatchObject({ owners: 4, errors: 0 });
    expect(report.bytesPerOwnerPerSecond).toBeGreaterThan(0);
  });

  test("it has every migration, content file and monitoring file, and no source or tests", async () => {
    const listed = (folder) => readdirSync(folder, { recursive: true }).sort();
    for (const folder of ["drizzle", "server/content/defaults", "server/ops/monitoring"]) {
      expect(listed(join(installed, folder))).toEqual(listed(folder));
    }
    expect(["test", "tsconfig.json", "server/server.ts"].filter((path) => existsSync(join(installed, path)))).toEqual(
      [],
    );
  });

  test("every package that the build imports is a declared dependency", () => {
    const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
    const imported = readdirSync(join(installed, "dist"), { recursive: true })
      .filter((file) => file.endsWith(".js") && !/^(web|console)\b/.test(file))
      .map((file) => readFileSync(join(installed, "dist", file), "utf8"))
      .flatMap((text) => [
        ...text.matchAll(/(?:^import |^(?:import|export) .*from |import\()"((?:@[\w-]+\/)?[\w-]+)["/]/gm),
      ])
      .map(([, name]) => name);
    expect(imported).toContain("@colyseus/core");
    expect([...new Set(imported)].filter((name) => !(name in dependencies || name in peerDependencies))).toEqual([]);
  });

  test.each([
    ["NodeNext", "NodeNext"],
    ["Preserve", "Bundler"],
  ])("the embedding page's examples pass a strict type check as %s, as do our declarations", async (module, way) => {
    const uses = `import { join } from "menagerie/client";
      import { ATTRIBUTES } from "menagerie/shared";
      const game = await join("", "");
      // @ts-expect-error: a slot is a number
      await game.use({ slot: "first" });
      // @ts-expect-error: there is no such attribute
      ATTRIBUTES.charm;`;
    const post = readFileSync("examples/trading-post.ts", "utf8");
    writeFiles(game, { ...examplesIn("docs/embedding.md"), "trading-post.ts": post, "uses.ts": uses });
    const compilerOptions = {
      strict: true,
      noUncheckedIndexedAccess: true,
      exactOptionalPropertyTypes: true,
      noEmit: true,
      target: "ES2023",
      module,
      moduleResolution: way,
    };
    writeFiles(game, {
      "tsconfig.json": { compilerOptions: { ...compilerOptions, types: ["node"] }, include: ["*.ts"] },
    });
    const tsc = (...flags) => run(game, process.execPath, resolve("node_modules/typescript/bin/tsc"), ...flags);
    await tsc("--skipLibCheck");
    // Other packages' declarations have faults of their own, such as imports of their optional peers.
    const faults = (await tsc().catch((error) => error.message)).split("\n");
    expect(faults.filter((line) => line.startsWith("node_modules/menagerie/"))).toEqual([]);
  });

  test("the fishing example runs on it", async () => {
    writeFiles(game, { ...examplesIn("docs/embedding.md"), "data/admin-token": ADMIN_TOKEN });
    const flags = ["--ignoreConfig", "--noCheck", "--module", "NodeNext", "--outDir", "built"];
    await run(game, process.execPath, resolve("node_modules/typescript/bin/tsc"), ...flags, "main.ts");
    const server = await start(process.execPath, "built/main.js");
    const bo = await server.enter("Bo");
    await server.admin("/give Bo Bait 1");
    expect((await bo.try("/fish")).text).toMatch(/^You caught a/);
  });

  test("a browser bundle of the client holds no server code, no zod and no Node module", async () => {
    const entry = join(game, "page.js");
    writeFileSync(entry, 'export * from "menagerie/client";');
    const options = { write: false, minify: false, lib: { entry, formats: ["es"] } };
    const [{ output }] = await build({ configFile: false, logLevel: "silent", root: game, build: options });
    const [{ moduleIds, imports, exports }] = output;
    expect(exports).toContain("join");
    const unwanted = /dist\/(server|loadtest)\/|\/zod\/|@colyseus\/core|node:|browser-external/;
    expect([...imports, ...moduleIds.filter((id) => unwanted.test(id))]).toEqual([]);
  });
});
