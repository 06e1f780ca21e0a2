// Colyseus decodes each input into a schema and queues a clone of it, change tracking and all, which costs more than
// the step that it asks for. This replaces two of its private methods.
import type { Client, Room } from "@colyseus/core";
import { OPERATION } from "@colyseus/schema";
import { InputState } from "../../shared/protocol/state.ts";
import { type MoveInput, NO_INPUT } from "../../shared/rules/movement.ts";
import { indexesOf } from "./row.ts";

const FIELD = indexesOf(InputState);

interface Queue {
  /** The number of the last input that was taken from it. */
  readonly ackSeq: number;
  push(input: MoveInput, renderTime?: number, reckonTime?: number, seq?: number): void;
  /** False for a number that it has had already. */
  accept(seq: number): boolean;
  /** Ours. A frame has only what changed since the one before it. */
  latest?: MoveInput;
}

interface Sender {
  _input: MoveInput;
  _inputBuffer?: Queue;
}

interface Controller {
  decodeReliable(client: Sender, frame: Buffer, cursor: { offset: number }, modifiers: number): void;
  decodeUnreliable(client: Sender, frame: Buffer, modifiers: number): void;
  capture(client: Sender, renderTime?: number, reckonTime?: number, seq?: number): void;
}

/** Call after `defineInput`. Frames of any but the usual form are still left to Colyseus's decoder. */
export function queuePlainInputs(room: Room): void {
  const { _inputController: controller } = room as unknown as { _inputController: Controller };
  const reliable = controller.decodeReliable.bind(controller);
  const unreliable = controller.decodeUnreliable.bind(controller);
  const caughtUp = (client: Sender) => {
    Object.assign(client._input, client._inputBuffer?.latest);
    return client;
  };

  controller.decodeReliable = (client, frame, cursor, modifiers) => {
    const queue = client._inputBuffer;
    const input = modifiers === 0 && readInput(queue?.latest ?? NO_INPUT, frame, cursor.offset);
    if (!queue || !input) return reliable(caughtUp(client), frame, cursor, modifiers);
    queue.latest = input;
    queue.push(input);
  };
  controller.decodeUnreliable = (client, frame, modifiers) => unreliable(caughtUp(client), frame, modifiers);
  controller.capture = ({ _input, _inputBuffer: queue }, renderTime, reckonTime, seq) => {
    if (!queue || (seq !== undefined && !queue.accept(seq))) return;
    queue.latest = copyOf(_input);
    queue.push(queue.latest, renderTime, reckonTime, seq);
  };
}

export function inputsOf(client: Client | undefined): Pick<Queue, "ackSeq"> | undefined {
  return (client as Sender | undefined)?._inputBuffer;
}

/** Undefined unless the frame only sets fields, each in full. */
export function readInput(before: MoveInput, frame: Buffer, offset: number): MoveInput | undefined {
  const input = copyOf(before);
  for (let at = offset; at < frame.length; ) {
    const operation = frame[at++] as number;
    if (operation & OPERATION.DELETE) return undefined;
    const field = operation & ~OPERATION.ADD;
    const width = field === FIELD.moveX || field === FIELD.moveZ || field === FIELD.yaw ? 4 : 1;
    if (at + width > frame.length) return undefined;
    if (field === FIELD.moveX) input.moveX = frame.readFloatLE(at);
    else if (field === FIELD.moveZ) input.moveZ = frame.readFloatLE(at);
    else if (field === FIELD.yaw) input.yaw = frame.readFloatLE(at);
    else if (field === FIELD.jump) input.jump = frame[at] !== 0;
    else if (field === FIELD.sprint) input.sprint = frame[at] !== 0;
    else if (field === FIELD.glide) input.glide = frame[at] !== 0;
    else if (field === FIELD.sneak) input.sneak = frame[at] !== 0;
    else return undefined;
    at += width;
  }
  return input;
}

function copyOf({ moveX, moveZ, yaw, jump, sprint, glide, sneak }: MoveInput): MoveInput {
  return { moveX, moveZ, yaw, jump, sprint, glide, sneak };
}
