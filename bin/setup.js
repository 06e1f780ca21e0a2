// Makes a checkout runnable: installs what is missing and builds what is stale. An installed package ships
// built, so there this does nothing. All output goes to stderr, which keeps `--json` clean.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
/** What Vite builds, each into `dist/<out>`. */
const PAGES = [
  { name: "browser client", folder: join("client-sdk", "web"), out: "web" },
  { name: "console", folder: join("server", "ops", "console"), out: "console" },
];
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

function buildServer() {
  console.error("Building...");
  const built = exists("dist") ? readdirSync(join(root, "dist")) : [];
  const stale = built.filter((entry) => !PAGES.some(({ out }) => out === entry));
  for (const entry of stale) rmSync(join(root, "dist", entry), { recursive: true });
  run(process.execPath, ["node_modules/typescript/bin/tsc", "--noCheck"]);
}

function buildPage({ name, folder }) {
  console.error(`Building the ${name}...`);
  run(process.execPath, ["node_modules/vite/bin/vite.js", "build", folder]);
}

function filesIn(folders) {
  return folders
    .filter(exists)
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => /\.(tsx?|js|json|css|html|svg)$/.test(file))
    .sort();
}

function inputsOf(files) {
  return ["tsconfig.json", "package-lock.json", ...files].flatMap((file) => [file, read(file)]);
}

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  fail(`Menagerie needs Node 20.19 or later; this is ${process.versions.node}.`);
}

if (exists("tsconfig.json")) {
  // Native modules are built for one Node ABI, so another Node means another install.
  unlessCurrent("node_modules/.menagerie", [read("package-lock.json"), process.versions.modules], install);
  const sources = filesIn(JSON.parse(read("tsconfig.json")).include);
  const forNode = sources.filter(
    (file) => file.endsWith(".ts") && !PAGES.some(({ folder }) => file.startsWith(folder)),
  );
  unlessCurrent("dist/.menagerie", inputsOf(forNode), buildServer);
  const forBrowsers = filesIn(["client-sdk", "shared", "server/content/defaults/locales/en"]);
  for (const page of PAGES) {
    const inputs = inputsOf([...forBrowsers, ...filesIn([page.folder])]);
    unlessCurrent(`dist/${page.out}/.menagerie`, inputs, () => buildPage(page));
  }
}
