// Colyseus decodes each input into a schema and queues a clone of it, change tracking and all, which costs more than
// the step that it asks for. This replaces two of its private methods.
import { type Client, Protocol, type Room } from "@colyseus/core";
import { decode, OPERATION } from "@colyseus/schema";
import { InputState } from "../../shared/protocol/state.ts";
import { type MoveInput, NO_INPUT } from "../../shared/rules/movement.ts";
import { indexesOf } from "./row.ts";

const FIELD = indexesOf(InputState);
const FIELDS = new Set<number>(Object.values(FIELD));
/** An unreliable frame repeats the latest inputs: three, unless the client chose otherwise. */
const MAX_REPEATED_INPUTS = 64;
const MALFORMED = "An input frame is malformed.";

export interface ClientInputs {
  /** The number of the last input that was taken from it. */
  readonly ackSeq: number;
  readonly size: number;
  next(): MoveInput | undefined;
  /** Ours. The connection has sent two inputs in a frame. */
  hadPair?: boolean;
}

interface Queue extends ClientInputs {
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

/**
 * Call after `defineInput`, in a room that asks for no time stamps. Sound frames of any but the usual form are still left
 * to Colyseus's decoder. A malformed one throws, since that decoder would print a warning for every input in it.
 */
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
    const inputs = modifiers === 0 && readInputs(queue?.latest ?? NO_INPUT, frame, cursor.offset);
    if (!inputs && (modifiers !== 0 || !isInput(frame, cursor.offset, frame.length))) throw new Error(MALFORMED);
    if (!queue || !inputs) return reliable(caughtUp(client), frame, cursor, modifiers);
    const [first, second] = inputs;
    queue.latest = second ?? first;
    queue.push(first);
    if (!second) return;
    queue.push(second);
    queue.hadPair = true;
  };
  controller.decodeUnreliable = (client, frame, modifiers) => {
    if (modifiers !== 0 || !isRunOfInputs(frame)) throw new Error(MALFORMED);
    unreliable(caughtUp(client), frame, modifiers);
  };
  controller.capture = ({ _input, _inputBuffer: queue }, renderTime, reckonTime, seq) => {
    if (!queue || (seq !== undefined && !queue.accept(seq))) return;
    queue.latest = copyOf(_input);
    queue.push(queue.latest, renderTime, reckonTime, seq);
  };
}

/**
 * A connection has one queue for its whole life. Keep it rather than asking on every tick: Colyseus deletes a field of
 * each client that joins, after which reading any other is a slow look-up.
 */
export function inputsOf(client: Client | undefined): ClientInputs | undefined {
  return (client as Sender | undefined)?._inputBuffer;
}

/**
 * The one or two inputs of a frame, from after its code. A second begins with the code again, which is no field's
 * operation. Undefined unless the frame only sets fields, each in full.
 */
export function readInputs(before: MoveInput, frame: Buffer, offset: number): [MoveInput, MoveInput?] | undefined {
  let first: MoveInput | undefined;
  let input = copyOf(before);
  for (let at = offset; at < frame.length; ) {
    const operation = frame[at++] as number;
    if (operation === Protocol.ROOM_INPUT_RELIABLE && !first) {
      first = input;
      input = copyOf(first);
      continue;
    }
    if (operation & OPERATION.DELETE) return undefined;
    const field = operation & ~OPERATION.ADD;
    const width = widthOf(field);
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
  return first ? [first, input] : [input];
}

/** Whether these bytes only set or unset an input's fields, each in full. */
function isInput(frame: Buffer, start: number, end: number): boolean {
  let at = start;
  while (at < end) {
    const byte = frame[at++] as number;
    const field = byte & ~OPERATION.DELETE_AND_ADD;
    if (!FIELDS.has(field)) return false;
    if (byte - field !== OPERATION.DELETE) at += widthOf(field);
  }
  return at === end;
}

/** After its code, an unreliable frame has the number of its first input, and then each input after its length. */
function isRunOfInputs(frame: Buffer): boolean {
  const cursor = { offset: 1 };
  decode.number(frame, cursor);
  for (let count = 0; cursor.offset < frame.length; count++) {
    const length = decode.number(frame, cursor);
    const end = cursor.offset + length;
    if (count === MAX_REPEATED_INPUTS || end > frame.length || !isInput(frame, cursor.offset, end)) return false;
    cursor.offset = end;
  }
  return true;
}

function widthOf(field: number): number {
  return field === FIELD.moveX || field === FIELD.moveZ || field === FIELD.yaw ? 4 : 1;
}

function copyOf({ moveX, moveZ, yaw, jump, sprint, glide, sneak }: MoveInput): MoveInput {
  return { moveX, moveZ, yaw, jump, sprint, glide, sneak };
}
