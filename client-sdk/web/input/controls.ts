// Keyboard and mouse. The pointer is never locked, so the windows stay one click away.
import type { Game } from "../../index.ts";
import type { Ui } from "../ui/index.tsx";
import { type Target, targetAhead, targetAlong } from "../world/aim.ts";
import { toggleSound } from "../world/sound.ts";
import type { Focus, View } from "../world/view.ts";
import type { Hands } from "./hands.ts";

/** By place on the keyboard, whatever its layout. */
const KEYS = {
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
} as const;
type Action = (typeof KEYS)[keyof typeof KEYS];

/** A press that moves this far turns the camera; one that stays this long is a hold. A shorter one is a click. */
const DRAG_PIXELS = 6;
const HOLD_MS = 220;
const RADIANS_PER_PIXEL = 0.006;
const RADIANS_PER_SECOND = 2.2;

interface Press {
  action: "strike" | "use";
  x: number;
  y: number;
  since: number;
  stage: "undecided" | "dragging" | "holding";
  /** What was under the pointer when it went down. A mob stays the target while it runs about. */
  target: Target | undefined;
}

/** Returns what to call on every frame, before `game.update`. */
export function listenForControls(canvas: HTMLElement, game: Game, ui: Ui, view: View, hands: Hands) {
  const held = new Set<Action>();
  /** Pressed since the last frame, so that a tap between two frames still counts. */
  const tapped = new Set<Action>();
  let pointer: { x: number; y: number } | undefined;
  let press: Press | undefined;

  const figures = () => view.figures.all.values();
  const pointedAt = () => pointer && targetAlong(game, figures(), view.orbit.rayThrough(pointer.x, pointer.y));
  const foeAhead = () => targetAhead(game, figures(), (type) => !hands.isTrader(type));
  const act = ({ action, target }: Press) =>
    action === "use" ? hands.use(target, held.has("sneak")) : hands.strike(target);

  function releaseAll(): void {
    if (held.has("use") || (press?.action === "use" && press.stage === "holding")) hands.letGo();
    held.clear();
    tapped.clear();
    press = undefined;
  }

  addEventListener("keydown", (event) => {
    const action: Action | undefined = KEYS[event.code as keyof typeof KEYS];
    // Space presses a button that was reached with Tab.
    const onButton =
      action === "jump" && document.activeElement?.matches("button:focus-visible, summary:focus-visible");
    if (!action || onButton || ui.capturesInput || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.repeat && held.has(action)) return;
    held.add(action);
    tapped.add(action);
    if (event.repeat) return;
    if (action === "use")
      hands.use(
        targetAhead(game, figures(), (type) => hands.isTrader(type)),
        held.has("sneak"),
      );
    else if (action === "drop") hands.drop(event.shiftKey);
    else if (action === "dismount") hands.dismount();
    else if (action === "mute") toggleSound();
  });
  addEventListener("keyup", (event) => {
    const action: Action | undefined = KEYS[event.code as keyof typeof KEYS];
    if (!action || !held.delete(action)) return;
    event.preventDefault();
    if (action === "use") hands.letGo();
  });
  addEventListener("blur", releaseAll);

  canvas.addEventListener("pointerdown", ({ button, pointerId, clientX: x, clientY: y }) => {
    canvas.setPointerCapture(pointerId);
    pointer = { x, y };
    const stage = button === 1 || ui.capturesInput ? "dragging" : "undecided";
    press = { action: button === 2 ? "use" : "strike", x, y, since: performance.now(), stage, target: pointedAt() };
    // A blow cannot wait to see whether the press becomes a drag.
    if (stage === "undecided" && button === 0 && isMob(press.target)) {
      press.stage = "holding";
      act(press);
    }
  });
  canvas.addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    if (press?.stage === "undecided" && Math.hypot(x - press.x, y - press.y) > DRAG_PIXELS) press.stage = "dragging";
    if (press?.stage === "dragging" && pointer)
      view.orbit.turn((pointer.x - x) * RADIANS_PER_PIXEL, (y - pointer.y) * RADIANS_PER_PIXEL);
    pointer = { x, y };
  });
  canvas.addEventListener("pointerup", () => {
    if (press?.stage === "undecided") act(press);
    if (press?.action === "use" && press.stage !== "dragging") hands.letGo();
    press = undefined;
  });
  canvas.addEventListener("pointercancel", releaseAll);
  canvas.addEventListener("pointerleave", () => {
    pointer = undefined;
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", ({ deltaY }) => view.orbit.zoom(1.12 ** Math.sign(deltaY)), { passive: true });

  return function readControls(now: number, seconds: number): Focus {
    if (ui.capturesInput && press?.stage !== "dragging") releaseAll();
    const is = (action: Action) => held.has(action) || tapped.has(action);
    const axis = (plus: Action, minus: Action) => Number(is(plus)) - Number(is(minus));
    const turn = RADIANS_PER_SECOND * seconds;
    view.orbit.turn(axis("lookLeft", "lookRight") * turn, (axis("lookDown", "lookUp") * turn) / 2);

    const target = press?.stage === "dragging" || ui.capturesInput ? undefined : pointedAt();
    if (press?.stage === "undecided" && now - press.since > HOLD_MS) {
      press.stage = "holding";
      act(press);
    } else if (press?.stage === "holding" && press.action === "strike") {
      if (!isMob(press.target)) hands.strike(target);
      else if (game.state.mobs.has(press.target.figure.key)) hands.strike(press.target);
    } else if (is("strike")) hands.strike(foeAhead());
    canvas.style.cursor = press?.stage === "dragging" ? "grabbing" : isMob(target) ? "crosshair" : "";

    const [forward, left] = [axis("forward", "back"), axis("left", "right")];
    const [sin, cos] = [Math.sin(view.orbit.yaw), Math.cos(view.orbit.yaw)];
    if (forward || left) hands.facing = undefined;
    game.move({
      moveX: forward * sin + left * cos,
      moveZ: forward * cos - left * sin,
      yaw: hands.facing,
      jump: is("jump"),
      glide: is("jump"),
      sprint: is("sprint"),
      sneak: is("sneak"),
    });
    tapped.clear();
    return { target, mining: hands.mining(now) };
  };
}

function isMob(target: Target | undefined): target is Extract<Target, { figure: unknown }> {
  return target !== undefined && "figure" in target && target.figure.subject.kind === "mob";
}
