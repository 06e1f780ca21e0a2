// One gesture does one thing. What is left of a gesture after its first effect is stopped here, on its way down from
// `window`, so that no control needs a guard of its own and none can forget one.

/** How soon and how near a second press belongs to the first, where the browser does not count clicks for us. */
const DOUBLE_MS = { mouse: 500, touch: 350 };
const DOUBLE_PIXELS = { mouse: 6, touch: 24 };
/** Holding one of these only moves the focus or the view. */
const MOVING_KEY = /^(Arrow|Page)|^(Tab|Home|End|[-+=])$/;
/** What every browser reports for a key that an input method has taken. Safari reports nothing else for the last one. */
const IME_KEY_CODE = 229;

export function isTextField(target: unknown): target is HTMLInputElement {
  return target instanceof Element && target.matches("input:not([type=range], [type=checkbox], [type=radio])");
}

let latestFollows = false;

/** Whether the latest press is the second of a double-click. For the world, where some things may be done twice. */
export function isSecondPress(): boolean {
  return latestFollows;
}

/** `roots` hold the page's controls. The rest is the world. */
export function guardGestures(...roots: HTMLElement[]): void {
  const isInside = (target: EventTarget | null) =>
    target instanceof Node && roots.some((root) => root.contains(target));
  guardPresses(isInside);
  guardKeys(isInside);
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function guardPresses(isInside: (target: EventTarget | null) => boolean): void {
  let press = { x: 0, y: 0, endedAt: -Infinity, button: 0, inside: false, byTouch: false, isSecond: false };
  const capture = <K extends keyof WindowEventMap>(type: K, listener: (event: WindowEventMap[K]) => void) =>
    addEventListener(type, listener, { capture: true });

  capture("pointerdown", (event) => {
    const { clientX: x, clientY: y, button, timeStamp } = event;
    const byTouch = event.pointerType !== "mouse";
    const kind = byTouch ? "touch" : "mouse";
    const follows =
      button === press.button &&
      byTouch === press.byTouch &&
      timeStamp - press.endedAt < DOUBLE_MS[kind] &&
      Math.hypot(x - press.x, y - press.y) <= DOUBLE_PIXELS[kind];
    latestFollows = follows;
    const inside = isInside(event.target);
    // The first press closed the window, and this one would land in the world behind it.
    const fallsThrough = follows && press.inside && !inside;
    if (fallsThrough) swallow(event);
    const isSecond = fallsThrough || (byTouch && follows && inside);
    press = { x, y, endedAt: -Infinity, button, inside: inside || fallsThrough, byTouch, isSecond };
  });
  capture("pointerup", ({ timeStamp }) => {
    press.endedAt = timeStamp;
  });
  // A mouse's clicks are counted by the system, at the speed that its user has chosen.
  capture("mousedown", (event) => {
    if (!isInside(event.target)) return;
    press.isSecond ||= !press.byTouch && event.detail > 1;
    // The focus stays where the first press put it. In a field, a double-click selects a word.
    if ((press.isSecond || !press.inside) && !isTextField(event.target)) event.preventDefault();
  });
  capture("click", (event) => {
    const { target, detail } = event;
    const byKeyboard = detail === 0;
    if (byKeyboard || !isInside(target) || (target as Element).closest("[data-repeats]")) return;
    // A finger that went down in the world can come up on a window that it has just opened.
    if (press.isSecond || !press.inside) swallow(event);
  });
  capture("contextmenu", (event) => {
    if (!isInside(event.target) || isTextField(event.target)) return;
    event.preventDefault();
    // A long touch reads a tooltip, and must not also use the item.
    const byMouse = event.button === 2;
    if (press.byTouch || (byMouse && (press.isSecond || !press.inside))) swallow(event);
  });
}

function guardKeys(isInside: (target: EventTarget | null) => boolean): void {
  let pressedOn: EventTarget | null = null;
  function onKeyDown(event: KeyboardEvent): void {
    const { target, key, repeat } = event;
    if (!repeat) pressedOn = target;
    if (!isInside(target)) return;
    // Enter and Escape choose or discard a candidate there; they neither send nor close.
    if (event.isComposing || event.keyCode === IME_KEY_CODE) event.stopImmediatePropagation();
    else if (repeat) {
      const isTyping = isTextField(target) && target === pressedOn && key !== "Enter";
      if (!isTyping && !MOVING_KEY.test(key)) swallow(event);
    }
  }
  addEventListener("keydown", onKeyDown, { capture: true });
}
