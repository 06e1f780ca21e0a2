import fc from "fast-check";
import { expect, test } from "vitest";
import { Grid } from "../../server/survival/grid.ts";
import { flatDistance } from "../../shared/rules/space.ts";

// Halves, so that many lie exactly on a cell's edge or a search's rim.
const axis = fc.integer({ min: -70, max: 70 }).map((halves) => halves / 2);
const place = fc.record({ x: axis, y: fc.constant(0), z: axis });

test("a search finds what a look at every entity does", () => {
  const places = fc.array(place, { minLength: 60, maxLength: 90 });
  const property = fc.property(places, place, place, fc.nat(40), (places, center, from, radius) => {
    const all = places.map((at, index) => ({ key: `e${index}`, isWanted: index % 3 === 0, ...at }));
    const grid = new Grid();
    for (const entity of all) grid.add(entity);
    const inside = all.filter((entity) => flatDistance(entity, center) <= radius);
    const keysOf = (entities) => entities.map(({ key }) => key).sort();
    expect(keysOf(grid.within(center, radius))).toEqual(keysOf(inside));

    const least = Math.min(...inside.filter(({ isWanted }) => isWanted).map((entity) => flatDistance(entity, from)));
    const nearest = grid.nearest(center, radius, ({ isWanted }) => isWanted, from);
    expect(nearest ? flatDistance(nearest, from) : Number.POSITIVE_INFINITY).toBe(least);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
