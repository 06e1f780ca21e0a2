import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Result } from "../../../../shared/protocol/results.ts";
import { forgetDoubts } from "../api.ts";
import { Form, type Typed } from "./controls.tsx";
import { report } from "./notices.tsx";

export interface Question {
  title: string;
  body: ComponentChildren;
  /** Without it, the dialog only shows something. A refusal keeps the dialog open, with what was typed. */
  confirm?: { label: string; danger?: boolean; run(typed: Typed): Promise<Result<unknown> | undefined> };
}

const open = signal<(Question & { closed(): void }) | undefined>(undefined);

/** Settles when the dialog closes. */
export function ask(question: Question): Promise<void> {
  return new Promise((closed) => {
    open.value = { ...question, closed };
  });
}

export function closeDialog(): void {
  open.value = undefined;
}

// It asks about what was on the page that the operator has left.
addEventListener("hashchange", closeDialog);

export function Dialog() {
  return open.value ? <OpenDialog {...open.value} /> : null;
}

function OpenDialog({ title, body, confirm, closed }: Question & { closed(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const refusal = useSignal("");
  useLayoutEffect(() => {
    dialog.current?.showModal();
    forgetDoubts();
    return closed;
  }, []);
  const close = () => dialog.current?.close();
  const submit = async (typed: Typed) => {
    const result = await confirm?.run(typed);
    if (result?.ok === false && dialog.current?.open) refusal.value = result.text;
    else {
      if (result) report(result);
      close();
    }
  };
  return (
    <dialog ref={dialog} aria-label={title} onClose={closeDialog}>
      <Form submit={submit}>
        <h2>{title}</h2>
        {body}
        <p class="fault" role="alert">
          {refusal}
        </p>
        <div class="row end">
          <button type="button" onClick={close}>
            {confirm ? "Cancel" : "Close"}
          </button>
          {confirm && (
            <button type="submit" class={confirm.danger ? "primary danger" : "primary"}>
              {confirm.label}
            </button>
          )}
        </div>
      </Form>
    </dialog>
  );
}
