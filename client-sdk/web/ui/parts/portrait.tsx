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
  const known = urls.get(key);
  if (known) return known;
  const url = signal<string | undefined>(undefined);
  urls.set(key, url);
  const draw = () => {
    url.value = portrait(look);
  };
  if (waiting.push(draw) === 1) setTimeout(drawNext);
  return url;
}

/** `look` is undefined for a species that the server no longer has. */
export function Portrait({ look, grey = false }: { look: Look | undefined; grey?: boolean }) {
  const url = look && urlOf(look).value;
  return <span class={grey ? "portrait grey" : "portrait"}>{url && <img src={url} alt="" draggable={false} />}</span>;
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
