// The server that the load test starts for itself: the real command, in a process and a folder of its own.
import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { MAX_WORLD_RADIUS } from "../shared/rules/space.ts";
import type { Frames } from "./bare/frames.ts";
import { buildBigWorld } from "./big-world-rows.ts";
import { THIS_CHECKOUT } from "./checkout.ts";
import { describeExit, endChild, scratchEnvironment } from "./child.ts";
import type { Target } from "./operator.ts";
import type { LoadtestOptions } from "./options.ts";
import { SCENARIOS } from "./scenarios.ts";
import { dataFiles } from "./workload.ts";

const START_MS = 60_000;
const STOP_MS = 20_000;
const LOG_CHARACTERS = 2000;

type ServerOptions = Pick<LoadtestOptions, "owners" | "transport" | "encoding" | "thinning" | "profile" | "checkout"> &
  Partial<Pick<LoadtestOptions, "scenario">>;

export class OwnServer {
  readonly #dataDir = mkdtempSync(join(tmpdir(), "menagerie-loadtest-"));
  readonly #adminToken = randomUUID();
  readonly #child: ChildProcess;
  #log = "";

  /** Given `bare`, it is the bare room. */
  constructor(options: ServerOptions, bare?: Frames) {
    const { owners, transport, encoding, thinning, profile, checkout = THIS_CHECKOUT } = options;
    const { hasAbusers } = SCENARIOS[options.scenario ?? "spread"];
    for (const [path, content] of Object.entries(dataFiles(owners, hasAbusers ? MAX_WORLD_RADIUS : undefined))) {
      const file = join(this.#dataDir, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, JSON.stringify(content));
    }
    if (hasAbusers) buildBigWorld(join(this.#dataDir, "pets.db"));
    const profiling = profile ? ["--cpu-prof", "--cpu-prof-dir", profile] : [];
    const serve = [
      ...profiling,
      join(checkout.dist, "server/cli/main.js"),
      "serve",
      "--port",
      "0",
      "--data",
      this.#dataDir,
    ];
    if (transport) serve.push("--transport", transport);
    if (encoding) serve.push("--encoding", encoding);
    if (thinning !== undefined && !checkout.isFirstRelease) serve.push("--thinning", String(thinning));
    const bareRoom = [join(checkout.dist, "loadtest/bare/server.js"), JSON.stringify({ frames: bare, transport })];
    this.#child = spawn(process.execPath, bare ? bareRoom : serve, {
      env: scratchEnvironment(this.#adminToken),
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.#child.stderr?.on("data", (chunk) => {
      this.#log = (this.#log + chunk).slice(-LOG_CHARACTERS);
    });
    process.once("exit", this.#discard);
  }

  ready(): Promise<Target> {
    return new Promise((resolve, reject) => {
      let output = "";
      this.#child.stdout?.on("data", (chunk) => {
        output = (output + chunk).slice(-LOG_CHARACTERS);
        const url = output.match(/http:\/\/127\.0\.0\.1:\d+(?=\D)/)?.[0];
        if (url) resolve({ url, adminToken: this.#adminToken });
      });
      this.#child.once("error", reject);
      this.#child.once("close", () => reject(new Error("The server did not start.")));
      setTimeout(() => reject(new Error("The server did not start in time.")), START_MS).unref();
    });
  }

  /** Resolves to what went wrong with the server, if anything did: its final save is part of the test. */
  async stop(): Promise<string | undefined> {
    await endChild(this.#child, () => this.#child.kill("SIGTERM"), STOP_MS);
    this.#discard();
    process.off("exit", this.#discard);
    // Windows has no SIGTERM to handle, so there the server always ends on the signal.
    const clean = this.#child.exitCode === 0 || (process.platform === "win32" && this.#child.killed);
    return clean ? undefined : `The server exited ${describeExit(this.#child)}. The end of its log:\n${this.#log}`;
  }

  readonly #discard = (): void => {
    this.#child.kill("SIGKILL");
    rmSync(this.#dataDir, { recursive: true, force: true, maxRetries: 3 });
  };
}
