import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";

interface AskTextProps {
  label: string;
  button: string;
  maxLength: number;
  initial?: string;
  placeholder?: string;
  suggestions?: readonly string[];
  autofocus?: boolean;
  /** Resolves to whether it was accepted, which empties the field. */
  submit(text: string): Promise<boolean>;
}

/** A labelled field and its button. Enter submits. */
export function AskText({ label, button, initial = "", suggestions, autofocus, submit, ...input }: AskTextProps) {
  const text = useSignal(initial);
  const busy = useSignal(false);
  const listId = useId();
  async function onSubmit(event: Event) {
    event.preventDefault();
    const sent = text.value;
    if (busy.value || !sent.trim()) return;
    busy.value = true;
    if ((await submit(sent.trim())) && text.value === sent) text.value = "";
    busy.value = false;
  }
  return (
    <form class="row ask" onSubmit={onSubmit}>
      <label class="field">
        <span>{label}</span>
        <input
          {...input}
          list={listId}
          autocomplete="off"
          data-autofocus={autofocus}
          value={text.value}
          onInput={({ currentTarget }) => (text.value = currentTarget.value)}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      </label>
      <datalist id={listId}>
        {suggestions?.map((value) => (
          <option key={value} value={value} />
        ))}
      </datalist>
      <button type="submit" class="primary" aria-disabled={!text.value.trim()} aria-busy={busy.value}>
        {button}
      </button>
    </form>
  );
}
