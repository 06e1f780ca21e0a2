// Signs in, joins, and runs the frame loop. docs/web-client.md is a tour of the rest.
import { indexCatalog } from "./catalog-index.ts";
import { listenForControls } from "./input/controls.ts";
import { Hands } from "./input/hands.ts";
import "./input/touch.css";
import "./page.css";
import { destinationIn } from "./screens/copies.tsx";
import { enterGame, showNoGraphics } from "./screens/entrance.tsx";
import { showOverlay } from "./screens/overlay.tsx";
import "./screens/screens.css";
import { guardGestures } from "./ui/gestures.ts";
import { mountUi } from "./ui/index.tsx";
import { chooseQuality } from "./world/quality.ts";
import { createRenderer, createView } from "./world/view.ts";

/** After a pause, such as a hidden tab, animations go on from where they were. */
const LONGEST_FRAME_SECONDS = 1;

async function main(): Promise<void> {
  const address = new URLSearchParams(location.search);
  const page = document.getElementById("page") as HTMLElement;
  const windows = document.getElementById("ui") as HTMLElement;
  guardGestures(windows, page);
  const quality = chooseQuality(address.get("quality"));
  const renderer = createRenderer(quality);
  if (!renderer) return showNoGraphics(page);

  const { game, catalog, token } = await enterGame(page, destinationIn(address));
  const index = indexCatalog(catalog);
  const ui = mountUi(windows, { game, catalog });
  const view = createView(renderer, game, index, quality);
  const readControls = listenForControls(renderer.domElement, game, ui, view, new Hands(game, index, ui, view.figures));
  showOverlay(page, { game, catalog, index, ui, view, token });

  // `fps` spares only the drawing: input and prediction keep the display's pace.
  const drawEveryMs = 1000 / (Number(address.get("fps")) || Infinity);
  let [readAt, drawnAt] = [0, 0];
  const secondsSince = (then: number, now: number) => Math.min(LONGEST_FRAME_SECONDS, (now - then) / 1000);
  requestAnimationFrame(function frame(now) {
    if (game.status === "closed") return;
    requestAnimationFrame(frame);
    const focus = readControls(now, secondsSince(readAt, now));
    readAt = now;
    game.update(now);
    if (now - drawnAt <= 0.95 * drawEveryMs) return;
    view.draw(now, secondsSince(drawnAt, now), focus);
    drawnAt = now;
  });
  Object.assign(window, { menagerie: { game, catalog, ui, view } });
}

void main();
