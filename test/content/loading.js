import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { formatFault, loadContentFrom } from "../../server/content/load.ts";

/** A file is given as its text, its bytes, or an object to be saved as JSON. */
function saved(file) {
  return typeof file === "string" || file instanceof Uint8Array ? file : JSON.stringify(file, null, 2);
}

function load(files) {
  return loadContentFrom(Object.fromEntries(Object.entries(files).map(([path, file]) => [path, saved(file)])));
}

export function sound(result) {
  if (!result.ok) throw new Error(result.faults.map(formatFault).join("\n"));
  return result.content;
}

export function contentOf(files = {}) {
  return sound(load(files));
}

export function faultsOf(files) {
  return load(files).faults?.map((fault) => formatFault(fault).replaceAll("\\", "/")) ?? [];
}

export function warningsOf(files) {
  const result = load(files);
  sound(result);
  return result.warnings.map((warning) => formatFault(warning).replaceAll("\\", "/"));
}

export function folderOf(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "menagerie-content-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, file] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), saved(file));
  }
  return folder;
}
