// A stamp is a file that says which inputs a step of the set-up last ran on.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const read = (path) => readFileSync(join(root, path));
export const exists = (path) => existsSync(join(root, path));

/** Runs `work` unless `stamp` shows that it already ran on these very inputs. */
export function unlessCurrent(stamp, inputs, work) {
  const digest = inputs.reduce((hash, input) => hash.update(input), createHash("sha256")).digest("hex");
  if (exists(stamp) && read(stamp).toString() === digest) return;
  work();
  writeFileSync(join(root, stamp), digest);
}

/** Native modules are built for one Node ABI, so another Node means another install. */
export function unlessInstalled(install) {
  unlessCurrent("node_modules/.menagerie", [read("package-lock.json"), process.versions.modules], install);
}
