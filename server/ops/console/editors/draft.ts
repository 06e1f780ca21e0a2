// An entry while it is being edited. Drafts outlive their page, so looking at another one loses nothing.
import { batch, computed, signal } from "@preact/signals";
import {
  type ContentEntry,
  type ContentListing,
  EDIT_OPERATIONS,
  type EditorName,
  type FieldFault,
  type FieldPath,
  type InvalidEdit,
  NO_FILE,
  type Values,
} from "../../../../shared/protocol/editing.ts";
import { ok, type Result, refuse } from "../../../../shared/protocol/results.ts";
import { send } from "../api.ts";
import { merge } from "./merge.ts";
import { type Schema, schemaAt } from "./schema.ts";
import { isSame, patchBetween, valueAt, withValue } from "./values.ts";

export class Draft {
  readonly editor: EditorName;
  readonly schema: Schema;
  /** As the server last gave it. */
  readonly entry;
  readonly values;
  readonly faults = signal<FieldFault[]>([]);
  /** Someone else's version, after a save was refused because of it. */
  readonly rival = signal<ContentEntry | undefined>(undefined);
  /** A save got no answer, and nor has the question whether it was written. */
  readonly isInDoubt = signal(false);
  /** For a new loot table: the mob that is to roll it. */
  mob: string | undefined;
  readonly changes = computed(() => patchBetween(this.entry.value.values, this.values.value));

  /** The values of the last save that got no answer, which may still land after it was thought lost. */
  #lastUnanswered: Values | undefined;

  constructor(editor: EditorName, schema: Schema, entry: ContentEntry) {
    this.editor = editor;
    this.schema = schema;
    this.entry = signal(entry);
    this.values = signal<Values>(entry.values);
  }

  get id(): string {
    return this.entry.value.id;
  }

  get isNew(): boolean {
    return this.entry.value.revision === NO_FILE && !this.entry.value.shipped;
  }

  get isChanged(): boolean {
    return this.isNew || Object.keys(this.changes.value).length > 0;
  }

  get(path: FieldPath): unknown {
    return valueAt(this.values.value, path);
  }

  set(path: FieldPath, value: unknown): void {
    let values = withValue(this.values.value, path, value);
    for (let at = path; at.length > 0 && this.#isLeftOver(values, at); at = at.slice(0, -1)) {
      values = withValue(values, at, undefined);
    }
    this.values.value = values as Values;
    this.faults.value = this.faults.value.filter((fault) => !startsWith(fault.path, path));
  }

  /** A field that was filled and emptied again is no change. A name that the operator has added stays. */
  #isLeftOver(values: unknown, path: FieldPath): boolean {
    const value = valueAt(values, path) ?? {};
    const isEmpty = typeof value === "object" && Object.keys(value).length === 0;
    const { properties = {} } = schemaAt(this.schema, path.slice(0, -1));
    return (
      isEmpty && Object.hasOwn(properties, String(path.at(-1))) && valueAt(this.entry.value.values, path) === undefined
    );
  }

  /** Those of the field itself; with `deep`, also of everything inside it. */
  faultsAt(path: FieldPath, deep = true): string[] {
    const isHere = (fault: FieldFault) => startsWith(fault.path, path) && (deep || fault.path.length === path.length);
    const list = this.get(path);
    return this.faults.value.filter(isHere).map(({ path: { [path.length]: index }, cause }) => {
      const isOneOfMany = typeof index === "number" && Array.isArray(list) && list.length > 1;
      return isOneOfMany ? `Line ${index + 1}: ${cause}` : cause;
    });
  }

  /** Starts again from `entry`, and keeps what has been changed here since the values were `since`. */
  take(entry: ContentEntry, since = this.values.value): void {
    batch(() => {
      this.values.value = merge(since, this.values.value, entry.values).values;
      this.entry.value = entry;
      this.faults.value = [];
      this.rival.value = undefined;
      this.isInDoubt.value = false;
    });
    this.#lastUnanswered = undefined;
  }

  discard(): void {
    if (this.isNew && !this.rival.value) drafts.value = drafts.value.filter((draft) => draft !== this);
    else this.take(this.rival.value ?? this.entry.value);
  }

  /** With `askFirst`, an edit that affects players is not saved, and the refusal says how it would. */
  async save(askFirst: boolean): Promise<Result<unknown>> {
    const { editor, id } = this;
    const [{ revision }, sent] = [this.entry.value, this.values.value];
    const subject = editor === "species" || editor === "loot" ? { id, mob: this.isNew ? this.mob : undefined } : {};
    const edit = { ...subject, revision, changes: this.changes.value, askFirst };
    const result = await send<ContentEntry>(EDIT_OPERATIONS[editor], edit);
    if (result.ok) {
      this.take(result.data, sent);
      // One file may hold several pets, and this save has left the others as they were.
      for (const { entry } of drafts.value) {
        const isBeside = entry.value.file === result.data.file && entry.value.revision === revision;
        if (isBeside) entry.value = { ...entry.value, revision: result.data.revision };
      }
    } else if (result.code === "unavailable" || result.code === "stale_revision") {
      if (result.code === "unavailable") this.#lastUnanswered = sent;
      return this.findOut("isUnanswered" in result ? undefined : result.text);
    } else if (result.code !== "needs_confirmation") {
      this.faults.value = (result as Partial<InvalidEdit>).faults ?? [{ path: [], cause: result.text }];
    }
    return result;
  }

  /** Reads the file, to learn what became of a save that did not succeed. `cause` is the server's, if it gave one. */
  async findOut(cause = "The file is as it was. Save again."): Promise<Result<unknown>> {
    const [sent, before] = [this.#lastUnanswered, this.entry.value];
    const read = await send<ContentListing>("readContent", { editor: this.editor, id: this.id });
    if (this.entry.value !== before) return refuse("stale_revision", cause);
    const isUnknown = !read.ok && read.code !== "invalid_request" && sent !== undefined;
    const now = read.ok ? read.data.entries[0] : undefined;
    const isChanged = now && now.revision !== before.revision;
    if (isChanged && sent && isSame(merge(before.values, sent, now.values).values, now.values)) {
      this.take(now, sent);
      const effect =
        now.isLoaded !== false ? "" : " The server has not loaded it: press Reload content on the Worlds page.";
      return ok(`The answer was lost, but ${now.file} was saved.${effect}`);
    }
    batch(() => {
      this.isInDoubt.value = isUnknown;
      this.rival.value = isChanged ? now : undefined;
      this.faults.value = isUnknown || isChanged ? [] : [{ path: [], cause }];
    });
    return refuse("unavailable", cause);
  }
}

function startsWith(path: FieldPath, start: FieldPath): boolean {
  return start.every((step, index) => String(step).toLowerCase() === String(path[index]).toLowerCase());
}

const drafts = signal<Draft[]>([]);

export function draftsOf(editor: EditorName): Draft[] {
  return drafts.value.filter((draft) => draft.editor === editor);
}

export function addDraft(editor: EditorName, schema: Schema, id: string): Draft {
  const draft = new Draft(editor, schema, { id, file: "", revision: NO_FILE, values: {}, shipped: null });
  drafts.value = [...drafts.value, draft];
  return draft;
}

export function forgetDrafts(): void {
  drafts.value = [];
}

/** A draft with changes keeps the revision that it began from, so that its save cannot undo a newer one. */
export async function readDrafts(editor: EditorName): Promise<Result<Schema>> {
  const asked = new Set(draftsOf(editor).map(({ entry }) => entry.value));
  const result = await send<ContentListing>("readContent", { editor });
  if (!result.ok) return result;
  const { schema, entries } = result.data;
  for (const entry of entries) {
    const known = draftsOf(editor).find(({ id }) => id === entry.id);
    // One that was saved while this was on its way is newer than the answer.
    if (known && !known.isChanged && asked.has(known.entry.value)) known.take(entry);
  }
  const isListed = ({ id }: Draft) => entries.some((entry) => entry.id === id);
  const kept = drafts.value.filter((draft) => draft.editor !== editor || draft.isChanged || isListed(draft));
  const fresh = entries
    .filter(({ id }) => !kept.some((draft) => draft.editor === editor && draft.id === id))
    .map((entry) => new Draft(editor, schema, entry));
  drafts.value = [...kept, ...fresh].sort((a, b) => a.id.localeCompare(b.id, "en"));
  return ok("", schema);
}

addEventListener("beforeunload", (event) => {
  if (drafts.value.some((draft) => draft.isChanged)) event.preventDefault();
});
