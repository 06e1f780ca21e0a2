import { Protocol } from "@colyseus/core";
import { InputDecoder, InputEncoder } from "@colyseus/schema/input";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readInputs } from "../../server/colyseus-internals/plain-inputs.ts";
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
  "%j is left to that decoder",
  ([bytes]) => {
    expect(readInputs(NO_INPUT, Buffer.from(bytes), 0)).toBeUndefined();
  },
);
