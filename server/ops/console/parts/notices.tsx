// What the server answered to the last few things that were done.
import { signal } from "@preact/signals";
import type { OperationPayload, OperatorRequest } from "../../../../shared/protocol/operations.ts";
import type { Result } from "../../../../shared/protocol/results.ts";
import { operate } from "../api.ts";

const SHOWN = 3;
const SUCCESS_MS = 6000;

let nextId = 0;
const notices = signal<{ id: number; ok: boolean; text: string }[]>([]);

function dismiss(id: number): void {
  notices.value = notices.value.filter((notice) => notice.id !== id);
}

/** A refusal stays until it is dismissed. */
export function report({ ok, text }: Result<unknown>): void {
  const id = nextId++;
  notices.value = [...notices.value, { id, ok, text }].slice(-SHOWN);
  if (ok) setTimeout(() => dismiss(id), SUCCESS_MS);
}

export async function act<N extends OperatorRequest>(name: N, payload: OperationPayload<N>): Promise<void> {
  report(await operate(name, payload));
}

export function Notices() {
  return (
    <div class="notices" role="status">
      {notices.value.map(({ id, ok, text }) => (
        <div key={id} class={`banner ${ok ? "good" : "bad"}`}>
          <span>{text}</span>
          <button type="button" class="plain" aria-label="Dismiss" onClick={() => dismiss(id)}>
            ×
          </button>
        </div>
      ))}
    </div>
  );
}
