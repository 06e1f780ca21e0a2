// Where things are between patches, for as long as one connection lasts: the player ahead of the server, by
// prediction, and everything else a little behind it, by interpolation.
import { type InputHandle, Predict, type Reconciler } from "@colyseus/sdk";
import type { GameEvent } from "../shared/protocol/events.ts";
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
import { TICK_MS } from "../shared/rules/time.ts";
import { type Controls, isAtRest } from "./controls.ts";
import { pairInputs } from "./input-pairs.ts";
import { type Entity, Interpolation, type Pose, TELEPORT_BLOCKS } from "./interpolation.ts";
import type { Knowledge } from "./knowledge.ts";
import type { WorldRoom } from "./seat.ts";

export type { Entity, Pose };

export interface MotionOptions {
  interpolationMs: number;
  pairInputs: boolean;
}

const CORRECTION_MS = 80;
const PREDICTED_FIELDS = [...MOVER_FIELDS, ...FLIGHT_FIELDS];
/** Two seconds. Past this the server is not listening, and running further ahead only makes a larger correction. */
export const MAX_UNANSWERED_STEPS = 40;

export class Motion {
  readonly self: PlayerState;
  gait: Gait = "idle";
  readonly #room: WorldRoom;
  readonly #mayPair: boolean;
  readonly #interpolation: Interpolation | undefined;
  readonly #known: Knowledge;
  readonly #controls: Controls;
  readonly #input: InputHandle<InputState>;
  readonly #predict: Predict<WorldState>;
  readonly #reconciler: Reconciler<Mover, MoveInput>;
  #lastSent: MoveInput = NO_INPUT;
  /** Set once inputs go in pairs. */
  #sendHeldInput: (() => void) | undefined;

  constructor(room: WorldRoom, known: Knowledge, controls: Controls, options: MotionOptions) {
    const self = room.state.players.get(room.sessionId);
    if (!self) throw new Error("The server welcomed a player who is not in its state.");
    this.self = self;
    // While a field of its own is undefined, the reconciler replays after every answer, even one that agrees.
    if (self.climbSpeed === undefined)
      Object.assign(self, { flying: false, flightSteps: 0, climbSpeed: 0, ceiling: 0 });
    this.#known = known;
    this.#controls = controls;
    this.#room = room;
    this.#mayPair = options.pairInputs;
    // The server patches from its tick, so it advertises no rate. The clock needs one to measure jitter.
    room.clock.setPatchInterval?.(TICK_MS);
    this.#input = room.input<InputState>({ type: InputState });
    this.#predict = Predict.get(room);
    // Predict has the decoder list every change. Nothing reads that list now; `Callbacks.get` would turn it on again.
    room.serializer.decoder.triggerChanges = undefined;
    if (options.interpolationMs > 0) {
      const interpolation = new Interpolation(room.clock, options.interpolationMs);
      const record = () => interpolation.record(room.state, room.sessionId);
      record();
      room.onStateChange(record);
      this.#interpolation = interpolation;
    }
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

  hear(event: GameEvent): void {
    if (event.type === "thinning" && this.#interpolation) this.#interpolation.thinning = event;
    if (event.type === "inputLimit" && event.perFrame >= 2 && this.#mayPair) {
      this.#sendHeldInput ??= pairInputs(this.#room.connection);
    }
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
    if (entity !== this.self) {
      return this.#interpolation?.pose(entity) ?? { x: entity.x, y: entity.y, z: entity.z, yaw: entity.yaw ?? 0 };
    }
    const predict = this.#predict;
    const [x, y, z] = [predict.value(entity, "x"), predict.value(entity, "y"), predict.value(entity, "z")];
    return { x, y, z, yaw: this.#controls.yaw };
  }

  dispose(): void {
    this.#predict.dispose();
  }

  /** The first step at rest is still sent, so that others see the player stop at once. */
  #step(): void {
    const input = this.#controls.nextInput();
    const unchanged = isAtRest(input) && this.gait === "idle" && input.yaw === this.#lastSent.yaw;
    if (unchanged && isGrounded(this.#known.terrain, this.predicted)) {
      this.#sendHeldInput?.();
      return;
    }
    Object.assign(this.#input.data, input);
    if (this.#input.send() > 0) this.#lastSent = input;
  }
}
