import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { WorldMap } from "../../../../shared/protocol/operation-results.ts";
import { clamp } from "../../../../shared/rules/space.ts";
import { catalog, operate } from "../api.ts";
import { formatNumber, plural, words } from "../format.ts";
import { Action } from "../parts/controls.tsx";
import { Swatch } from "../parts/portrait.tsx";
import { linkTo } from "../route.ts";
import { COLORS, MARKS } from "./charts.ts";
import { Ground } from "./ground.ts";
import { fitting, isWithin, paintMap, SCALES, type Spot, type View } from "./map-painter.ts";
import { poll } from "./poll.ts";

const REACH_PIXELS = 10;
const ZOOM_STEP = 1.5;

export function MapCard({ world }: { world: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const ground = useRef<Ground | undefined>(undefined);
  const drag = useRef({ x: 0, y: 0, pixels: 0 });
  const map = useSignal<WorldMap | undefined>(undefined);
  const isStale = useSignal(false);
  const size = useSignal({ width: 0, height: 0 });
  const view = useSignal<View>({ x: 0, z: 0, scale: SCALES.most });
  /** Until the operator moves the map, it keeps every player in view. */
  const follows = useSignal(true);
  const pointer = useSignal<Spot | undefined>(undefined);

  const follow = (isForced: boolean) => {
    if (!map.value || !follows.value || size.value.width === 0) return;
    const fit = fitting(map.value, size.value);
    const hasAll = map.value.players.every((player) => isWithin(player, view.value, size.value));
    if (isForced || !hasAll || Math.abs(Math.log(fit.scale / view.value.scale)) > Math.log(ZOOM_STEP)) view.value = fit;
  };
  useEffect(
    () =>
      poll(
        () => operate("worldMap", { world }),
        (result) => {
          isStale.value = !result.ok;
          if (result.ok) map.value = result.data;
          follow(false);
        },
      ),
    [world],
  );
  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const sizes = new ResizeObserver(() => {
      size.value = { width: element.clientWidth, height: element.clientHeight };
      follow(true);
    });
    sizes.observe(element);
    return () => sizes.disconnect();
  }, []);
  useSignalEffect(() => {
    const [shown, at, within] = [map.value, view.value, size.value];
    if (!shown || !catalog.value) return;
    const isSame = JSON.stringify(ground.current?.terrain) === JSON.stringify(shown.terrain);
    const land = (isSame && ground.current) || new Ground(shown.terrain);
    ground.current = land;
    let frame = requestAnimationFrame(function paint() {
      if (canvas.current && !paintMap(canvas.current, within, shown, land, at)) frame = requestAnimationFrame(paint);
    });
    return () => cancelAnimationFrame(frame);
  });

  const move = (to: View) => {
    follows.value = false;
    view.value = to;
  };
  const spotAt = ({ offsetX, offsetY }: MouseEvent): Spot => ({
    x: view.value.x + (offsetX - size.value.width / 2) / view.value.scale,
    z: view.value.z + (offsetY - size.value.height / 2) / view.value.scale,
  });
  const zoom = (factor: number, about: Spot = view.value) => {
    const old = view.value;
    const scale = clamp(old.scale * factor, SCALES.least, SCALES.most);
    const toward = (axis: keyof Spot) => about[axis] + ((old[axis] - about[axis]) * old.scale) / scale;
    move({ x: toward("x"), z: toward("z"), scale });
  };
  const onPointerMove = (event: PointerEvent) => {
    const [dx, dy] = [event.clientX - drag.current.x, event.clientY - drag.current.y];
    if (canvas.current?.hasPointerCapture(event.pointerId)) {
      const { x, z, scale } = view.value;
      drag.current = { x: event.clientX, y: event.clientY, pixels: drag.current.pixels + Math.hypot(dx, dy) };
      move({ x: x - dx / scale, z: z - dy / scale, scale });
    }
    pointer.value = spotAt(event);
  };
  const playerAt = (spot: Spot) => nearest(map.value?.players ?? [], spot, REACH_PIXELS / view.value.scale);
  const pointed = pointer.value && playerAt(pointer.value);

  return (
    <figure class="card map" aria-label="Map">
      <figcaption class="row">
        <b>Map</b>
        <span class="grow help">
          {pointer.value && `x ${formatNumber(pointer.value.x)}, z ${formatNumber(pointer.value.z)}`}
          {pointed && <bdi>{` · ${pointed.name}${pointed.afk ? " (AFK)" : ""}`}</bdi>}
        </span>
        <Action class="small" label="Zoom out" run={() => zoom(1 / ZOOM_STEP)}>
          −
        </Action>
        <Action class="small" label="Zoom in" run={() => zoom(ZOOM_STEP)}>
          +
        </Action>
        <Action
          class="small"
          disabled={follows.value}
          run={() => {
            follows.value = true;
            follow(true);
          }}
        >
          Show everyone
        </Action>
      </figcaption>
      <div class="view">
        <canvas
          ref={canvas}
          role="img"
          aria-label={`${plural(map.value?.players.length ?? 0, "player")}, seen from above`}
          class={pointed ? "pointing" : ""}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            drag.current = { x: event.clientX, y: event.clientY, pixels: 0 };
          }}
          onPointerMove={onPointerMove}
          onPointerLeave={() => (pointer.value = undefined)}
          onClick={(event) => {
            const player = drag.current.pixels < 4 && playerAt(spotAt(event));
            if (player) location.assign(linkTo("players", player.name));
          }}
          onWheel={(event) => {
            event.preventDefault();
            zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, spotAt(event));
          }}
        />
      </div>
      <ul class="legend">
        {MARKS.map((mark) => (
          <li key={mark}>
            <Swatch color={COLORS[mark]} /> {words(mark)}{" "}
            <b>{map.value ? formatNumber(map.value[mark].length) : "–"}</b>
          </li>
        ))}
        {isStale.value && <li class="fault">Not up to date</li>}
      </ul>
    </figure>
  );
}

function nearest<T extends Spot>(spots: T[], to: Spot, reach: number): T | undefined {
  const distance = ({ x, z }: Spot) => Math.hypot(x - to.x, z - to.z);
  return spots.filter((spot) => distance(spot) <= reach).sort((a, b) => distance(a) - distance(b))[0];
}
