import fc from "fast-check";
import { expect, test } from "vitest";
import { Border } from "../../server/plugin/border.ts";
import { Sightings } from "../../server/plugin/sightings.ts";

const HERE = { x: 0, y: 0, z: 0 };

test("a thing is one object for just as long as it is looked at in every tick", () => {
  const ticks = fc.array(fc.subarray(["a", "b", "c"]), { minLength: 50, maxLength: 70 });
  const property = fc.property(ticks, (ticks) => {
    let shown = [];
    const read = (key) => ({ key, ...HERE });
    const sightings = new Sightings("near", new Border({}, console, "room"), () => shown, read);
    let before = [];
    return ticks.every((keys) => {
      shown = keys;
      sightings.beginTick();
      const now = sightings.within(HERE, 1);
      const isRight = now.every((thing) => {
        const earlier = before.find(({ key }) => key === thing.key);
        return earlier ? thing === earlier : !thing.isOld;
      });
      const areTracked = before.every((thing) => sightings.isThere(thing) === keys.includes(thing.key));
      for (const thing of now) thing.isOld = true;
      before = now;
      return isRight && areTracked;
    });
  });
  expect(fc.check(property, { seed: 1, numRuns: 50 }).counterexample).toBeNull();
});
