// The joystick and the buttons that stand in for a keyboard.
import { signal } from "@preact/signals";
import { render, type TargetedPointerEvent } from "preact";
import type { Game } from "../../index.ts";
import { t } from "../messages.ts";
import { isSecondPress } from "../ui/gestures.ts";
import type { Actions } from "./actions.ts";
import { playsByTouch } from "./touch-mode.ts";

/** In radii of the joystick: a lean starts to walk, walks at full speed, and past the rim sprints. */
const LEAN = { start: 0.15, full: 0.6, sprint: 1 };

/** Line icons on a grid of 24. */
const BUTTONS = {
  jump: "M12 19V5M5 12l7-7 7 7",
  sneak: "M12 5v14M5 12l7 7 7-7",
  strike: "M20 4h-4L7 14l3 3L20 8zM5 12l7 7M8 16l-4 4",
  use: "M9 14V5a1.5 1.5 0 0 1 3 0v6l6 1.5V17l-2 4h-6l-5-6 1.5-1.5z",
  drop: "M12 3v10M8 9l4 4 4-4M5 15v5h14v-5",
  dismount: "M4 19V9a5 5 0 0 1 10 0v4M10 10l4 4 4-4M11 19h9",
};

type Touch = TargetedPointerEvent<HTMLElement>;

export function showTouchPad(root: HTMLElement, game: Game, actions: Actions): void {
  const knob = signal({ x: 0, y: 0, sprints: false });
  const riding = signal(false);
  for (const event of ["pet", "petGone", "connected"] as const)
    game.on(event, () => {
      riding.value = [...game.me.pets.values()].some(({ kind, summoned }) => kind === "mount" && summoned);
    });

  function lean({ currentTarget, pointerId, clientX, clientY }: Touch): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const [x, y] = [(2 * (clientX - left)) / width - 1, (2 * (clientY - top)) / width - 1];
    const length = Math.hypot(x, y);
    const scale = length < LEAN.start ? 0 : 1 / Math.max(length, LEAN.full);
    const sprints = length > LEAN.sprint;
    actions.stick = { forward: -y * scale, left: -x * scale };
    if (sprints) actions.press(pointerId, "sprint");
    else actions.release(pointerId);
    knob.value = { x: x / Math.max(1, length), y: y / Math.max(1, length), sprints };
  }
  function straighten({ pointerId }: Touch): void {
    actions.release(pointerId);
    actions.stick = { forward: 0, left: 0 };
    knob.value = { x: 0, y: 0, sprints: false };
  }

  function Joystick() {
    const { x, y, sprints } = knob.value;
    return (
      <div
        class="joystick"
        role="application"
        aria-label={t("scene.control.move")}
        data-sprints={sprints}
        style={{ "--x": x, "--y": y }}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          lean(event);
        }}
        onPointerMove={lean}
        onLostPointerCapture={straighten}
      />
    );
  }

  function Button({ action }: { action: keyof typeof BUTTONS }) {
    const press = ({ currentTarget, pointerId }: Touch) => {
      currentTarget.setPointerCapture(pointerId);
      // A second use would send home the pet that the first one summoned.
      if (action !== "use" || !isSecondPress()) actions.press(pointerId, action);
    };
    return (
      <button
        type="button"
        class={action}
        tabIndex={-1}
        onPointerDown={press}
        onLostPointerCapture={({ pointerId }) => actions.release(pointerId)}
      >
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={BUTTONS[action]} />
        </svg>
        <span>{t(`scene.button.${action}`)}</span>
      </button>
    );
  }

  function TouchPad() {
    if (!playsByTouch.value) return null;
    return (
      <>
        <Joystick />
        <div class="buttons">
          {(["strike", "use", "jump", "sneak", "drop"] as const).map((action) => (
            <Button key={action} action={action} />
          ))}
          {riding.value && <Button action="dismount" />}
        </div>
      </>
    );
  }
  root.addEventListener("contextmenu", (event) => event.preventDefault());
  render(<TouchPad />, root);
}
