import { Protocol } from "@colyseus/core";
import { InputDecoder, InputEncoder } from "@colyseus/schema/input";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { queuePlainInputs, readInputs } from "../../server/colyseus-internals/plain-inputs.ts";
import { InputState } from "../../shared/protocol/state.ts";
import { NO_INPUT } from "../../shared/rules/movement.ts";

const fields = Object.entries(NO_INPUT).map(([name, zero]) => [name, zero === 0 ? fc.float() : fc.boolean()]);
const changes = fc.array(fc.record(Object.fromEntries(fields), { requiredKeys: [] }));

test("inputs are read as Colyseus's own decoder reads them", () => {
  const property = fc.property(changes, (sequence) => {
    const sent = new InputState();
    const [encoder, decoder] = [new InputEncoder(sent), new InputDecoder(Object.assign(new InputState(), NO_INPUT))];
    let ours = NO_INPUT;
    for (const change of sequence) {
      Object.assign(sent, change);
      const frame = Buffer.from(encoder.encode());
      [ours] = readInputs(ours, frame, 0);
      expect(ours).toEqual(decoder.decode(frame).toJSON());
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("two frames end to end are read as a pair, whatever bytes their numbers have", () => {
  const input = fc.record({ ...Object.fromEntries(fields), yaw: fc.constant(Buffer.alloc(4, 19).readFloatLE()) });
  // A change from 0 to -0 is none.
  const plain = (read) => JSON.stringify(read);
  const property = fc.property(input, input, (first, second) => {
    const sent = new InputState();
    const encoder = new InputEncoder(sent);
    const frames = [first, second].map((each) => {
      Object.assign(sent, each);
      return Buffer.from([Protocol.ROOM_INPUT_RELIABLE, ...encoder.encode()]);
    });
    expect(plain(readInputs(NO_INPUT, Buffer.concat(frames), 1))).toEqual(plain([first, second]));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
  expect(readInputs(NO_INPUT, Buffer.from([19, 19]), 1)).toEqual([NO_INPUT, NO_INPUT]);
});

test.for([[[128, 0, 0]], [[131]], [[64]], [[160, 1]], [[255, 0]], [[19, 19]], [[19, 128, 0]]])(
  "%j is not of the usual form",
  ([bytes]) => {
    expect(readInputs(NO_INPUT, Buffer.from(bytes), 0)).toBeUndefined();
  },
);

/** Whether a frame reaches Colyseus's decoder, which prints a warning for each input that it cannot read. */
function reachesDecoder(bytes) {
  const stock = vi.fn();
  const controller = { decodeReliable: stock, decodeUnreliable: stock };
  queuePlainInputs({ _inputController: controller });
  const [client, frame] = [{ _input: {}, _inputBuffer: {} }, Buffer.from(bytes)];
  const [code, modifiers] = [bytes[0] & 0x1f, bytes[0] & 0xe0];
  try {
    if (code === Protocol.ROOM_INPUT_RELIABLE) controller.decodeReliable(client, frame, { offset: 1 }, modifiers);
    else controller.decodeUnreliable(client, frame, modifiers);
  } catch (error) {
    expect(error.message).toMatch("malformed");
  }
  return stock.mock.calls.length > 0;
}

test.for([
  ["three inputs", [19, 19, 19]],
  ["an unknown field", [19, 160, 1]],
  ["a number that is cut short", [19, 128, 0]],
  ["a time stamp", [147, 0]],
  ["an unknown field in an unreliable frame", [20, 1, 2, 131, 1, 1, 147]],
  ["a length past the end", [20, 1, 4, 131, 1]],
  ["a negative length", [20, 1, 255]],
  ["65 unreliable inputs", [20, 1, ...Array(65).fill(0)]],
])("a frame with %s never reaches Colyseus's decoder", ([, bytes]) => {
  expect(reachesDecoder(bytes)).toBe(false);
});

test.for(["reliable", "unreliable"])("what a stock %s encoder writes does, with a field unset", (mode) => {
  const sent = new InputState();
  const encoder = new InputEncoder(sent, { mode });
  Object.assign(sent, { moveX: 1, jump: true });
  encoder.encode();
  Object.assign(sent, { moveZ: -1, jump: undefined });
  const code = mode === "reliable" ? Protocol.ROOM_INPUT_RELIABLE : Protocol.ROOM_INPUT_UNRELIABLE;
  expect(reachesDecoder([code, ...encoder.encode()])).toBe(true);
});
