// Keys and the pointer, as the dungeon's own messages.
import type { Point } from "../map.ts";
import type { Play } from "./play.ts";

export function listenToControls(canvas: HTMLCanvasElement, { room }: Play): void {
  const held = new Set<string>();
  /** In the map's pixels, while it is pressed. */
  let pointer: Point | undefined;
  let sent = "";

  function steer(): void {
    const hero = room.state.heroes.get(room.sessionId);
    const down = (...codes: string[]) => Number(codes.some((code) => held.has(code)));
    const toward = (pixels: number) => (Math.abs(pixels) > 12 ? Math.sign(pixels) : 0);
    const heading =
      pointer && hero
        ? { x: toward(pointer.x - hero.x), y: toward(pointer.y - hero.y) }
        : {
            x: down("KeyD", "ArrowRight") - down("KeyA", "ArrowLeft"),
            y: down("KeyS", "ArrowDown") - down("KeyW", "ArrowUp"),
          };
    if (JSON.stringify(heading) !== sent) room.send("move", heading);
    sent = JSON.stringify(heading);
  }

  function point({ buttons, offsetX, offsetY }: PointerEvent): void {
    const scale = canvas.width / devicePixelRatio / canvas.clientWidth;
    pointer = buttons ? { x: offsetX * scale, y: offsetY * scale } : undefined;
  }

  addEventListener("keydown", (event) => {
    if (event.code.startsWith("Arrow") || event.code === "Space") event.preventDefault();
    if (event.code === "Space" && !event.repeat) room.send("swing");
    held.add(event.code);
    steer();
  });
  addEventListener("keyup", (event) => {
    // Space would otherwise also press the button that was last clicked.
    if (event.code === "Space") event.preventDefault();
    held.delete(event.code);
    steer();
  });
  addEventListener("blur", () => held.clear());
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    room.send("swing");
  });
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, point);
  }
  setInterval(steer, 50);
}
