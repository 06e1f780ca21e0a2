import { InputDecoder, InputEncoder } from "@colyseus/schema/input";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readInput } from "../../server/colyseus-internals/plain-inputs.ts";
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
      ours = readInput(ours, frame, 0);
      expect(ours).toEqual(decoder.decode(frame).toJSON());
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test.for([[[128, 0, 0]], [[131]], [[64]], [[160, 1]], [[255, 0]]])("%j is left to that decoder", ([bytes]) => {
  expect(readInput(NO_INPUT, Buffer.from(bytes), 0)).toBeUndefined();
});
