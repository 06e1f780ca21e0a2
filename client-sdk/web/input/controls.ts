// Gathers the keyboard, the pointer and the touch pad into one move a frame.
import type { Game } from "../../index.ts";
import type { Ui } from "../ui/index.tsx";
import type { Focus, View } from "../world/view.ts";
import { Actions } from "./actions.ts";
import type { Hands } from "./hands.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { listenToPointer } from "./pointer.ts";
import { showTouchPad } from "./touch-pad.tsx";

const RADIANS_PER_SECOND = 2.2;

/** Returns what to call on every frame, before `game.update`. */
export function listenForControls(canvas: HTMLElement, game: Game, ui: Ui, view: View, hands: Hands) {
  const actions = new Actions(game, view, hands);
  const pointer = listenToPointer(canvas, game, ui, view, hands, actions);
  listenToKeyboard(actions, ui);
  const pad = document.getElementById("pad") as HTMLElement;
  showTouchPad(pad, game, actions);
  // Or Chrome takes a quick swipe for a fling, and spends the next tap on stopping it.
  for (const surface of [canvas, pad])
    surface.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  addEventListener("blur", () => {
    actions.releaseAll();
    pointer.release();
  });

  return function readControls(now: number, seconds: number): Focus {
    if (ui.capturesInput) actions.releaseAll();
    const turn = RADIANS_PER_SECOND * seconds;
    view.orbit.turn(actions.axis("lookLeft", "lookRight") * turn, (actions.axis("lookDown", "lookUp") * turn) / 2);
    const target = pointer.read(now);
    if (actions.is("strike")) actions.strikeAhead();

    const forward = actions.axis("forward", "back") + actions.stick.forward;
    const left = actions.axis("left", "right") + actions.stick.left;
    const [sin, cos] = [Math.sin(view.orbit.yaw), Math.cos(view.orbit.yaw)];
    if (forward || left) hands.facing = undefined;
    game.move({
      moveX: forward * sin + left * cos,
      moveZ: forward * cos - left * sin,
      yaw: hands.facing,
      jump: actions.is("jump"),
      glide: actions.is("jump"),
      sprint: actions.is("sprint"),
      sneak: actions.is("sneak"),
    });
    actions.endFrame();
    return { target, mining: hands.mining(now) };
  };
}
