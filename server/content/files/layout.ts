// What each path in a data folder means.
import { distance } from "fastest-levenshtein";
import { LANGUAGES, type Language, matchLanguage } from "../../../shared/protocol/languages.ts";
import { PET_KINDS, type PetKind } from "../../../shared/rules/kinds.ts";
import { didYouMean } from "../names.ts";

/** One file each. */
export const SETTINGS = ["config", "stat-pool", "loot_luck_blacklist", "acquisition"] as const;
/** Folders in which a file holds many entries, by id. */
export const RECORD_FOLDERS = ["items", "mobs", "recipes"] as const;
/** Folders in which a file is one entry, and its name the id. */
const ENTRY_FOLDERS = ["pet-types", "skill-trees", "loot-tables", "worlds"] as const;
const FOLDERS = [...RECORD_FOLDERS, ...ENTRY_FOLDERS];
/** Holds a folder of message catalogues for each language. */
export const LOCALES = "locales";
const EXTENSIONS = ["json", "jsonc", "yml", "yaml"];

export type Section = (typeof SETTINGS)[number] | (typeof FOLDERS)[number];
export const SECTIONS: readonly Section[] = [...SETTINGS, ...FOLDERS];

/** `id` is absent for a file of many entries. `unlessCoded`: the mistake is its name, which pets keyed by code do not use. */
export type Role =
  { section: Section; id?: string } | { language: Language } | { mistake: string; unlessCoded?: PetKind };

/** Undefined for whatever is not ours: the data folder also holds the database, and people's notes and backups. */
export function roleOf(path: string): Role | undefined {
  const parts = path.split(/[\\/]/).filter((part) => part !== ".");
  if (parts.some(isSkipped)) return undefined;
  const [, name, extension] = /^(.+?)\.(\w+|(?:json|ya?ml)\.txt)$/i.exec(parts.pop() ?? "") ?? [];
  if (!name || !extension) return undefined;
  const isReadable = EXTENSIONS.includes(extension.toLowerCase());
  const meant = extension.includes(".") ? extension.split(".")[0] : nearMiss(extension, ["json", "yaml", "yml"]);
  if (!isReadable && (!meant || /^(xml|html?)$/i.test(extension))) return undefined;
  const role = parts.length === 0 ? settingsRole(name, extension) : folderRole(parts, name);
  if (isReadable || !role || "mistake" in role) return role;
  return { mistake: `A file ending in ".${extension}" is not read. Did you mean "${name}.${meant}"?` };
}

/** Whether a folder at the top of the data folder is ours, or was meant to be. */
export function mayHoldContent(folder: string): boolean {
  return nearMiss(folder, [...FOLDERS, ...PET_KINDS, LOCALES]) !== undefined;
}

/** Templates, hidden files and editors' lock files. */
export function isSkipped(name: string): boolean {
  return /^[_.~#]/.test(name);
}

function settingsRole(name: string, extension: string): Role | undefined {
  const section = nearMiss(name.replace(/\.(json|ya?ml)$/i, ""), SETTINGS);
  if (section === name.toLowerCase()) return { section, id: section };
  if (section) return { mistake: `No file of this name is read. Did you mean "${section}.${extension}"?` };
  const folder = FOLDERS.find((each) => each === name.toLowerCase());
  return folder && { mistake: `This file is not read here. Move it into the folder "${folder}".` };
}

function folderRole([top = "", ...below]: string[], name: string): Role | undefined {
  if (nearMiss(top, [LOCALES])) return localeRole(top, below, name);
  const section = nearMiss(top, FOLDERS);
  if (!section) {
    const kind = nearMiss(top, PET_KINDS);
    return kind && { mistake: `No folder named "${top}" is read. Did you mean "pet-types/${kind}"?` };
  }
  if (section !== top.toLowerCase()) return { mistake: `No folder named "${top}" is read. Did you mean "${section}"?` };
  const kind = section === "pet-types" ? (below.shift() ?? "").toLowerCase() : undefined;
  if (kind !== undefined && !PET_KINDS.some((each) => each === kind)) {
    const hint = kind && didYouMean(kind, PET_KINDS);
    return { mistake: `A species goes in pet-types/<kind>, where the kind is one of: ${PET_KINDS.join(", ")}.${hint}` };
  }
  if (below.length > 0)
    return { mistake: `Subfolders are not read. Move the file up, or name this one "_${below[0]}".` };
  if (RECORD_FOLDERS.some((each) => each === section)) return { section };
  if (/^\w{1,48}$/.test(name)) return { section, id: (kind ? `${kind}/${name}` : name).toLowerCase() };
  const example = name.replace(/\W+/g, "_").replace(/^_|_$/g, "").slice(0, 48) || "my_name";
  const mistake = `The file's name is its id: up to 48 letters, digits or underscores, such as "${example}".`;
  return kind ? { mistake, unlessCoded: kind as PetKind } : { mistake };
}

function localeRole(top: string, [folder, subfolder]: string[], name: string): Role {
  if (top.toLowerCase() !== LOCALES) return { mistake: `No folder named "${top}" is read. Did you mean "${LOCALES}"?` };
  const language = matchLanguage(folder ?? name);
  if (language && language.toLowerCase() === folder?.toLowerCase() && !subfolder) return { language };
  const hint = language ? ` Move this file into "${LOCALES}/${language}".` : "";
  return { mistake: `Messages go in ${LOCALES}/<language>, where that is one of: ${LANGUAGES.join(", ")}.${hint}` };
}

/** Stricter than a hint, since here a match turns a stranger's file into a fault: "logs" is not "mobs". */
function nearMiss<T extends string>(typed: string, names: readonly T[]): T | undefined {
  return names.find((name) => distance(typed.toLowerCase(), name) <= Math.round(name.length / 4));
}
