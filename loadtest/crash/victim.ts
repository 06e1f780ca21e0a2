// The server that gets killed: the real command, started again and again on one folder and one port.
import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describeExit, endChild, scratchEnvironment } from "../child.ts";

/** How to start a program, whose script is named from this folder. */
type Program = (port: string, dataDir: string) => { script: string; args?: string[]; env?: NodeJS.ProcessEnv };

const OUR_SERVER: Program = (port, dataDir) => ({
  script: "../../server/cli/main.js",
  args: ["serve", "--port", port, "--data", dataDir, "--record"],
});
export const DUNGEON: Program = (PORT, DATA_DIR) => ({
  script: "../../examples/dungeon/main.js",
  env: { PORT, DATA_DIR, HOST: "127.0.0.1" },
});

const START_MS = 60_000;
const STOP_MS = 30_000;
const LOG_CHARACTERS = 2000;

export class Victim {
  readonly adminToken = randomUUID();
  url = "http://127.0.0.1:0";
  readonly #folder = mkdtempSync(join(tmpdir(), "menagerie-crash-"));
  readonly #dataDir = join(this.#folder, "data");
  readonly #program: Program;
  #child: ChildProcess | undefined;
  #log = "";

  constructor(files: Record<string, unknown>, program = OUR_SERVER) {
    this.#program = program;
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.#dataDir, path)), { recursive: true });
      writeFileSync(join(this.#dataDir, path), JSON.stringify(content));
    }
    process.once("exit", () => {
      this.#child?.kill("SIGKILL");
      rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
    });
  }

  /** Resolves once it listens. */
  start(): Promise<void> {
    const { script, args = [], env } = this.#program(new URL(this.url).port, this.#dataDir);
    const child = spawn(process.execPath, [fileURLToPath(new URL(script, import.meta.url)), ...args], {
      env: { ...scratchEnvironment(this.adminToken), ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.#child = child;
    child.stderr.on("data", (chunk) => {
      this.#log = (this.#log + chunk).slice(-LOG_CHARACTERS);
    });
    return new Promise((resolve, reject) => {
      let output = "";
      child.stdout.on("data", (chunk) => {
        output += chunk;
        const url = output.match(/http:\/\/127\.0\.0\.1:\d+(?=\D)/)?.[0];
        if (!url) return;
        this.url = url;
        resolve();
      });
      child.once("error", reject);
      child.once("close", () => reject(this.#failure(child)));
      setTimeout(() => reject(new Error("The server did not start in time.")), START_MS).unref();
    });
  }

  /** It throws unless that signal is what ends the server: at once for SIGKILL, and cleanly for SIGTERM. */
  async end(signal: "SIGKILL" | "SIGTERM"): Promise<void> {
    const child = this.#child;
    if (!child) return;
    await endChild(child, () => child.kill(signal), STOP_MS);
    if (signal === "SIGKILL" ? child.signalCode !== signal : child.exitCode !== 0) throw this.#failure(child);
  }

  /** Opening the database would recover it, and that is left for the server to do. */
  copyDatabase(): string {
    const copy = join(this.#folder, "copy.db");
    for (const suffix of ["", "-wal", "-shm"]) rmSync(copy + suffix, { force: true });
    for (const suffix of ["", "-wal"]) {
      const file = join(this.#dataDir, `pets.db${suffix}`);
      if (existsSync(file)) copyFileSync(file, copy + suffix);
    }
    return copy;
  }

  get recordings(): string {
    return join(this.#dataDir, "recordings");
  }

  #failure(child: ChildProcess): Error {
    return new Error(`The server exited ${describeExit(child)}. The end of its log:\n${this.#log}`);
  }
}
