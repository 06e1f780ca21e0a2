// Packs this checkout's SQLite as better-sqlite3's install script looks for it, which spares it minutes of compiling.
//   node test/package/prebuild.js <folder>
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const SQLITE = "node_modules/better-sqlite3";

/** Returns the folder, for `npm_config_better_sqlite3_local_prebuilds`. */
export function packPrebuild(folder) {
  const { version } = JSON.parse(readFileSync(join(SQLITE, "package.json"), "utf8"));
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  mkdirSync(folder, { recursive: true });
  execFileSync("tar", ["-czf", join(folder, name), "-C", SQLITE, "build/Release/better_sqlite3.node"]);
  return resolve(folder);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) packPrebuild(process.argv[2]);
