// Another pet system's settings into the data folder. Nothing is written unless the outcome loads.
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Fault, sortFaults, startOf } from "../fault.ts";
import { decodeText, MAX_FILE_BYTES, tooLarge } from "../files/decode.ts";
import { readFolder, type SavedFiles, unreadable } from "../files/folder.ts";
import { roleOf } from "../files/layout.ts";
import { parseFile } from "../files/parse.ts";
import { loadContent, loadContentFrom, shippedLayer } from "../load.ts";
import { editFile } from "./edit.ts";
import { formatOf } from "./formats.ts";
import type { ImportPlan } from "./plan.ts";

export type ImportResult =
  | { ok: true; format: ImportPlan["format"]; isCopy: boolean; written: string[]; replaced: Fault[]; notes: Fault[] }
  | { ok: false; reason: "source" | "dataFolder" | "conflict" | "outcome"; faults: Fault[] };

/** `force` allows replacing values that were set in the data folder. */
export function importFile(file: string, dataDir: string, force: boolean): ImportResult {
  const faults: Fault[] = [];
  const text = readSource(file);
  const root = typeof text === "string" ? parseFile(file, text, faults) : void faults.push(text);
  if (!root || typeof text !== "string") return { ok: false, reason: "source", faults };
  const format = formatOf(root);
  if ("cause" in format) return { ok: false, reason: "source", faults: [format, ...faults] };
  if (faults.length > 0) return { ok: false, reason: "source", faults };
  const before = loadContent(dataDir);
  if (!before.ok) return { ok: false, reason: "dataFolder", faults: before.faults };
  const mob = new Map([...before.content.mobs.keys()].map((id) => [id, id]));
  const plan = format.plan(root, before.content, { faults: [], ids: { mob }, unread: new Set(), mentioned: [] });
  if ("cause" in plan) return { ok: false, reason: "source", faults: [plan] };

  const existing = readFolder(dataDir, []);
  const { texts, replaced } = render(plan, existing, dataDir);
  const copy = plan.copyTo && `${plan.copyTo}${/\.ya?ml$/i.test(file) ? ".yml" : ".json"}`;
  const [path = copy, old] = (copy && fileLike(copy, existing)) || [];
  if (path && (old === undefined || decodeText(path, old) !== text)) {
    if (old !== undefined) replaced.push({ ...startOf(join(dataDir, path)), cause: "This file has other contents." });
    texts.set(path, text);
  }
  if (replaced.length > 0 && !force) return { ok: false, reason: "conflict", faults: replaced };
  const after = loadContentFrom(Object.fromEntries([...existing, ...texts]));
  const isInCopy = (fault: Fault) => path !== undefined && fault.file === normalize(path);
  const inSource = (fault: Fault) => (isInCopy(fault) ? { ...fault, file } : fault);
  if (!after.ok) return { ok: false, reason: "outcome", faults: after.faults.map(inSource) };
  const written = [...texts].map(([each, contents]) => replaceFile(join(dataDir, each), contents));
  const notes = sortFaults([...plan.notes, ...(after.warnings ?? []).filter(isInCopy).map(inSource)]);
  const isCopy = plan.copyTo?.startsWith("pet-types/") === true;
  return { ok: true, format: plan.format, isCopy, written, replaced, notes };
}

function readSource(file: string): string | Fault {
  try {
    return statSync(file).size > MAX_FILE_BYTES ? tooLarge(file) : decodeText(file, readFileSync(file));
  } catch (error) {
    return unreadable(file, error);
  }
}

/** The data folder's file for the same thing as this path, whatever its letter case and extension. */
function fileLike(path: string, existing: SavedFiles) {
  return [...existing].find(([each]) => isDeepStrictEqual(roleOf(each), roleOf(path)));
}

/** The new text of each file that changes, by its path in the data folder. */
function render({ files }: ImportPlan, existing: SavedFiles, dataDir: string) {
  const texts = new Map<string, string>();
  const replaced: Fault[] = [];
  for (const [stem, values] of files) {
    const role = roleOf(`${stem}.json`);
    const [path, saved] = fileLike(`${stem}.json`, existing) ?? [`${stem}.json`];
    const text = saved && decodeText(path, saved);
    if (typeof text !== "string") {
      texts.set(path, `${JSON.stringify(values, null, 2)}\n`);
      continue;
    }
    const shipped = role && "section" in role ? shippedLayer().drafts[role.section].get(role.id ?? "") : undefined;
    const edited = editFile(join(dataDir, path), text, values, shipped?.node);
    replaced.push(...edited.replaced);
    if (edited.text !== text) texts.set(path, edited.text);
  }
  return { texts, replaced };
}

/** By renaming, so that a crash or a reload never meets half a file. */
function replaceFile(file: string, text: string): string {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.importing`, text);
  renameSync(`${file}.importing`, file);
  return file;
}
