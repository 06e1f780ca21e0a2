import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { messageOf, StartupError } from "../errors.ts";
import { loadUws, UWS_ENTRY, UWS_FOLDER, UWS_TRANSPORT } from "../transport/uws-package.ts";

/** The transport names its own version of uWebSockets.js, and fails to load without the second package. */
const PACKAGES = { [UWS_TRANSPORT]: "0.18.2", "uwebsockets-express": "2.0.4" };
const ENTRY = `export { uWebSocketsTransport } from "${UWS_TRANSPORT}";
export { default as uws } from "uWebSockets.js";
`;

export function registerInstallUws(program: Command): void {
  program
    .command("install-uws")
    .description("add uWebSockets.js, the faster transport, which the server then prefers")
    .option("--source <spec>", "an npm package spec to take uWebSockets.js from (default: its makers' GitHub release)")
    .action(install);
}

async function install({ source }: { source?: string }): Promise<void> {
  const manifest = { private: true, dependencies: PACKAGES, overrides: source ? { "uWebSockets.js": source } : {} };
  try {
    rmSync(UWS_FOLDER, { recursive: true, force: true });
    mkdirSync(UWS_FOLDER);
    writeFileSync(join(UWS_FOLDER, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  } catch (error) {
    throw new StartupError(`Cannot write to ${UWS_FOLDER}: ${messageOf(error)}.`);
  }
  // Peers are left out: a second copy of Colyseus would have a matchmaker of its own, with no rooms in it.
  const flags = ["--legacy-peer-deps", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  // npm 12 takes nothing from git or a URL unasked, and earlier versions ignore these.
  const sources = ["--allow-git=all", ...(source ? ["--allow-remote=all"] : [])];
  const { status, error } = spawnSync("npm", ["install", "--prefix", ".", ...flags, ...sources], {
    cwd: UWS_FOLDER,
    stdio: ["ignore", 2, 2],
    shell: process.platform === "win32",
  });
  if (status !== 0) {
    rmSync(UWS_FOLDER, { recursive: true, force: true });
    const reason = error ? `: ${error.message}` : ", for the reason above";
    const origin = source ?? "its makers' repository on GitHub";
    throw new StartupError(
      `npm could not install uWebSockets.js from ${origin}${reason}. The server will go on using ws.`,
    );
  }
  writeFileSync(join(UWS_FOLDER, UWS_ENTRY), ENTRY);
  const loaded = await loadUws();
  if (!loaded.ok) throw new StartupError(`It is installed, but uWebSockets.js ${loaded.reason}`);
  console.log(`uWebSockets.js is installed in ${UWS_FOLDER}. The server uses it from its next start.`);
}
