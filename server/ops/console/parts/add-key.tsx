import { useSignal } from "@preact/signals";
import { Action } from "./controls.tsx";
import { TextInput } from "./text-input.tsx";

interface AddKeyProps {
  label: string;
  taken: string[];
  /** Without them, any name may be typed. */
  names?: readonly string[];
  examples?: string[];
  add(key: string): void;
}

export function AddKey({ label, taken, names, examples, add }: AddKeyProps) {
  const typed = useSignal("");
  const key = typed.value.trim();
  const isFree = key !== "" && !taken.some((each) => each.toLowerCase() === key.toLowerCase());
  const commit = () => {
    if (!isFree) return;
    add(key);
    typed.value = "";
  };
  const control = {
    "aria-label": label,
    value: typed.value,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => (typed.value = currentTarget.value),
  };
  return (
    <div class="row add">
      {names ? (
        <select {...control}>
          <option value="">{label}…</option>
          {names.map((name) => !taken.includes(name) && <option key={name}>{name}</option>)}
        </select>
      ) : (
        <TextInput
          {...control}
          examples={examples}
          placeholder={`${label}…`}
          onKeyDown={(event) => event.key === "Enter" && commit()}
        />
      )}
      <Action disabled={!isFree} run={commit}>
        Add
      </Action>
    </div>
  );
}
