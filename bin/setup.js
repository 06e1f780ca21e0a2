// Makes a checkout runnable: installs what is missing and builds what is stale. An installed package ships
// built, so there this does nothing. All output goes to stderr, which keeps `--json` clean.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (path) => readFileSync(join(root, path));
const exists = (path) => existsSync(join(root, path));

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs `work` unless `stamp` shows that it already ran on these very inputs. */
function unlessCurrent(stamp, inputs, work) {
  const digest = inputs.reduce((hash, input) => hash.update(input), createHash("sha256")).digest("hex");
  if (exists(stamp) && read(stamp).toString() === digest) return;
  work();
  writeFileSync(join(root, stamp), digest);
}

function run(command, args, options) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2], ...options });
  if (status !== 0) fail(`Set-up stopped: "${[command, ...args].join(" ")}" failed. ${error?.message ?? ""}`);
}

function install() {
  console.error("Installing dependencies (SQLite may take two minutes to compile)...");
  run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"], {
    shell: process.platform === "win32",
  });
}

function build() {
  console.error("Building...");
  rmSync(join(root, "dist"), { recursive: true, force: true });
  run(process.execPath, ["node_modules/typescript/bin/tsc", "--noCheck"]);
}

function sources() {
  return JSON.parse(read("tsconfig.json"))
    .include.filter(exists)
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => file.endsWith(".ts"))
    .sort();
}

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  fail(`Menagerie needs Node 20.19 or later; this is ${process.versions.node}.`);
}

if (exists("tsconfig.json")) {
  // Native modules are built for one Node ABI, so another Node means another install.
  unlessCurrent("node_modules/.menagerie", [read("package-lock.json"), process.versions.modules], install);
  const inputs = ["tsconfig.json", "package-lock.json", ...sources()].flatMap((file) => [file, read(file)]);
  unlessCurrent("dist/.menagerie", inputs, build);
}
