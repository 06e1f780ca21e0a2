// The built command line, in a process of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";
import { scratchEnvironment } from "../../loadtest/child.ts";
import { ADMIN_TOKEN, outside } from "./server.js";

const MAIN = fileURLToPath(new URL("../../dist/server/cli/main.js", import.meta.url));

function launch(main, args) {
  const child = spawn(process.execPath, [main, ...args], {
    env: scratchEnvironment(ADMIN_TOKEN),
  });
  const run = { child, output: "" };
  onTestFinished(() => {
    child.kill("SIGKILL");
    // Node signs off with its version after an error that nothing caught.
    if (/^Node\.js v\d/m.test(run.output)) throw new Error(`A process that this test started crashed:\n${run.output}`);
  });
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (run.output += data));
  run.ended = once(child, "close").then(([code]) => ({ code, output: run.output }));
  return run;
}

/** Resolves to `{code, output}` when it ends. */
export function menagerie(...args) {
  return launch(MAIN, args).ended;
}

/** A flag that is given again replaces the default one. */
export function serve(dataDir, ...flags) {
  return listening(MAIN, ["serve", "--port", "0", "--data", dataDir, ...flags]);
}

/** Any program that prints its address once it listens. */
export async function listening(main, args) {
  const run = launch(main, args);
  const [url] = await vi.waitUntil(() => /http:\/\/127\.0\.0\.1:\d+/.exec(run.output), { timeout: 60_000 });
  const signal = (name) => run.child.kill(name);
  return { ...outside(url), signal, kill: (name) => signal(name) && run.ended, output: () => run.output };
}
