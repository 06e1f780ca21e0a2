// Where things are between patches, for as long as one connection lasts: the player ahead of the server, by
// prediction, and everything else a little behind it, by interpolation.
import { type InputHandle, Predict, type Reconciler } from "@colyseus/sdk";
import { InputState, type PlayerState, type WorldState } from "../shared/protocol/state.ts";
import {
  FLIGHT_FIELDS,
  type Gait,
  isGrounded,
  MOVER_FIELDS,
  type MoveInput,
  type Mover,
  NO_INPUT,
  stepMover,
} from "../shared/rules/movement.ts";
import type { Position } from "../shared/rules/space.ts";
import { TICK_MS } from "../shared/rules/time.ts";
import { type Controls, isAtRest } from "./controls.ts";
import type { Knowledge } from "./knowledge.ts";
import type { WorldRoom } from "./seat.ts";

export interface Pose extends Position {
  yaw: number;
}

/** Any entry of the state's maps. A drop has no yaw. */
export type Entity = Position & { yaw?: number };

/** A change larger than this is a teleport, and is not smoothed. Nothing travels half as far in a tick. */
const TELEPORT_BLOCKS = 8;
const CORRECTION_MS = 80;
const PREDICTED_FIELDS = [...MOVER_FIELDS, ...FLIGHT_FIELDS];
/** Two seconds. Past this the server is not listening, and running further ahead only makes a larger correction. */
export const MAX_UNANSWERED_STEPS = 40;

export class Motion {
  readonly self: PlayerState;
  gait: Gait = "idle";
  readonly #known: Knowledge;
  readonly #controls: Controls;
  readonly #input: InputHandle<InputState>;
  readonly #predict: Predict<WorldState>;
  readonly #reconciler: Reconciler<Mover, MoveInput>;
  #lastSent: MoveInput = NO_INPUT;

  constructor(room: WorldRoom, known: Knowledge, controls: Controls, interpolationMs: number) {
    const self = room.state.players.get(room.sessionId);
    if (!self) throw new Error("The server welcomed a player who is not in its state.");
    this.self = self;
    // While a field of its own is undefined, the reconciler replays after every answer, even one that agrees.
    if (self.climbSpeed === undefined)
      Object.assign(self, { flying: false, flightSteps: 0, climbSpeed: 0, ceiling: 0 });
    this.#known = known;
    this.#controls = controls;
    // The server patches from its tick, so it advertises no rate. Without one, a pause looks like slow movement.
    room.clock.setPatchInterval?.(TICK_MS);
    this.#input = room.input<InputState>({ type: InputState });
    this.#predict = Predict.get(room, { mode: "lerp", delay: interpolationMs });
    if (interpolationMs > 0) interpolateAll(this.#predict);
    // Predict has the decoder list every change. Nothing reads that list now; `Callbacks.get` would turn it on again.
    else room.serializer.decoder.triggerChanges = undefined;
    this.#reconciler = this.#predict.reconciler<Mover, InputState>(self, {
      input: this.#input,
      fields: PREDICTED_FIELDS,
      stepMs: TICK_MS,
      smoothMs: CORRECTION_MS,
      snap: TELEPORT_BLOCKS,
      step: (context, mover, input) => {
        const gait = stepMover(known.terrain, mover, input);
        if (!context.isReplay) this.gait = gait;
      },
    });
  }

  get predicted(): Readonly<Mover> {
    return this.#reconciler.state;
  }

  /** Inputs sent that the server has not run yet. */
  get unansweredSteps(): number {
    return this.#input.pendingCount;
  }

  update(now: number): void {
    const steps = this.#predict.tick(now);
    // The reconciler looks at the server only when an input is answered, and one who stands still sends none.
    const { predicted, self } = this;
    if (this.unansweredSteps === 0 && PREDICTED_FIELDS.some((field) => predicted[field] !== self[field])) {
      this.#reconciler.reset();
    }
    for (let step = 0; step < steps && this.unansweredSteps < MAX_UNANSWERED_STEPS; step++) this.#step();
  }

  pose(entity: Entity): Pose {
    const predict = this.#predict;
    const [x, y, z] = [predict.value(entity, "x"), predict.value(entity, "y"), predict.value(entity, "z")];
    if (entity === this.self) return { x, y, z, yaw: this.#controls.yaw };
    return { x, y, z, yaw: entity.yaw === undefined ? 0 : predict.value(entity as Pose, "yaw") };
  }

  dispose(): void {
    this.#predict.dispose();
  }

  /** The first step at rest is still sent, so that others see the player stop at once. */
  #step(): void {
    const input = this.#controls.nextInput();
    const unchanged = isAtRest(input) && this.gait === "idle" && input.yaw === this.#lastSent.yaw;
    if (unchanged && isGrounded(this.#known.terrain, this.predicted)) return;
    Object.assign(this.#input.data, input);
    if (this.#input.send() > 0) this.#lastSent = input;
  }
}

function interpolateAll(predict: Predict<WorldState>): void {
  const position = { mode: "lerp", fields: ["x", "y", "z"], snap: TELEPORT_BLOCKS } as const;
  predict.attachAll("drops", position);
  for (const map of ["players", "pets", "mounts", "mobs"] as const) {
    predict.attachAll(map, position);
    predict.attachAll(map, { mode: "lerp", fields: ["yaw"], angle: true });
  }
}
