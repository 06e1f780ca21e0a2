// An edit, worked out in memory: the files that it would write, and the content that the folder would then hold.
import type { ContentEdit, ContentEntry, FieldFault, InvalidEdit, Values } from "../../../shared/protocol/editing.ts";
import { isRefusal, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import type { Additions } from "../../content/additions.ts";
import type { Content } from "../../content/content.ts";
import type { Fault } from "../../content/fault.ts";
import { decodeText, encodeLike } from "../../content/files/decode.ts";
import { readFolder, type SavedFiles } from "../../content/files/folder.ts";
import type { Section } from "../../content/files/layout.ts";
import { parseFile } from "../../content/files/parse.ts";
import { isLaterEntry } from "../../content/giving-way.ts";
import { loadContentFrom, shippedLayer } from "../../content/load.ts";
import { didYouMean } from "../../content/names.ts";
import { itemIdOf } from "../../content/resolve/scope.ts";
import { type Editor, entryOf, type Folder, fileOf, folderOf, mayTouch, usersOf } from "./entries.ts";
import { fieldFaults, rootOf } from "./fields.ts";
import { patchText } from "./patch.ts";

export interface Source {
  dataDir: string;
  additions: Additions;
}

export interface Plan {
  changes: Values;
  /** The folder that it was worked out for. */
  basis: SavedFiles;
  /** By path, in the order to write them. */
  writes: Map<string, Uint8Array>;
  before: ContentEntry;
  after: ContentEntry;
  content: Content;
  /** The loader's, about the entry's file. */
  warnings: string[];
}

export function planEdit({ dataDir, additions }: Source, editor: Editor, edit: ContentEdit): Plan | Refusal {
  const { section } = editor;
  const { changes } = edit;
  const foreign = Object.keys(changes).filter((key) => !mayTouch(editor, [key]));
  if (foreign.length > 0) {
    return invalid(foreign.map((key) => ({ path: [key], cause: `This edits only ${editor.keys?.join(", ")}.` })));
  }
  const id = edit.id?.toLowerCase() ?? section;
  const unreadable: Fault[] = [];
  const first = folderOf(readFolder(dataDir, unreadable), additions);
  const before = entryOf(first, editor, id);
  if (before.revision !== edit.revision) {
    const text = `${before.file} has changed since you read it, so nothing was saved. Read it again.`;
    return refuse("stale_revision", text);
  }
  if (unreadable.length > 0) return invalid(fieldFaults(unreadable, undefined));

  let folder = first;
  const writes: Plan["writes"] = new Map();
  const apply = (...patch: Patch): Refusal | undefined => {
    const patched = patchEntry(folder, ...patch);
    if (isRefusal(patched)) return patched;
    writes.set(patched.file, patched.bytes);
    folder = folderOf(new Map(folder.files).set(patched.file, patched.bytes), additions);
    return undefined;
  };
  const startsOverride =
    isLaterEntry(section, id) &&
    shippedLayer().drafts[section].has(id) &&
    first.base.drafts[section].has(id) &&
    !first.own.drafts[section].has(id);
  const refusal = apply(section, id, startsOverride ? { shipped: true, ...changes } : changes);
  if (refusal) return refusal;
  const following =
    section === "pet-types" ? keepFormerItem(first, folder, editor, id) : pointMobAt(folder, id, edit.mob);
  const second = following && (Array.isArray(following) ? apply(...following) : following);
  if (second) return second;

  const loaded = loadContentFrom(Object.fromEntries(folder.files), additions);
  if (!loaded.ok) return invalid(fieldFaults(loaded.faults, folder.merged.drafts[section].get(id)?.node));
  const { content } = loaded;
  const after = { ...entryOf(folder, editor, id), ...usersOf(content, section, id) };
  const warnings = loaded.warnings?.flatMap(({ file, cause }) => (file === after.file ? cause : [])) ?? [];
  return { changes, basis: first.files, writes, before, after, content, warnings };
}

type Patch = [section: Section, id: string, changes: Values];

/** Players may hold blank eggs under the id that a species' item had. */
function keepFormerItem(old: Folder, next: Folder, editor: Editor, id: string): Patch | undefined {
  const [was, is] = [old, next].map(({ merged }) => merged.drafts["pet-types"].get(id)).map((it) => it && itemIdOf(it));
  if (!was || !is || was === is) return undefined;
  const listed = [entryOf(next, editor, id).values.formerItemIds ?? []].flat();
  return ["pet-types", id, { formerItemIds: [...new Set([...listed, was])].filter((each) => each !== is) }];
}

/** A mob rolls the table of its own name by itself, unless the data folder or an extension names another. */
function pointMobAt({ merged, own, base }: Folder, table: string, typed?: string): Patch | Refusal | undefined {
  const mob = typed?.toLowerCase();
  if (mob === undefined) return undefined;
  const { mobs } = merged.drafts;
  if (!mobs.has(mob)) return refuse("unknown_mob", `There is no mob "${mob}".${didYouMean(mob, mobs.keys())}`);
  const isAsShipped = !own.drafts.mobs.has(mob) && base.drafts.mobs.get(mob) === shippedLayer().drafts.mobs.get(mob);
  return mob === table && isAsShipped ? undefined : ["mobs", mob, { lootTable: table }];
}

function patchEntry(folder: Folder, section: Section, id: string, changes: Values) {
  const file = fileOf(folder, section, id);
  const old = folder.files.get(file) ?? "";
  const text = decodeText(file, old);
  if (typeof text !== "string") return invalid(fieldFaults([text], undefined));
  const faults: Fault[] = [];
  const tree = parseFile(file, text, faults);
  if (!tree || faults.length > 0) return invalid(fieldFaults(faults, undefined));
  const own = folder.own.drafts[section].get(id)?.node;
  const target = { file, text: text || (/\.json$/i.test(file) ? "{}\n" : "") };
  // A file of mobs holds them by id.
  const patched =
    section === "mobs"
      ? patchText({ ...target, root: [], shipped: undefined }, { [id]: changes })
      : patchText(
          { ...target, root: own ? rootOf(tree, own) : [], shipped: folder.base.drafts[section].get(id)?.node },
          changes,
        );
  if (patched !== undefined) return { file, bytes: encodeLike(old, patched) };
  const cause = `This cannot be changed in ${file} without changing more, as with a YAML anchor. Edit it by hand.`;
  return invalid([{ path: [], cause }]);
}

function invalid(faults: FieldFault[]): InvalidEdit {
  return { ok: false, code: "invalid_content", text: faults.map(({ cause }) => cause).join("\n"), faults };
}
