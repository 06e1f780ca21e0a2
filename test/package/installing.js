// Installs this checkout, as it is on disk, into empty folders.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { packPrebuild } from "./prebuild.js";

/** What `npm run` adds would tell the installs about this checkout, and lend them its tools. */
const FROM_NPM_RUN = /^(npm_(package|lifecycle|command|config_(local_prefix|loglevel))|INIT_CWD$|NODE_(ENV|PATH)$)/;

export const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !FROM_NPM_RUN.test(name))),
  PATH: process.env.PATH.replace(/[^:;]*node_modules[\\/]\.bin[:;]/g, ""),
  npm_config_better_sqlite3_local_prebuilds: packPrebuild("node_modules/.cache/prebuilds"),
};

/** Resolves to its output. If it fails, the error has that. */
export async function run(cwd, command, ...args) {
  const done = promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 });
  const { stdout } = await done.catch((error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)));
  return stdout;
}

export const SOURCES = {
  async "npm pack"(scratch) {
    // npm 12 lists packages by name, and earlier ones in an array.
    const [{ filename }] = Object.values(
      JSON.parse(await run(".", "npm", "pack", "--json", "--pack-destination", scratch)),
    );
    return join(scratch, filename);
  },
  /** A repository has no build, so npm must make one. */
  async "a git URL"(scratch) {
    const repository = join(scratch, "repository");
    const files = await run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
    for (const file of files.split("\0").filter(existsSync)) cpSync(file, join(repository, file));
    const git = (...args) => run(repository, "git", "-c", "user.name=test", "-c", "user.email=test@localhost", ...args);
    await git("init");
    await git("add", ".");
    await git("commit", "--no-gpg-sign", "--message", "Everything");
    return `git+${pathToFileURL(repository)}`;
  },
};

export async function install(spec, folder, { allowScripts = { "better-sqlite3": true }, flags = [] } = {}) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module", allowScripts }));
  await run(
    folder,
    "npm",
    "install",
    "--no-audit",
    "--no-fund",
    "--prefer-offline",
    "--allow-git=root",
    ...flags,
    spec,
  );
}
