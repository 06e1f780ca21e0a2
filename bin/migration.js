// Writes the migrations for a change to server/store/tables.ts. Its arguments, such as --name, go to drizzle-kit.
import { execFileSync } from "node:child_process";

for (const [dialect, schema, out] of [
  ["sqlite", "server/store/tables.ts", "drizzle"],
  ["postgresql", "server/store/postgres/tables.ts", "drizzle/postgres"],
]) {
  const flags = ["--dialect", dialect, "--schema", schema, "--out", out, ...process.argv.slice(2)];
  execFileSync(process.execPath, ["node_modules/drizzle-kit/bin.cjs", "generate", ...flags], { stdio: "inherit" });
}
