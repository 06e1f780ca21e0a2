import { type Signal, signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Look } from "../../../index.ts";
import { mountPreview, portrait } from "../../art/index.ts";
import { t } from "../../messages.ts";

const urls = new Map<string, Signal<string | undefined>>();
const waiting: (() => void)[] = [];

/** One picture to a task, so that opening a grid of ninety does not freeze the page. */
function drawNext(): void {
  try {
    waiting[0]?.();
  } finally {
    waiting.shift();
    if (waiting.length > 0) setTimeout(drawNext);
  }
}

function urlOf(look: Look): Signal<string | undefined> {
  const key = JSON.stringify(look);
  const url = urls.get(key) ?? signal<string | undefined>(undefined);
  urls.set(key, url);
  return url;
}

/** Draws it once `frame` is in sight, unless that has closed before its turn. Returns what stops the watching. */
function drawWhenSeen(frame: Element, look: Look): () => void {
  const draw = () => {
    if (frame.isConnected) urlOf(look).value = portrait(look);
  };
  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    if (waiting.push(draw) === 1) setTimeout(drawNext);
  });
  watcher.observe(frame);
  return () => watcher.disconnect();
}

/** `look` is undefined for a species that the server no longer has. */
export function Portrait({ look, grey = false }: { look: Look | undefined; grey?: boolean }) {
  const url = look && urlOf(look).value;
  const frame = useRef<HTMLSpanElement>(null);
  useEffect(() => (look && !url && frame.current ? drawWhenSeen(frame.current, look) : undefined), [look, url]);
  return (
    <span ref={frame} class={grey ? "portrait grey" : "portrait"}>
      {url && <img src={url} alt="" draggable={false} />}
    </span>
  );
}

export function Preview({ look, name }: { look: Look; name: string }) {
  const stage = useRef<HTMLDivElement>(null);
  useEffect(() => (stage.current ? mountPreview(stage.current, look) : undefined), [look]);
  return (
    <div class="preview">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys turn it while it has the focus */}
      <div ref={stage} role="application" tabIndex={0} aria-label={t("ui.preview.label", { name })} />
      <span>{t("ui.preview.hint")}</span>
    </div>
  );
}
