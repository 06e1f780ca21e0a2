// Fills a data folder with editable copies of the shipped content.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { NO_ADDITIONS } from "./additions.ts";
import { blankFiles, isBlank } from "./blank.ts";
import { editorSchema } from "./editor-schemas.ts";
import { DEFAULTS_FOLDER, readFolder } from "./files/folder.ts";
import { readLayer } from "./files/layer.ts";
import { roleOf, SECTIONS, type Section } from "./files/layout.ts";
import { isLaterEntry } from "./giving-way.ts";

export interface Scaffolded {
  written: string[];
  /** Not written, because the folder has the file already, or defines one of its entries in another file. */
  kept: string[];
}

/** In a blank start there are only the settings files to copy. */
export function scaffold(dataDir: string, shipped = true): Scaffolded {
  const result: Scaffolded = { written: [], kept: [] };
  const ownFiles = readFolder(dataDir, []);
  const own = readLayer(dataDir, ownFiles, []);
  const blank = isBlank({ ...NO_ADDITIONS, shipped }, own);
  const ownRoles = [...ownFiles.keys()].map((path) => JSON.stringify(roleOf(path)));
  const write = (path: string, text: string, isTaken = false) => {
    const file = join(dataDir, path);
    if (isTaken || existsSync(file)) return void result.kept.push(path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: "wx" });
    result.written.push(path);
  };

  for (const section of SECTIONS)
    write(schemaPath(section), `${JSON.stringify(editorSchema(section, blank), null, 2)}\n`);
  for (const [path, saved] of blank ? blankFiles() : readFolder(DEFAULTS_FOLDER, [])) {
    const role = roleOf(path);
    if (!role || !("section" in role)) continue;
    const text = asCopy(role, saved.toString());
    const isTaken = role.id
      ? ownRoles.includes(JSON.stringify(role))
      : Object.keys(JSON.parse(text)).some((id) => own.drafts[role.section].has(id.toLowerCase()));
    const link = posix.relative(posix.dirname(`/${path}`), `/${schemaPath(role.section)}`);
    write(path, path.endsWith(".json") ? text.replace("{", `{\n  "$schema": "${link}",`) : text, isTaken);
  }
  return result;
}

/** The copy of a later entry says that it is the shipped one, or it would be taken for the folder's own. */
function asCopy({ section, id }: { section: Section; id?: string | undefined }, text: string): string {
  if (id) return isLaterEntry(section, id) ? text.replace("{", '{\n  "shipped": true,') : text;
  const entries = Object.entries<object>(JSON.parse(text));
  if (!entries.some(([key]) => isLaterEntry(section, key))) return text;
  const marked = entries.map(([key, entry]) => [key, isLaterEntry(section, key) ? { shipped: true, ...entry } : entry]);
  return `${JSON.stringify(Object.fromEntries(marked), null, 2)}\n`;
}

function schemaPath(section: Section): string {
  return `schemas/${section}.schema.json`;
}
