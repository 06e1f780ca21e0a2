// The release's own server, command line and SDK, as build.js has built them.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { beforeEach, expect, inject, onTestFinished, vi } from "vitest";
import { scratchEnvironment } from "../../loadtest/child.ts";
import { listening } from "../support/cli.js";
import { ADMIN_TOKEN, succeeded } from "../support/server.js";

const MAIN = join(inject("release"), "dist/server/cli/main.js");

export const sdk = await import(join(inject("release"), "dist/client-sdk/index.js"));

/**
 * The release's SDK decodes with its own classes, so Colyseus warns of each field that has been appended since, and
 * skips it. It also warns of a join that is refused. Any other complaint means that it has lost its place in a patch.
 */
beforeEach(() => {
  const [warn, error] = ["warn", "error"].map((level) => vi.spyOn(console, level).mockImplementation(() => {}));
  return () => {
    const [warnings, errors] = [[...warn.mock.calls], [...error.mock.calls]];
    vi.restoreAllMocks();
    const isExpected = ([text, { ref, index } = {}]) =>
      /definition mismatch$|closed unexpectedly/.test(text) || index >= { PetState: 14, PlayerState: 15 }[ref];
    expect([...errors, ...warnings.filter((warning) => !isExpected(warning))]).toEqual([]);
  };
});

export function serveRelease(dataDir, ...flags) {
  return listening(MAIN, ["serve", "--port", "0", "--data", dataDir, ...flags]);
}

/** Returns what it prints. */
export function runRelease(...args) {
  return execFileSync(process.execPath, [MAIN, ...args], { env: scratchEnvironment(ADMIN_TOKEN), encoding: "utf8" });
}

/** A player on the release's SDK. */
export async function enter(server, { token }, world = "sandbox") {
  const game = await sdk.join(server.url, token, { world });
  onTestFinished(() => game.leave());
  return Object.assign(game, {
    do: async (line) => succeeded(await game.command({ line })),
    /** The answer to a request comes after the events of what was done before it. */
    async slotOf(item) {
      await game.inventory();
      return game.me.inventory.find(({ itemId }) => itemId === item)?.slot;
    },
  });
}
