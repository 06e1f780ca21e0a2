import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function findRoot(folder: string): string {
  return existsSync(join(folder, "package.json")) ? folder : findRoot(dirname(folder));
}

/** The folder that holds the shipped content, migrations and build, whether this file runs from source or dist. */
export const PACKAGE_ROOT = findRoot(dirname(fileURLToPath(import.meta.url)));
