// The chat's lines and the passing notices. Both are bounded: the oldest go first.
import { signal } from "@preact/signals";
import type { TextSpan } from "../../../shared/protocol/text.ts";

export type Tone = "plain" | "good" | "bad";

export interface Line {
  id: number;
  /** In ms since 1970. */
  at: number;
  tone: Tone;
  spans: readonly TextSpan[];
}

const MAX_LINES = 200;
const MAX_TOASTS = 3;
const TOAST_MS = 4000;

export function createFeed() {
  const lines = signal<readonly Line[]>([]);
  const toasts = signal<readonly { id: number; text: string; tone: Tone }[]>([]);
  let lastId = 0;
  return {
    lines,
    toasts,
    write(spans: readonly TextSpan[], tone: Tone = "plain"): void {
      lines.value = [...lines.value, { id: ++lastId, at: Date.now(), tone, spans }].slice(-MAX_LINES);
    },
    toast(text: string, tone: Tone = "plain"): void {
      const toast = { id: ++lastId, text, tone };
      toasts.value = [...toasts.value.filter((each) => each.text !== text), toast].slice(-MAX_TOASTS);
      setTimeout(() => {
        toasts.value = toasts.value.filter((each) => each !== toast);
      }, TOAST_MS);
    },
  };
}
