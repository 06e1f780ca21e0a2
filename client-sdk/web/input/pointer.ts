// The mouse and fingers on the world. The pointer is never locked, so the windows stay one click away.
import type { Game } from "../../index.ts";
import { isSecondPress } from "../ui/gestures.ts";
import type { Ui } from "../ui/index.tsx";
import { type Target, targetAlong } from "../world/aim.ts";
import type { View } from "../world/view.ts";
import type { Actions } from "./actions.ts";
import type { Hands } from "./hands.ts";
import { playsByTouch } from "./touch-mode.ts";

/** A press that gets this far from where it began is a drag, however long that takes. A finger is less steady. */
const DRAG_PIXELS = { mouse: 6, finger: 12 };
/** One that rests this long is a hold. The time starts again whenever it creeps by more than `REST_PIXELS`. */
const HOLD_MS = 450;
const REST_PIXELS = 1.5;
const RADIANS_PER_PIXEL = 0.006;

interface Point {
  x: number;
  y: number;
}

interface Press {
  id: number;
  byFinger: boolean;
  /** Undefined for one that can only turn the camera. */
  action: "strike" | "use" | undefined;
  /** The second of a double-click uses nothing, unless it is held. */
  isSecond: boolean;
  from: Point;
  rest: Point & { since: number };
  dragging: boolean;
  holding: boolean;
  /** What was under the pointer when it went down. A mob stays the target while it runs about. */
  target: Target | undefined;
}

export function listenToPointer(canvas: HTMLElement, game: Game, ui: Ui, view: View, hands: Hands, actions: Actions) {
  let pointer: Point | undefined;
  let press: Press | undefined;
  /** A second finger, which pinches with the first. */
  let pincher: (Point & { id: number }) | undefined;

  const pointedAt = () =>
    pointer && targetAlong(game, view.figures.all.values(), view.orbit.rayThrough(pointer.x, pointer.y));
  function act(action: Press["action"], target: Target | undefined): void {
    if (action === "use") hands.use(target, actions.is("sneak"));
    else if (action === "strike") hands.strike(target);
  }
  function hold(held: Press): void {
    held.holding = true;
    act(held.action, held.target);
  }
  /** A blow or a charge goes on while the camera turns. Digging was a drag that was slow to start, and stops. */
  function drag(dragged: Press): void {
    dragged.dragging = true;
    const digs = dragged.holding && dragged.action === "strike" && !isMob(dragged.target);
    if (digs) hands.letGo();
    if (digs || !dragged.holding) dragged.action = undefined;
  }
  function release(): void {
    if (press?.action === "use" && press.holding) hands.letGo();
    if (press?.byFinger) pointer = undefined;
    press = pincher = undefined;
  }
  /** A finger has no right button, so what it taps decides. */
  function click({ action, byFinger, isSecond, target }: Press): void {
    const uses = action === "use" || (action && byFinger && hands.tapUses(target, actions.is("sneak")));
    if (!uses) act(action, target);
    else if (!isSecond) {
      act("use", target);
      hands.letGo();
    }
  }

  canvas.addEventListener("pointerdown", ({ button, pointerId: id, pointerType, clientX: x, clientY: y }) => {
    canvas.setPointerCapture(id);
    const byFinger = pointerType !== "mouse";
    if (pointerType === "touch") playsByTouch.value = true;
    if (press && press.id !== id) {
      pincher = { id, x, y };
      return drag(press);
    }
    pointer = { x, y };
    const action = button === 1 || ui.capturesInput ? undefined : button === 2 ? "use" : "strike";
    const [from, rest, isSecond] = [pointer, { x, y, since: performance.now() }, isSecondPress()];
    press = { id, byFinger, action, isSecond, from, rest, dragging: false, holding: false, target: pointedAt() };
    // A blow cannot wait to see whether the press becomes a drag. A finger hides what it lands on, so it does wait.
    if (action === "strike" && !byFinger && isMob(press.target)) hold(press);
  });
  canvas.addEventListener("pointermove", ({ pointerId: id, clientX: x, clientY: y }) => {
    const [before, at] = [pointer, { x, y }];
    if (pincher && pointer) {
      const span = apart(pointer, pincher);
      if (id === pincher.id) pincher = { id, x, y };
      else if (id === press?.id) pointer = at;
      return view.orbit.zoom(Math.max(1, span) / Math.max(1, apart(pointer, pincher)));
    }
    if (press && press.id !== id) return;
    pointer = at;
    if (!press || !before) return;
    if (apart(at, press.rest) > REST_PIXELS) press.rest = { x, y, since: performance.now() };
    if (!press.dragging && apart(at, press.from) > DRAG_PIXELS[press.byFinger ? "finger" : "mouse"]) drag(press);
    if (press.dragging) view.orbit.turn((before.x - x) * RADIANS_PER_PIXEL, (y - before.y) * RADIANS_PER_PIXEL);
  });
  canvas.addEventListener("pointerup", ({ pointerId: id }) => {
    if (id === pincher?.id) pincher = undefined;
    if (id !== press?.id) return;
    if (!press.holding) click(press);
    release();
  });
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", () => {
    if (!press) pointer = undefined;
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", ({ deltaY }) => view.orbit.zoom(1.12 ** Math.sign(deltaY)), { passive: true });

  return {
    release,
    /** Goes on with a press that is held, and returns what is pointed at. */
    read(now: number): Target | undefined {
      if (ui.capturesInput && press?.action) release();
      const target = press?.dragging || ui.capturesInput ? undefined : pointedAt();
      if (press?.action && !press.holding && now - press.rest.since > HOLD_MS) hold(press);
      else if (press?.holding && press.action === "strike") {
        if (!isMob(press.target)) hands.strike(target);
        else if (game.state.mobs.has(press.target.figure.key)) hands.strike(press.target);
      }
      canvas.style.cursor = press?.dragging ? "grabbing" : isMob(target) ? "crosshair" : "";
      return target;
    },
  };
}

function apart(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function isMob(target: Target | undefined): target is Extract<Target, { figure: unknown }> {
  return target !== undefined && "figure" in target && target.figure.subject.kind === "mob";
}
