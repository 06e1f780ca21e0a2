// The only part of loading that touches the disk.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../package-root.ts";
import { type Fault, startOf } from "../fault.ts";
import { MAX_FILE_BYTES, tooLarge } from "./decode.ts";
import { isSkipped, mayHoldContent, roleOf } from "./layout.ts";

export const DEFAULTS_FOLDER = join(PACKAGE_ROOT, "server", "content", "defaults");

/** One level more than any content lies at, so that a misplaced file is reported and a loop of links ends. */
const MAX_FOLDER_DEPTH = 3;

export type SavedFiles = Map<string, Uint8Array | string>;

/** The content files of a folder, by relative path with forward slashes. A missing folder has none. */
export function readFolder(root: string, faults: Fault[]): SavedFiles {
  const files: SavedFiles = new Map();
  const visit = (parts: string[]) => {
    const file = join(root, ...parts);
    const path = parts.join("/");
    try {
      const stats = statSync(file, { throwIfNoEntry: roleOf(path) !== undefined });
      if (parts.length === 0 ? stats : stats?.isDirectory()) {
        if (parts.length <= MAX_FOLDER_DEPTH) for (const name of namesIn(file, parts)) visit([...parts, name]);
      } else if (stats?.isFile() && roleOf(path)) {
        if (stats.size > MAX_FILE_BYTES) faults.push(tooLarge(file));
        else files.set(path, readFileSync(file));
      }
    } catch (error) {
      faults.push(unreadable(file, error));
    }
  };
  visit([]);
  return files;
}

function namesIn(folder: string, parts: string[]): string[] {
  const isOurs = (name: string) => parts.length > 0 || mayHoldContent(name) || roleOf(name) !== undefined;
  return readdirSync(folder)
    .filter((name) => !isSkipped(name) && isOurs(name))
    .sort();
}

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EACCES: "permission is denied",
  ENOTDIR: "it is not a folder",
  EISDIR: "it is a folder",
};

export function unreadable(file: string, error: unknown): Fault {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return { ...startOf(file), cause: `This cannot be read: ${REASONS[code] ?? message}.` };
}
