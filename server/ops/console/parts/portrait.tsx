import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Look } from "../../../../shared/protocol/catalog.ts";

/** The game's art brings three.js with it, so it loads only once a page shows a creature. */
const art = signal<typeof import("../../../../client-sdk/web/art/index.ts") | undefined>(undefined);

function pictureOf(look: Look): string | undefined {
  try {
    return art.value?.portrait(look);
  } catch {
    // Without WebGL, the swatch stays.
    return undefined;
  }
}

export function Portrait({ look }: { look: Look | undefined }) {
  useEffect(() => {
    void import("../../../../client-sdk/web/art/index.ts").then((loaded) => (art.value = loaded));
  }, []);
  const picture = look && pictureOf(look);
  return <span class="portrait">{picture ? <img src={picture} alt="" /> : <Swatch color={look?.colors[0]} />}</span>;
}

export function Swatch({ color }: { color: string | undefined }) {
  return <span class="swatch" style={{ backgroundColor: color }} />;
}
