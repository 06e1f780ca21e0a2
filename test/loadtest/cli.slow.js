import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { PACKAGE_ROOT } from "../../server/package-root.ts";
import { useStage } from "../sdk/stage.js";
import { POSIX } from "../support/platform.js";
import { ADMIN_TOKEN, until } from "../support/server.js";

const stage = useStage({ "worlds/booth.json": { maxPlayers: 1 } });

/** In a process group and a temporary folder of its own, so that whatever it leaves behind can be seen. */
function loadtest(flags) {
  const temp = mkdtempSync(join(tmpdir(), "menagerie-cli-"));
  const child = spawn(
    process.execPath,
    [join(PACKAGE_ROOT, "dist/server/cli/main.js"), "loadtest", ...flags.split(" ")],
    {
      env: { ...process.env, TMPDIR: temp, TEMP: temp, MENAGERIE_ADMIN_TOKEN: undefined },
      detached: POSIX,
    },
  );
  const signalAll = (signal) => {
    try {
      return process.kill(POSIX ? -child.pid : child.pid, signal);
    } catch {
      return false;
    }
  };
  const run = { stdout: "", stderr: "", signalAll };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => (run[name] += chunk));
  run.ended = once(child, "close").then(([code]) => ({ ...run, code, files: readdirSync(temp), alive: signalAll(0) }));
  onTestFinished(async () => {
    if (child.exitCode === null) signalAll("SIGKILL");
    await run.ended;
    rmSync(temp, { recursive: true, force: true });
  });
  return run;
}

test("a run on its own server prints the contract's figures, and leaves nothing behind", async () => {
  const { stdout, ...run } = await loadtest("--owners 4 --seconds 2 --warmup 0 --processes 2 --json").ended;
  expect(run).toMatchObject({ code: 0, files: [], alive: false, stderr: expect.stringContaining("Measuring") });
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({ owners: 4, errors: 0, shareRiding: 0.25, shareWithPets: 1 });
  for (const key of [
    "ticksPerSecond",
    "patchesPerSecond",
    "tickP99Ms",
    "serverCpuPercent",
    "rssMb",
    "bytesPerOwnerPerSecond",
  ]) {
    expect(report[key], key).toBeGreaterThan(0);
  }
  expect(report).toMatchObject({ pickups: expect.any(Number), kills: expect.any(Number) });
  expect(report.shareMoving).toBeGreaterThan(0);
});

test.runIf(POSIX)("Ctrl-C ends every process and removes the data folder", async () => {
  const run = loadtest("--owners 2 --seconds 20");
  await until(() => run.stderr.includes("2 of 2"));
  run.signalAll("SIGINT");
  expect(await run.ended).toMatchObject({ code: 130, stdout: "", files: [], alive: false });
});

test("on a running server whose world is empty, the summary says what was not reached", async () => {
  const flags = `--url ${stage.url} --admin-token ${ADMIN_TOKEN} --world sandbox`;
  const { code, stdout } = await loadtest(`${flags} --owners 1 --seconds 1 --warmup 0`).ended;
  expect(stdout).toMatch(/Mobs per owner +0 .*NOT REACHED/);
  expect(code).toBe(0);
});

test.each([
  ["--admin-token wrong", "refused the operator token"],
  [`--admin-token ${ADMIN_TOKEN} --world moon`, 'no world "moon"'],
])("a running server with %s fails with the cause", async (flags, cause) => {
  const run = await loadtest(`--url ${stage.url} --owners 2 --seconds 1 ${flags}`).ended;
  expect(run).toMatchObject({ code: 1, stdout: "", alive: false, stderr: expect.stringContaining(cause) });
});

test("owners who are turned away are errors, and the rest are measured", async () => {
  const flags = `--url ${stage.url} --admin-token ${ADMIN_TOKEN} --world booth`;
  const { code, stdout } = await loadtest(`${flags} --owners 2 --seconds 1 --warmup 0`).ended;
  expect(stdout).toMatch(/^Owners: 1,.*1 x .*Booth is full.*NOT HELD/s);
  expect(code).toBe(1);
});

test("bad flags are named", async () => {
  const causes = {
    "--owners 0": "from 1 to 10000",
    "--seconds 1.5": "whole number",
    "--url nowhere": "must be a URL",
    [`--url ${stage.url}`]: "operator token",
    "--against nowhere": "not a built checkout",
    "--world end": "need --url",
  };
  const runs = await Promise.all(Object.keys(causes).map((flags) => loadtest(flags).ended));
  expect(runs).toMatchObject(
    Object.values(causes).map((cause) => ({ code: 1, stderr: expect.stringContaining(cause) })),
  );
});
