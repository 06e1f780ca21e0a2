// Another pet system's settings into the data folder. Nothing is written unless the outcome loads.
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Content } from "../content.ts";
import { type Fault, sortFaults, startOf } from "../fault.ts";
import { decodeText, MAX_FILE_BYTES, tooLarge } from "../files/decode.ts";
import { readFolder, type SavedFiles, unreadable } from "../files/folder.ts";
import { roleOf } from "../files/layout.ts";
import { parseFile } from "../files/parse.ts";
import { numberIn } from "../files/spelling.ts";
import { fieldOf, type MapNode } from "../files/tree.ts";
import { loadContent, loadContentFrom, shippedLayer } from "../load.ts";
import type { Scope } from "../resolve/conform.ts";
import { editFile } from "./edit.ts";
import { isPetsPlus, planPetsPlus } from "./pets-plus.ts";
import type { ImportPlan } from "./plan.ts";
import { isSpPets, planSpPets, SP_PETS_FORMAT } from "./sp-pets.ts";

export type ImportResult =
  | { ok: true; format: ImportPlan["format"]; written: string[]; replaced: Fault[]; notes: Fault[] }
  | { ok: false; reason: "source" | "dataFolder" | "conflict" | "outcome"; faults: Fault[] };

/** `force` allows replacing values that were set in the data folder. */
export function importFile(file: string, dataDir: string, force: boolean): ImportResult {
  const faults: Fault[] = [];
  const root = readSource(file, faults);
  if (!root || faults.length > 0) return { ok: false, reason: "source", faults };
  const before = loadContent(dataDir);
  if (!before.ok) return { ok: false, reason: "dataFolder", faults: before.faults };
  const plan = planFor(root, before.content);
  if ("cause" in plan) return { ok: false, reason: "source", faults: [plan] };

  const existing = readFolder(dataDir, []);
  const { texts, replaced } = render(plan, existing, dataDir);
  if (replaced.length > 0 && !force) return { ok: false, reason: "conflict", faults: replaced };
  const after = loadContentFrom(Object.fromEntries([...existing, ...texts]));
  if (!after.ok) return { ok: false, reason: "outcome", faults: after.faults };
  const written = [...texts].map(([path, text]) => replaceFile(join(dataDir, path), text));
  return { ok: true, format: plan.format, written, replaced, notes: sortFaults(plan.notes) };
}

function readSource(file: string, faults: Fault[]): MapNode | undefined {
  let text: string | Fault;
  try {
    text = statSync(file).size > MAX_FILE_BYTES ? tooLarge(file) : decodeText(file, readFileSync(file));
  } catch (error) {
    text = unreadable(file, error);
  }
  return typeof text === "string" ? parseFile(file, text, faults) : void faults.push(text);
}

function planFor(root: MapNode, content: Content): ImportPlan | Fault {
  const mob = new Map([...content.mobs.keys()].map((id) => [id, id]));
  const scope: Scope = { faults: [], ids: { mob }, unread: new Set(), mentioned: [] };
  if (isPetsPlus(root)) return planPetsPlus(root, content, scope);
  if (!isSpPets(root)) {
    return { ...startOf(root.place.file), cause: "This is neither a Pets+ config.json nor an SP Pets settings.json." };
  }
  const format = fieldOf(root, "format")?.node;
  if (!format || numberIn(format) === SP_PETS_FORMAT) return planSpPets(root, content, scope);
  return { ...format.place, cause: `Only format ${SP_PETS_FORMAT} of SP Pets' settings is known.` };
}

/** The new text of each file that changes, by its path in the data folder. */
function render({ files }: ImportPlan, existing: SavedFiles, dataDir: string) {
  const texts = new Map<string, string>();
  const replaced: Fault[] = [];
  for (const [stem, values] of files) {
    const role = roleOf(`${stem}.json`);
    const [path, saved] = [...existing].find(([each]) => isDeepStrictEqual(roleOf(each), role)) ?? [`${stem}.json`];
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
