// The only part of editing that writes.
import * as fs from "node:fs";
import { basename, dirname, join, sep } from "node:path";

/** An edit holds the lock for well under a second, so one this old was left by a process that died. */
const STALE_LOCK_MS = 30_000;

/** Several processes may share the folder. Undefined if one of them is in the middle of an edit. */
export function whileLocked<T>(dataDir: string, work: () => T): T | undefined {
  const lock = join(dataDir, ".editing");
  const since = fs.statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
  if (since !== undefined && Date.now() - since > STALE_LOCK_MS) fs.rmSync(lock, { force: true });
  try {
    fs.writeFileSync(lock, "", { flag: "wx" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return undefined;
    throw error;
  }
  try {
    return work();
  } finally {
    fs.rmSync(lock, { force: true });
  }
}

/** Where a write to `file` would land once links are followed; undefined if that is outside the folder. */
export function placeInside(dataDir: string, file: string): string | undefined {
  const real = (path: string): string =>
    fs.existsSync(path) ? fs.realpathSync(path) : join(real(dirname(path)), basename(path));
  const target = real(join(dataDir, file));
  return target.startsWith(fs.realpathSync(dataDir) + sep) ? target : undefined;
}

/** A reader, or a crash, sees the old file or the new one. The draft's name starts with ".", so no load reads it. */
export function writeAtomically(path: string, bytes: Uint8Array): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.${basename(path)}.draft`);
  const mode = fs.statSync(path, { throwIfNoEntry: false })?.mode;
  fs.rmSync(draft, { force: true });
  try {
    fs.writeFileSync(draft, bytes, { flag: "wx", flush: true, mode });
    if (mode !== undefined) fs.chmodSync(draft, mode);
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
