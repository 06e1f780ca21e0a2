// The keys that act in the world. Those that open windows and choose a slot are in ui/keys.ts.
import type { Ui } from "../ui/index.tsx";
import { type Action, type Actions, MOVEMENTS } from "./actions.ts";
import { playsByTouch } from "./touch-mode.ts";

/** By place on the keyboard, whatever its layout. */
const KEYS: Record<string, Action> = {
  KeyW: "forward",
  KeyS: "back",
  KeyA: "left",
  KeyD: "right",
  Space: "jump",
  ShiftLeft: "sprint",
  ShiftRight: "sprint",
  KeyZ: "sneak",
  KeyX: "strike",
  KeyE: "use",
  KeyQ: "drop",
  KeyF: "dismount",
  KeyM: "mute",
  ArrowLeft: "lookLeft",
  ArrowRight: "lookRight",
  ArrowUp: "lookUp",
  ArrowDown: "lookDown",
};

export function listenToKeyboard(actions: Actions, ui: Ui): void {
  addEventListener("keydown", (event) => {
    // macOS reports no release of another key while Command is down.
    if (event.key === "Meta") actions.releaseAll();
    const action = KEYS[event.code];
    if (!action || ui.capturesInput || !isForTheWorld(event)) return;
    event.preventDefault();
    playsByTouch.value = false;
    // A key that is still down when a window closes goes on walking, but does not strike, use or drop.
    if (event.repeat && !MOVEMENTS.some((movement) => movement === action)) return;
    actions.press(event.code, action === "drop" && event.shiftKey ? "dropStack" : action);
  });
  addEventListener("keyup", (event) => {
    if (actions.release(event.code)) event.preventDefault();
  });
}

function isForTheWorld({ code, isComposing, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  // Space presses a button that was reached with Tab.
  const onButton = code === "Space" && document.activeElement?.matches("button:focus-visible, summary:focus-visible");
  return !(onButton || isComposing || ctrlKey || metaKey || altKey);
}
