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
import { ok, type Result } from "../../../../shared/protocol/results.ts";
import { send } from "../api.ts";
import { type Schema, schemaAt } from "./schema.ts";
import { patchBetween, pathsIn, valueAt, withValue } from "./values.ts";

export class Draft {
  readonly editor: EditorName;
  readonly schema: Schema;
  /** As the server last gave it. */
  readonly entry;
  readonly values;
  readonly faults = signal<FieldFault[]>([]);
  /** Someone else's version, after a save was refused because of it. */
  readonly rival = signal<ContentEntry | undefined>(undefined);
  readonly changes = computed(() => patchBetween(this.entry.value.values, this.values.value));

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

  /** Starts again from `entry`, with `changes` laid over it. */
  take(entry: ContentEntry, changes: Values = {}): void {
    const lay = (values: unknown, path: FieldPath) => withValue(values, path, valueAt(changes, path) ?? undefined);
    batch(() => {
      this.entry.value = entry;
      this.values.value = pathsIn(changes).reduce(lay, entry.values) as Values;
      this.faults.value = [];
      this.rival.value = undefined;
    });
  }

  discard(): void {
    if (this.isNew && !this.rival.value) drafts.value = drafts.value.filter((draft) => draft !== this);
    else this.take(this.rival.value ?? this.entry.value);
  }

  async save(): Promise<Result<unknown>> {
    const { editor, id } = this;
    const [{ revision }, sent] = [this.entry.value, this.values.value];
    const subject = editor === "species" || editor === "loot" ? { id } : {};
    const result = await send<ContentEntry>(EDIT_OPERATIONS[editor], {
      ...subject,
      revision,
      changes: this.changes.value,
    });
    if (result.ok) {
      this.take({ ...this.entry.value, ...result.data }, patchBetween(sent, this.values.value));
      // One file may hold several pets, and this save has left the others as they were.
      for (const { entry } of drafts.value) {
        const isBeside = entry.value.file === result.data.file && entry.value.revision === revision;
        if (isBeside) entry.value = { ...entry.value, revision: result.data.revision };
      }
    } else if (result.code === "stale_revision") {
      const theirs = await send<ContentListing>("readContent", { editor, id });
      if (theirs.ok) this.rival.value = theirs.data.entries[0];
      else this.faults.value = [{ path: [], cause: result.text }];
    } else this.faults.value = (result as Partial<InvalidEdit>).faults ?? [{ path: [], cause: result.text }];
    return result;
  }
}

function startsWith(path: FieldPath, start: FieldPath): boolean {
  return start.every((step, index) => String(step).toLowerCase() === String(path[index]).toLowerCase());
}

const drafts = signal<Draft[]>([]);

export function draftsOf(editor: EditorName): Draft[] {
  return drafts.value.filter((draft) => draft.editor === editor);
}

export function addDraft(editor: EditorName, schema: Schema, id: string): void {
  const entry = { id, file: "", revision: NO_FILE, values: {}, shipped: null };
  drafts.value = [...drafts.value, new Draft(editor, schema, entry)];
}

/** A draft with changes keeps the revision that it began from, so that its save cannot undo a newer one. */
export async function readDrafts(editor: EditorName): Promise<Result<Schema>> {
  const result = await send<ContentListing>("readContent", { editor });
  if (!result.ok) return result;
  const { schema, entries } = result.data;
  const kept = drafts.value.filter((draft) => draft.editor !== editor || draft.isChanged);
  const fresh = entries
    .filter(({ id }) => !kept.some((draft) => draft.editor === editor && draft.id === id))
    .map((entry) => new Draft(editor, schema, entry));
  drafts.value = [...kept, ...fresh].sort((a, b) => a.id.localeCompare(b.id, "en"));
  return ok("", schema);
}

addEventListener("beforeunload", (event) => {
  if (drafts.value.some((draft) => draft.isChanged)) event.preventDefault();
});
