// Draws each entity far enough in the past that its next update has already come. That depends on how often it is
// updated, which differs between near and far and with thinning. Colyseus's `Predict` has one delay and one rate for all.
import type { RoomClock } from "@colyseus/sdk";
import { CROWD_RULES, NEAR_BLOCKS } from "../shared/protocol/connection.ts";
import type { WorldState } from "../shared/protocol/state.ts";
import { THINNING_STEPS, type Thinning } from "../shared/protocol/thinning.ts";
import type { Position } from "../shared/rules/space.ts";
import { TICK_MS } from "../shared/rules/time.ts";

export interface Pose extends Position {
  yaw: number;
}

/** Any entry of the state's maps. A drop has no yaw. */
export type Entity = Position & { yaw?: number };

/** A change larger than this is a teleport, and is not smoothed. Nothing travels half as far in a tick. */
export const TELEPORT_BLOCKS = 8;
/** Over several ticks a fast mount does, so each further tick allows this much more. */
const BLOCKS_PER_TICK = 1;
/** To reach a new delay, an entity's time runs at least and at most this fast. */
const PACE = { slowest: 0.5, fastest: 1.25 };
/** An entity's time that is further out than this is set at once. */
const MAX_DRIFT_MS = 1000;
const CROWD_MS = CROWD_RULES.farEveryTicks * TICK_MS;
const MAPS = ["players", "pets", "mounts", "mobs", "drops"] as const;

type Clock = Pick<RoomClock, "now" | "serverNow" | "smoothedRtt" | "lastServerTime">;
/** `at` is on the server's clock. */
type Sample = Pose & { at: number };

interface Track {
  /** Oldest first, and never empty. */
  samples: Sample[];
  /** The time between its last two changes. */
  lastGapMs: number;
  /** The time that is expected between two of its updates. */
  intervalMs: number;
  /** The moment that was last drawn, and when that was on the client's clock. */
  drawn: { at: number; when: number } | undefined;
}

export class Interpolation {
  thinning = THINNING_STEPS[0] as Thinning;
  readonly #clock: Clock;
  readonly #delayMs: number;
  readonly #tracks = new WeakMap<Entity, Track>();

  /** `delayMs` is for what is updated on every tick. */
  constructor(clock: Clock, delayMs: number) {
    this.#clock = clock;
    this.#delayMs = delayMs;
  }

  /** Call after each patch. */
  record(state: WorldState, ownKey: string): void {
    const self = state.players.get(ownKey);
    if (!self) return;
    const at = this.#clock.lastServerTime();
    for (const map of MAPS) {
      for (const entity of state[map].values()) {
        const isOwn = "owner" in entity && entity.owner === ownKey;
        const isNear = isOwn || Math.hypot(entity.x - self.x, entity.z - self.z) <= NEAR_BLOCKS;
        this.#follow(entity, at, isNear);
      }
    }
  }

  /** Undefined for what no patch has had. */
  pose(entity: Entity): Pose | undefined {
    const track = this.#tracks.get(entity);
    if (!track) return undefined;
    const clock = this.#clock;
    const when = clock.now();
    let at = clock.serverNow() - clock.smoothedRtt() / 2 - this.#delayOf(track);
    if (track.drawn) {
      const passed = when - track.drawn.when;
      const [earliest, latest] = [track.drawn.at + passed * PACE.slowest, track.drawn.at + passed * PACE.fastest];
      const paced = Math.min(Math.max(at, earliest), latest);
      if (Math.abs(paced - at) <= MAX_DRIFT_MS) at = paced;
    }
    track.drawn = { at, when };
    return poseAt(track.samples, at);
  }

  #delayOf({ intervalMs }: Track): number {
    return this.#delayMs + intervalMs - TICK_MS;
  }

  #follow(entity: Entity, at: number, isNear: boolean): void {
    const [nearMs, farMs] = [this.thinning.patchEveryTicks * TICK_MS, this.thinning.farEveryTicks * TICK_MS];
    const { x, y, z, yaw = 0 } = entity;
    const track = this.#tracks.get(entity);
    if (!track) {
      this.#tracks.set(entity, {
        samples: [{ x, y, z, yaw, at }],
        lastGapMs: 0,
        intervalMs: isNear ? nearMs : farMs,
        drawn: undefined,
      });
      return;
    }
    const { samples } = track;
    const last = samples.at(-1) as Sample;
    const hasChanged = x !== last.x || y !== last.y || z !== last.z || yaw !== last.yaw;
    if (hasChanged) track.lastGapMs = at - last.at;
    // In a crowd the server counts less as near, and updates the rest less often. That shows only in how updates come.
    let intervalMs = isNear && !isAbout(track.lastGapMs, farMs) ? nearMs : farMs;
    if (isAbout(track.lastGapMs, CROWD_MS)) intervalMs = Math.max(farMs, CROWD_MS);
    // What has just come near, or has just stopped being thinned, was still updated at the slower rate.
    const spanMs = Math.max(intervalMs, track.intervalMs);
    track.intervalMs = intervalMs;
    if (!hasChanged) return;

    const reach = TELEPORT_BLOCKS + (spanMs / TICK_MS - 1) * BLOCKS_PER_TICK;
    if (Math.max(Math.abs(x - last.x), Math.abs(y - last.y), Math.abs(z - last.z)) > reach) samples.length = 0;
    else {
      // After a pause it has moved only since the update before this one. What was drawn standing stays so.
      const stoodUntil = Math.max(at - last.at > spanMs * 1.5 ? at - spanMs : last.at, track.drawn?.at ?? last.at);
      if (stoodUntil > last.at && stoodUntil < at) samples.push({ ...last, at: stoodUntil });
    }
    samples.push({ x, y, z, yaw, at });
    const oldest = at - this.#delayOf(track) - MAX_DRIFT_MS;
    while ((samples[1]?.at ?? at) < oldest) samples.shift();
  }
}

function isAbout(gapMs: number, intervalMs: number): boolean {
  return Math.abs(gapMs - intervalMs) <= intervalMs * 0.3;
}

function poseAt(samples: Sample[], at: number): Pose {
  let index = samples.length - 1;
  while (index > 0 && (samples[index] as Sample).at > at) index--;
  const from = samples[index] as Sample;
  const to = samples[index + 1] ?? from;
  const share = to.at > from.at ? Math.max(0, (at - from.at) / (to.at - from.at)) : 0;
  const turn = Math.atan2(Math.sin(to.yaw - from.yaw), Math.cos(to.yaw - from.yaw));
  return {
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
    z: from.z + (to.z - from.z) * share,
    yaw: from.yaw + turn * share,
  };
}
