// The built command line, in a process of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { ADMIN_TOKEN, outside, until } from "./server.js";

const MAIN = fileURLToPath(new URL("../../dist/server/cli/main.js", import.meta.url));

function launch(args) {
  const child = spawn(process.execPath, [MAIN, ...args], {
    env: { ...process.env, MENAGERIE_ADMIN_TOKEN: ADMIN_TOKEN },
  });
  onTestFinished(() => child.kill("SIGKILL"));
  const run = { child, output: "" };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (run.output += data));
  run.ended = once(child, "close").then(([code]) => ({ code, output: run.output }));
  return run;
}

/** Resolves to `{code, output}` when it ends. */
export function menagerie(...args) {
  return launch(args).ended;
}

export async function serve(dataDir) {
  const run = launch(["serve", "--port", "0", "--data", dataDir]);
  const [url] = await until(() => /http:\/\/127\.0\.0\.1:\d+/.exec(run.output));
  return { ...outside(url), kill: (signal) => run.child.kill(signal) && run.ended };
}
