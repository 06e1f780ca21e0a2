// What the content editors read and write.
import type { Refusal } from "./results.ts";

/** Each editor, and the operation that saves for it. */
export const EDIT_OPERATIONS = {
  species: "editSpecies",
  acquisition: "editAcquisition",
  loot: "editLoot",
  lootLuck: "editLootLuck",
  switches: "editSwitches",
  roles: "editRoles",
} as const;

export type EditorName = keyof typeof EDIT_OPERATIONS;
export const EDITOR_NAMES = Object.keys(EDIT_OPERATIONS) as [EditorName, ...EditorName[]];

export type Values = Record<string, unknown>;
/** Keys and list positions, from the top of an entry. */
export type FieldPath = (string | number)[];

/** One species, loot table or settings file. */
export interface ContentEntry {
  id: string;
  /** Its path in the data folder, where it may not exist yet. */
  file: string;
  /** An edit must name this. It changes whenever the file does. */
  revision: string;
  /** The data folder's values over the shipped ones. A field that is absent has its default. */
  values: Values;
  /** Null for an entry that only the data folder has. */
  shipped: Values | null;
  /** For a loot table: the names of the mobs, blocks and chests that roll it. */
  usedBy?: string[];
  /** For a loot table: the ids of those mobs. */
  mobs?: string[];
  /** From `readContent`: whether the server runs on this very revision. */
  isLoaded?: boolean;
  /** From an edit: what it saved that is not in effect, and why. Absent if all of it is. */
  caveats?: string[];
}

/** The revision of an entry that has no file in the data folder. */
export const NO_FILE = "none";

/** `readContent` */
export interface ContentListing {
  /** The JSON Schema of an entry's values. */
  schema: object;
  entries: ContentEntry[];
}

export interface ContentEdit {
  /** Absent for a settings file. */
  id?: string;
  revision: string;
  /** A JSON Merge Patch (RFC 7386) of the entry's values. */
  changes: Values;
  /** For a loot table: a mob that is to roll it, in place of the one that it rolls. */
  mob?: string | undefined;
  /** Refuse, with `warnings`, an edit that affects what players have or that would not all be in effect. */
  askFirst?: boolean | undefined;
}

export interface UnconfirmedEdit extends Refusal {
  code: "needs_confirmation";
  warnings: string[];
}

export interface FieldFault {
  /** Empty for a fault of the whole entry, or of another file. */
  path: FieldPath;
  cause: string;
}

export interface InvalidEdit extends Refusal {
  code: "invalid_content";
  faults: FieldFault[];
}

export function isValues(value: unknown): value is Values {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Of each value that a patch sets. */
export function pathsIn(patch: Values): FieldPath[] {
  return Object.entries(patch).flatMap(([key, value]) => {
    const below = isValues(value) ? pathsIn(value) : [];
    return below.length > 0 ? below.map((path) => [key, ...path]) : [[key]];
  });
}
