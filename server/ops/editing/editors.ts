// Reading and editing the data folder. An edit is written only once the whole folder is known to load with it.

import { isDeepStrictEqual } from "node:util";
import type { ContentEdit, ContentEntry, ContentListing, EditorName } from "../../../shared/protocol/editing.ts";
import { isRefusal, ok, type Refusal, type Result, refuse } from "../../../shared/protocol/results.ts";
import { NO_ADDITIONS } from "../../content/additions.ts";
import type { Content } from "../../content/content.ts";
import { readFolder } from "../../content/files/folder.ts";
import { didYouMean } from "../../content/names.ts";
import { messageOf } from "../../errors.ts";
import { placeInside, whileLocked, writeAtomically } from "./disk.ts";
import { EDITORS, entryOf, folderOf, schemaOf, usersOf } from "./entries.ts";
import { type Plan, planEdit, type Source } from "./plan.ts";

export type FolderEditors = ReturnType<typeof editorsOf>;

/** `additions` are those that the server loads its content with. */
export function editorsOf(dataDir: string, additions = NO_ADDITIONS) {
  const source = { dataDir, additions };
  return {
    read: (content: Content, name: EditorName, id?: string) => read(dataDir, content, name, id),
    plan: (name: EditorName, edit: ContentEdit) => planEdit(source, EDITORS[name], edit),
    /** A plan that was made for this edit spares a second load, unless the folder has changed since. */
    save: (name: EditorName, edit: ContentEdit, plan?: Plan) => save(source, name, edit, plan),
  };
}

function read(dataDir: string, content: Content, name: EditorName, id?: string): Result<ContentListing> {
  const editor = EDITORS[name];
  const folder = folderOf(readFolder(dataDir, []), content.additions);
  const all = [...folder.merged.drafts[editor.section].keys()];
  if (id !== undefined && !all.includes(id.toLowerCase())) {
    return refuse("invalid_request", `There is no "${id}" in ${editor.section}.${didYouMean(id, all)}`);
  }
  const entries = (id === undefined ? all : [id.toLowerCase()]).map((each) => ({
    ...entryOf(folder, editor, each),
    ...usersOf(content, editor.section, each),
  }));
  const text = entries.map(({ id, revision }) => `${id}: revision ${revision}`).join("\n");
  return ok(text, { schema: schemaOf(folder, editor), entries });
}

function save(source: Source, name: EditorName, edit: ContentEdit, earlier?: Plan): Result<ContentEntry> {
  const { dataDir } = source;
  try {
    const saved = whileLocked(dataDir, () => {
      const isCurrent = earlier && isDeepStrictEqual(earlier.basis, readFolder(dataDir, []));
      const plan = isCurrent ? earlier : planEdit(source, EDITORS[name], edit);
      if (isRefusal(plan)) return plan;
      const text = [`Saved ${[...plan.writes.keys()].join(" and ")}.`, ...plan.warnings].join(" ");
      return write(dataDir, plan) ?? ok(text, plan.after);
    });
    return saved ?? refuse("busy", "Another edit is being saved. Try again.");
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    return refuse("unavailable", `The data folder cannot be written: ${messageOf(error)}.`);
  }
}

function write(dataDir: string, { writes }: Plan): Refusal | undefined {
  const targets: [string, Uint8Array][] = [];
  for (const [file, bytes] of writes) {
    const target = placeInside(dataDir, file);
    if (!target) return refuse("forbidden", `${file} is a link that leads out of the data folder. Edit it by hand.`);
    targets.push([target, bytes]);
  }
  for (const [target, bytes] of targets) writeAtomically(target, bytes);
  return undefined;
}
