// What the server answered to the last few things that were done.
import { signal } from "@preact/signals";
import { isValues } from "../../../../shared/protocol/editing.ts";
import type { OperationPayload, OperatorRequest } from "../../../../shared/protocol/operations.ts";
import type { Result } from "../../../../shared/protocol/results.ts";
import { operate } from "../api.ts";

const SHOWN = 3;
const SUCCESS_MS = 6000;

let nextId = 0;
const notices = signal<{ id: number; tone: string; text: string }[]>([]);

function dismiss(id: number): void {
  notices.value = notices.value.filter((notice) => notice.id !== id);
}

export function dismissAll(): void {
  notices.value = [];
}

/** A refusal stays until it is dismissed, and so does a success that comes with caveats. */
export function report(result: Result<unknown>): void {
  const id = nextId++;
  const hasCaveats = result.ok && isValues(result.data) && "caveats" in result.data;
  const tone = result.ok ? (hasCaveats ? "warn" : "good") : "bad";
  notices.value = [...notices.value, { id, tone, text: result.text }].slice(-SHOWN);
  if (tone === "good") setTimeout(() => dismiss(id), SUCCESS_MS);
}

export async function act<N extends OperatorRequest>(name: N, payload: OperationPayload<N>): Promise<void> {
  report(await operate(name, payload));
}

export function Notices() {
  return (
    <div class="notices" role="status">
      {notices.value.map(({ id, tone, text }) => (
        <div key={id} class={`banner ${tone}`}>
          <span>{text}</span>
          <button type="button" class="plain" aria-label="Dismiss" onClick={() => dismiss(id)}>
            ×
          </button>
        </div>
      ))}
    </div>
  );
}
