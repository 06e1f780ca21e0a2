// Pictures of creatures, for the windows.
import type { Look } from "../../index.ts";

/** A square picture with a clear background, as a data URL. */
export function portrait(look: Look): string {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r=".8" fill="${look.colors[0]}"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** Fills `element`, which must have a size of its own. Returns what takes the preview away again. */
export function mountPreview(element: HTMLElement, look: Look): () => void {
  const image = Object.assign(new Image(), { src: portrait(look), alt: "" });
  image.style.cssText = "width:100%;height:100%";
  element.append(image);
  return () => image.remove();
}
