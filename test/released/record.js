// Records a release's surface from its built checkout:
//   node test/released/record.js <checkout>
// A release's record is never made again.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { programOf, surfaceOf } from "./surface.js";

const root = resolve(process.argv[2]);
const require = createRequire(join(root, "package.json"));
const load = (path) => import(pathToFileURL(join(root, "dist", `${path}.js`)));
const folder = mkdtempSync(join(tmpdir(), "menagerie-surface-"));

const { startServer } = await load("server/index");
const server = await startServer({ dataDir: join(folder, "data"), port: 0, logLevel: "warn" });
const program = await programOf(require("commander").Command, load);
const surface = await surfaceOf({ root, load, program, server, scratch: join(folder, "content") });
await server.stop();
rmSync(folder, { recursive: true });

const file = new URL(`../fixtures/surface-${require("./package.json").version}.json`, import.meta.url);
writeFileSync(file, `${JSON.stringify(surface, null, 1)}\n`, { flag: "wx" });
process.exit();
