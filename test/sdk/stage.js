// One real server for a whole test file, and SDK players on it who leave when their test ends.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { join, signInAsGuest } from "../../client-sdk/index.ts";
import { startServer } from "../../server/index.ts";
import { ADMIN_TOKEN, outside, succeeded, writeFiles } from "../support/server.js";

export const AUTH_SECRET = "a secret that only this test's backend knows";

/** `files` are the data folder's, by relative path. */
export function useStage(files = {}) {
  let dataDir;
  let server;
  const stage = {
    get url() {
      return server.url;
    },
    async start() {
      const secrets = { adminToken: ADMIN_TOKEN, authSecret: AUTH_SECRET };
      server = await startServer({ dataDir, port: 0, logLevel: "silent", ...secrets });
    },
    stop: () => server.stop(),
    on: (type, listener) => onTestFinished(server.on(type, listener)),
    async enter({ url = stage.url, token, ...options } = {}) {
      token ??= (await signInAsGuest(url, "Ada")).token;
      const game = await join(url, token, { world: "sandbox", ...options });
      onTestFinished(() => game.leave());
      return Object.assign(game, { token });
    },
    command: (line) => outside(stage.url).admin(line),
    report: (game) => outside(stage.url).report(game.me.name),
  };

  beforeAll(() => {
    dataDir = mkdtempSync(joinPath(tmpdir(), "menagerie-sdk-"));
    writeFiles(dataDir, files);
    return stage.start();
  });
  afterAll(async () => {
    await server?.stop();
    rmSync(dataDir, { recursive: true, force: true });
  });
  return stage;
}

/** Hatches the starter pet in a slot, and summons it. */
export async function bringOut(game, slot) {
  const { pet } = succeeded(await game.use({ slot }));
  return succeeded(await game.summon({ pet: pet.id })).pet;
}
