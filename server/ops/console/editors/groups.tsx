// The values that hold other fields: a fixed set of keys, a map whose keys the operator chooses, and a list of either.
import { useSignal } from "@preact/signals";
import { type FieldPath, isValues } from "../../../../shared/protocol/editing.ts";
import { words } from "../format.ts";
import { AddKey } from "../parts/add-key.tsx";
import { Action, Faults } from "../parts/controls.tsx";
import type { Draft } from "./draft.ts";
import { Field, Fields } from "./fields.tsx";
import { type Schema, schemaAt } from "./schema.ts";

/** Names for the script's keys that say more than the keys do. */
const TITLES: Record<string, string> = { "actions.default": "Actions", exp: "XP by event", "item-info": "Its item" };

export function Group({
  draft,
  path,
  label,
  schema,
}: {
  draft: Draft;
  path: FieldPath;
  label: string;
  schema: Schema;
}) {
  const title = TITLES[path.join(".")] ?? label;
  return (
    <fieldset class="wide group">
      <legend>{title}</legend>
      {schema.description && <p class="help">{schema.description}</p>}
      <Faults causes={draft.faultsAt(path, false)} />
      {schema.type === "array" ? (
        <Rows draft={draft} path={path} title={title} />
      ) : schema.properties ? (
        <Fields draft={draft} under={path} keys={Object.keys(schema.properties)} />
      ) : (
        <Entries draft={draft} path={path} title={title} keys={schema.propertyNames} />
      )}
    </fieldset>
  );
}

/** A map whose keys the operator chooses. */
function Entries({
  draft,
  path,
  title,
  keys: allowed,
}: {
  draft: Draft;
  path: FieldPath;
  title: string;
  keys?: Schema;
}) {
  const value = draft.get(path);
  // A key stays on show while its value is being retyped, and so is empty.
  const seen = useSignal<string[]>([]);
  const keys = [...new Set([...seen.value, ...Object.keys(isValues(value) ? value : {})])];
  const { type } = schemaAt(draft.schema, [...path, ""]);
  const remove = (key: string) => {
    seen.value = keys.filter((each) => each !== key);
    draft.set([...path, key], undefined);
  };
  const add = (key: string) => {
    seen.value = [...keys, key];
    if (type === "object") draft.set([...path, key], {});
  };
  return (
    <>
      <div class="fields" onFocusIn={() => (seen.value = keys)}>
        {keys.map((key) => (
          <div key={key} class={type === "number" ? "entry" : "entry wide"}>
            <Field draft={draft} path={[...path, key]} label={type === "number" ? words(key) : key} />
            <Action class="plain small" label={`Remove ${key}`} run={() => remove(key)}>
              Remove
            </Action>
          </div>
        ))}
      </div>
      <AddKey label={`Add to ${title}`} taken={keys} names={allowed?.enum} examples={allowed?.examples} add={add} />
    </>
  );
}

function Rows({ draft, path, title }: { draft: Draft; path: FieldPath; title: string }) {
  const rows = [draft.get(path) ?? []].flat();
  return (
    <>
      <div class="fields">
        {rows.map((_, index) => (
          <div key={`${index} of ${rows.length}`} class="entry wide">
            <Field draft={draft} path={[...path, index]} label={`${title} ${index + 1}`} />
            <Action
              class="plain small"
              label={`Remove ${title} ${index + 1}`}
              run={() => draft.set(path, rows.toSpliced(index, 1))}
            >
              Remove
            </Action>
          </div>
        ))}
      </div>
      <div class="row add">
        <Action run={() => draft.set(path, [...rows, {}])}>Add to {title}</Action>
      </div>
    </>
  );
}
