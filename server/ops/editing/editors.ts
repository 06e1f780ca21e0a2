// Reading and editing content. An edit is written only once the whole folder is known to load with it.

import type {
  ContentEdit,
  ContentEntry,
  ContentListing,
  EditorName,
  FieldFault,
  InvalidEdit,
} from "../../../shared/protocol/editing.ts";
import { ok, type Result, refuse } from "../../../shared/protocol/results.ts";
import { type Additions, NO_ADDITIONS } from "../../content/additions.ts";
import type { Content } from "../../content/content.ts";
import type { Fault } from "../../content/fault.ts";
import { decodeText, encodeLike } from "../../content/files/decode.ts";
import { readFolder } from "../../content/files/folder.ts";
import { parseFile } from "../../content/files/parse.ts";
import { loadContentFrom } from "../../content/load.ts";
import { didYouMean } from "../../content/names.ts";
import { usersOfTable } from "../../content/sources.ts";
import { messageOf } from "../../errors.ts";
import type { ContentEditors } from "../../pets/requests/command.ts";
import { placeInside, whileLocked, writeAtomically } from "./disk.ts";
import { EDITORS, type Editor, entryOf, folderOf, mayTouch, schemaOf } from "./entries.ts";
import { fieldFaults, rootOf } from "./fields.ts";
import { patchText } from "./patch.ts";

/** `additions` are those that the server loads its content with. */
export function editorsOf(dataDir: string, additions = NO_ADDITIONS): ContentEditors {
  return {
    read: (content, name, id) => read(dataDir, content, name, id),
    save: (name, edit) => save({ dataDir, additions }, EDITORS[name], edit),
  };
}

interface Source {
  dataDir: string;
  additions: Additions;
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
    ...(name === "loot" && { usedBy: usersOfTable(content, each) }),
  }));
  const text = entries.map(({ id, revision }) => `${id}: revision ${revision}`).join("\n");
  return ok(text, { schema: schemaOf(folder, editor), entries });
}

function save(source: Source, editor: Editor, edit: ContentEdit): Result<ContentEntry> {
  const foreign = Object.keys(edit.changes).filter((key) => !mayTouch(editor, [key]));
  if (foreign.length > 0) {
    return invalid(foreign.map((key) => ({ path: [key], cause: `This edits only ${editor.keys?.join(", ")}.` })));
  }
  try {
    const saved = whileLocked(source.dataDir, () => saveAlone(source, editor, edit));
    return saved ?? refuse("busy", "Another edit is being saved. Try again.");
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    return refuse("unavailable", `The data folder cannot be written: ${messageOf(error)}.`);
  }
}

function saveAlone({ dataDir, additions }: Source, editor: Editor, edit: ContentEdit): Result<ContentEntry> {
  const { section } = editor;
  const id = edit.id?.toLowerCase() ?? section;
  const unreadable: Fault[] = [];
  const folder = folderOf(readFolder(dataDir, unreadable), additions);
  const { file, revision } = entryOf(folder, editor, id);
  if (revision !== edit.revision) {
    return refuse("stale_revision", `${file} has changed since you read it, so nothing was saved. Read it again.`);
  }
  const target = placeInside(dataDir, file);
  if (!target) return refuse("forbidden", `${file} is a link that leads out of the data folder. Edit it by hand.`);

  const old = folder.files.get(file) ?? "";
  const text = decodeText(file, old);
  if (typeof text !== "string") return invalid(fieldFaults([text], undefined));
  const tree = parseFile(file, text, unreadable);
  if (!tree || unreadable.length > 0) return invalid(fieldFaults(unreadable, undefined));
  const own = folder.own.drafts[section].get(id)?.node;
  const shipped = folder.base.drafts[section].get(id)?.node;
  const patched = patchText(
    { file, text: text || (/\.json$/i.test(file) ? "{}\n" : ""), root: own ? rootOf(tree, own) : [], shipped },
    edit.changes,
  );
  if (patched === undefined) {
    const cause = `This cannot be changed in ${file} without changing more, as with a YAML anchor. Edit it by hand.`;
    return invalid([{ path: [], cause }]);
  }

  const bytes = encodeLike(old, patched);
  const next = folderOf(new Map(folder.files).set(file, bytes), additions);
  const loaded = loadContentFrom(Object.fromEntries(next.files), additions);
  if (!loaded.ok) return invalid(fieldFaults(loaded.faults, next.merged.drafts[section].get(id)?.node));
  writeAtomically(target, bytes);
  const warnings = loaded.warnings?.flatMap((warning) => (warning.file === file ? [warning.cause] : [])) ?? [];
  return ok([`Saved ${file}.`, ...warnings].join(" "), entryOf(next, editor, id));
}

function invalid(faults: FieldFault[]): InvalidEdit {
  return { ok: false, code: "invalid_content", text: faults.map(({ cause }) => cause).join("\n"), faults };
}
