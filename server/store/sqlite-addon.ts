// better-sqlite3's native part is made by an install script, which npm 12 runs only if the project allows it.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join, sep } from "node:path";
import { messageOf, StartupError } from "../errors.ts";

/** What to do about `error`, if it means that the native part is missing or was made for another Node. */
export function unbuiltSqlite(error: unknown): StartupError | undefined {
  if (Object(error).code !== "ERR_DLOPEN_FAILED" && !messageOf(error).includes("the bindings file")) return undefined;
  const [project = ""] = createRequire(import.meta.url)
    .resolve("better-sqlite3")
    .split(`${sep}node_modules${sep}`);
  const rebuild = "npm rebuild better-sqlite3 --ignore-scripts=false";
  const advice = existsSync(join(project, "package.json"))
    ? `In ${project}, run:\n  npm pkg set allowScripts.better-sqlite3=true --json\n  ${rebuild}`
    : `Run:\n  ${rebuild} --global --allow-scripts=better-sqlite3`;
  return new StartupError(`SQLite is not built for this version of Node. ${advice}`);
}
