import { effect, signal } from "@preact/signals";

/** Follows what the player last played with, so that a laptop with a touch screen can be used both ways. */
export const playsByTouch = signal(matchMedia("(pointer: coarse)").matches);

effect(() => {
  document.documentElement.toggleAttribute("data-touch", playsByTouch.value);
});
