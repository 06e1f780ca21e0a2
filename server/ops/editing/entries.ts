// Which entries each editor has, and where in the data folder they are written.

import { createHash } from "node:crypto";
import { z } from "zod";
import {
  type ContentEntry,
  type EditorName,
  type FieldPath,
  NO_FILE,
  type Values,
} from "../../../shared/protocol/editing.ts";
import type { Additions } from "../../content/additions.ts";
import { isBlank } from "../../content/blank.ts";
import type { Content } from "../../content/content.ts";
import type { SavedFiles } from "../../content/files/folder.ts";
import { type Draft, type Layer, mergeLayers, readLayer } from "../../content/files/layer.ts";
import { roleOf, SETTINGS, type Section } from "../../content/files/layout.ts";
import { baseLayer } from "../../content/load.ts";
import { conform } from "../../content/resolve/conform.ts";
import { type SCHEMAS, schemasWith } from "../../content/schemas/sections.ts";
import { usersOfTable } from "../../content/sources.ts";

export interface Editor {
  section: Section;
  /** All that it may read or write of its file. Default: everything. */
  keys?: readonly string[];
}

export const EDITORS: Record<EditorName, Editor> = {
  species: { section: "pet-types" },
  acquisition: { section: "acquisition" },
  loot: { section: "loot-tables" },
  lootLuck: { section: "loot_luck_blacklist" },
  switches: {
    section: "config",
    keys: [
      "modules",
      "enableTrading",
      "enableTransfers",
      "mobDrops",
      "returnLostPets",
      "allowGuests",
      "variants",
      "combatBalance",
    ],
  },
  roles: { section: "config", keys: ["roles", "playerRoles"] },
};

/** The data folder at one moment. */
export interface Folder {
  files: SavedFiles;
  base: Layer;
  own: Layer;
  merged: Layer;
  schemas: typeof SCHEMAS;
}

export function folderOf(files: SavedFiles, additions: Additions): Folder {
  const own = readLayer("", files, []);
  const blank = isBlank(additions, own);
  const base = baseLayer(own, additions, blank);
  return { files, base, own, merged: mergeLayers(base, own), schemas: schemasWith(additions.attributes, blank) };
}

/** The file that defines the entry, or that would if it could be parsed, or else the one to make. */
export function fileOf({ files, own }: Folder, section: Section, id: string): string {
  const defining = own.drafts[section].get(id)?.place.file.replaceAll("\\", "/");
  const isNamedForIt = (path: string) => {
    const role = roleOf(path);
    return role !== undefined && "section" in role && role.section === section && role.id === id;
  };
  const isSettings = SETTINGS.some((each) => each === section);
  return defining ?? [...files.keys()].find(isNamedForIt) ?? `${isSettings ? "" : `${section}/`}${id}.json`;
}

export function revisionOf(saved: string | Uint8Array | undefined): string {
  return saved === undefined ? NO_FILE : createHash("sha256").update(saved).digest("hex").slice(0, 16);
}

export function entryOf(folder: Folder, editor: Editor, id: string): ContentEntry {
  const { section } = editor;
  const file = fileOf(folder, section, id);
  return {
    id,
    file,
    revision: revisionOf(folder.files.get(file)),
    values: valuesOf(folder, folder.merged.drafts[section].get(id), editor) ?? {},
    shipped: valuesOf(folder, folder.base.drafts[section].get(id), editor),
  };
}

/** In our own spelling, however they were typed. */
function valuesOf({ schemas }: Folder, draft: Draft | undefined, editor: Editor): Values | null {
  if (!draft) return null;
  const scope = { faults: [], ids: {}, unread: new Set<string>(), mentioned: [] };
  return within(editor, conform(draft.node, schemas[editor.section], scope) as Values);
}

export function schemaOf({ schemas }: Folder, editor: Editor): object {
  const schema = z.toJSONSchema(schemas[editor.section], { io: "input" });
  return { ...schema, properties: within(editor, schema.properties ?? {}) };
}

export function mayTouch({ keys }: Editor, [key]: FieldPath): boolean {
  return !keys || keys.includes(String(key));
}

function within(editor: Editor, values: Values): Values {
  return Object.fromEntries(Object.entries(values).filter(([key]) => mayTouch(editor, [key])));
}

/** What rolls the entry, if it is a loot table. */
export function usersOf(content: Content, section: Section, id: string): Pick<ContentEntry, "usedBy" | "mobs"> {
  if (section !== "loot-tables") return {};
  const mobs = [...content.mobs.values()].flatMap((mob) => (mob.lootTable === id ? mob.id : []));
  return { usedBy: usersOfTable(content, id), mobs };
}
