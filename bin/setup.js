// Makes a checkout runnable: installs what is missing and builds what is stale. An installed package ships
// built, so there this does nothing. All output goes to stderr, which keeps `--json` clean.
import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { exists, read, root, unlessCurrent, unlessInstalled } from "./stamps.js";

/** What Vite builds, each into `dist/<out>`. */
const PAGES = [
  { name: "browser client", folder: join("client-sdk", "web"), out: "web" },
  { name: "console", folder: join("server", "ops", "console"), out: "console" },
  { name: "example's page", folder: join("examples", "dungeon", "page"), out: "examples/dungeon/public" },
];

function fail(message) {
  console.error(message);
  process.exit(1);
}

function run(command, args, options) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2], ...options });
  if (status !== 0) fail(`Set-up stopped: "${[command, ...args].join(" ")}" failed. ${error?.message ?? ""}`);
}

function install() {
  console.error("Installing dependencies (SQLite may take two minutes to compile)...");
  // Under `npm pack --dry-run` or `npm install --global`, npm would take those flags from the environment.
  const flags = ["--include=dev", "--no-dry-run", "--no-global", "--no-audit", "--no-fund", "--loglevel=error"];
  run("npm", ["ci", ...flags], {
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

function buildPage({ name, folder, out }) {
  console.error(`Building the ${name}...`);
  const into = ["--outDir", join(root, "dist", out), "--emptyOutDir"];
  run(process.execPath, ["node_modules/vite/bin/vite.js", "build", folder, ...into]);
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
  unlessInstalled(install);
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
