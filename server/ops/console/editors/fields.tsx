// One control for each kind of value. Each shows the server's faults for its own path.
import { useSignal } from "@preact/signals";
import type { FieldPath } from "../../../../shared/protocol/editing.ts";
import { whyOverruled } from "../../editing/overruled.ts";
import { speciesOf } from "../api.ts";
import { words } from "../format.ts";
import { Action, type ControlIds, Faults, Labelled } from "../parts/controls.tsx";
import { TextInput } from "../parts/text-input.tsx";
import type { Draft } from "./draft.ts";
import { Group } from "./groups.tsx";
import { type Schema, schemaAt } from "./schema.ts";
import { isSame, valueAt } from "./values.ts";

export interface FieldProps {
  draft: Draft;
  path: FieldPath;
  label?: string;
  bare?: boolean;
  /** The value that applies while the field is empty. Default: the schema's. */
  fallback?: unknown;
  /** The file holds a fraction, and the field shows it in percent. */
  percent?: boolean;
  choices?: readonly string[];
  /** The id of a `<datalist>`. */
  suggestions?: string;
  help?: string;
}

const LONG_TEXTS = ["description", "cooldown_message"];
/** Lists in which an empty line is a line. */
const PARAGRAPHS = ["lore", "progress", "maxed-progress"];

export function Field(props: FieldProps) {
  const { draft, path, bare, percent, label = words(String(path.at(-1))) } = props;
  const schema = schemaAt(draft.schema, path);
  const isListOfGroups = schema.items && schemaAt(draft.schema, [...path, 0]).type === "object";
  if (schema.type === "object" || isListOfGroups)
    return <Group draft={draft} path={path} label={label} schema={schema} />;
  if (schema.items?.enum) return <Choices draft={draft} path={path} label={label} choices={schema.items.enum} />;
  const [value, { values: saved }] = [draft.get(path), draft.entry.value];
  const isChanged = !isSame(value, valueAt(saved, path));
  const isWide = schema.type === "array" || LONG_TEXTS.includes(String(path.at(-1)));
  const unit = percent ? " The file holds a fraction: 1 is 100%." : "";
  return (
    <Labelled
      {...{ label, bare }}
      help={props.help ?? schema.description}
      caveat={value === undefined ? undefined : caveatOf(draft, path)}
      faults={draft.faultsAt(path).map((cause) => cause + unit)}
      class={`${isChanged ? "changed" : ""} ${isWide ? "wide" : ""}`}
      aside={<Reset draft={draft} path={path} label={label} />}
    >
      {(ids) => <Control {...props} {...{ ids, schema, value }} />}
    </Labelled>
  );
}

function caveatOf(draft: Draft, path: FieldPath): string | undefined {
  if (draft.editor !== "species") return undefined;
  // The catalogue's curve is the usual one for this species, unless its file names one.
  const usual = draft.entry.value.values.progression ? undefined : speciesOf(draft.id)?.progression.curve;
  const cause = whyOverruled(draft.id, draft.values.value, usual, path);
  return cause && `No effect: ${cause}.`;
}

export function Fields({ draft, under = [], keys }: { draft: Draft; under?: FieldPath; keys: string[] }) {
  return (
    <div class="fields">
      {keys.map((key) => (
        <Field key={key} draft={draft} path={[...under, key]} />
      ))}
    </div>
  );
}

function Reset({ draft, path, label }: { draft: Draft; path: FieldPath; label: string }) {
  const { shipped } = draft.entry.value;
  const usual = valueAt(shipped, path);
  if (usual === undefined || isSame(usual, draft.get(path))) return null;
  return (
    <Action class="plain small" label={`Reset ${label} to ${JSON.stringify(usual)}`} run={() => draft.set(path, usual)}>
      Reset
    </Action>
  );
}

function Control(props: FieldProps & { ids: ControlIds; schema: Schema; value: unknown }) {
  const { draft, path, ids, schema, value, fallback = schema.default, choices = schema.enum, percent } = props;
  // What was typed stays on show while it still means the value: "1." must not turn into "1".
  const typed = useSignal("");
  if (schema.type === "boolean") {
    const isOn = Boolean(value ?? fallback);
    const isUsual = valueAt(draft.entry.value.values, path) === undefined && !isOn === Boolean(fallback);
    const flip = () => draft.set(path, isUsual ? undefined : !isOn);
    return <input {...ids} type="checkbox" class="switch" checked={isOn} onChange={flip} />;
  }
  if (choices) {
    const others = value === undefined || choices.includes(String(value)) ? [] : [String(value)];
    return (
      <select
        {...ids}
        value={String(value ?? "")}
        onChange={({ currentTarget }) => draft.set(path, currentTarget.value || undefined)}
      >
        <option value="">{fallback === undefined ? "Not set" : `Default (${fallback})`}</option>
        {[...choices, ...others].map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  const { parse, show } = notationOf(schema, percent ? 100 : 1, PARAGRAPHS.includes(String(path.at(-1))));
  const text = {
    ...ids,
    value: isSame(parse(typed.value), value) ? typed.value : show(value),
    placeholder: show(fallback),
    spellcheck: false,
    onInput({ currentTarget }: { currentTarget: { value: string } }) {
      typed.value = currentTarget.value;
      draft.set(path, parse(typed.value));
    },
  };
  if (schema.type === "array") {
    return <textarea {...text} rows={Math.max(2, text.value.split("\n").length)} placeholder="One on each line" />;
  }
  return (
    <TextInput
      {...text}
      list={props.suggestions}
      examples={schema.examples}
      inputMode={isNumeric(schema) ? "decimal" : "text"}
    />
  );
}

function isNumeric({ type }: Schema): boolean {
  return type === "number" || type === "integer";
}

/** Text that is no number is sent as it is, for the server to say what is wrong with it. */
function notationOf(
  schema: Schema,
  scale: number,
  keepsBlanks: boolean,
): { parse(text: string): unknown; show(value: unknown): string } {
  const tidy = (number: number) => (scale === 1 ? number : Number(number.toPrecision(12)));
  if (schema.type === "array") {
    return {
      parse: (text) =>
        text
          .split("\n")
          .map((line) => line.trim())
          .filter((line) => line || (keepsBlanks && text)),
      show: (value) => [value ?? []].flat().join("\n"),
    };
  }
  return {
    parse(text) {
      if (text.trim() === "") return undefined;
      return isNumeric(schema) && Number.isFinite(Number(text)) ? tidy(Number(text) / scale) : text;
    },
    show: (value) => String(typeof value === "number" ? tidy(value * scale) : (value ?? "")),
  };
}

function Choices({ draft, path, label, choices }: { draft: Draft; path: FieldPath; label: string; choices: string[] }) {
  const chosen = [draft.get(path) ?? []].flat();
  const toggle = (choice: string) =>
    draft.set(path, chosen.includes(choice) ? chosen.filter((each) => each !== choice) : [...chosen, choice]);
  return (
    <fieldset class="wide">
      <legend>{label}</legend>
      <div class="chips">
        {choices.map((choice) => (
          <label key={choice} class="chip">
            <input type="checkbox" checked={chosen.includes(choice)} onChange={() => toggle(choice)} />
            {words(choice)}
          </label>
        ))}
      </div>
      <Faults causes={draft.faultsAt(path)} />
    </fieldset>
  );
}
