import fc from "fast-check";
import { expect, test } from "vitest";
import { jumpSpeedFor, stepMover } from "../../shared/rules/movement.ts";
import { flatDistance, positionOf } from "../../shared/rules/space.ts";
import { Terrain } from "../../shared/rules/terrain.ts";
import { contentOf } from "../content/loading.js";

const flat = contentOf().worlds.get("sandbox").terrain;
const near = fc.integer({ min: -4, max: 4 });
const axis = fc.oneof(fc.constantFrom(-1, 0, 1), fc.double({ min: -50, max: 50, noNaN: true }));
const flags = Object.fromEntries(["jump", "sprint", "glide", "sneak"].map((name) => [name, fc.boolean()]));

/** Holds each of some inputs for five steps among random blocks, and checks every step. */
function everyStep(holds) {
  const property = fc.property(
    fc.array(fc.record({ x: near, y: fc.nat(3), z: near }), { minLength: 40, maxLength: 90 }),
    fc.array(fc.record({ moveX: axis, moveZ: axis, ...flags }), { minLength: 10, maxLength: 20 }),
    fc.integer({ min: 2, max: 60 }),
    (blocks, inputs, speed) => {
      const terrain = new Terrain(flat);
      for (const at of blocks) if (at.x || at.z) terrain.change({ ...at, block: "Stone" });
      const speeds = { walkSpeed: speed / 2, sprintSpeed: speed, jumpSpeed: jumpSpeedFor(3), canGlide: true };
      const mover = { x: 0.5, y: 0, z: 0.5, vy: 0, ...speeds };
      for (const input of inputs.flatMap((each) => Array(5).fill(each))) {
        const from = positionOf(mover);
        stepMover(terrain, mover, input);
        if (!holds({ terrain, mover, from, input })) return false;
      }
      return true;
    },
  );
  expect(fc.check(property, { seed: 1, numRuns: 200 }).counterexample).toBeNull();
}

test("no input takes a body into a solid block", () => {
  const corners = [-0.29, 0.29].flatMap((dx) =>
    [-0.29, 0.29].flatMap((dz) => [0, 0.9, 1.79].map((dy) => [dx, dy, dz])),
  );
  everyStep(({ terrain, mover: { x, y, z } }) =>
    corners.every(([dx, dy, dz]) => !terrain.solidAt(Math.floor(x + dx), Math.floor(y + dy), Math.floor(z + dz))),
  );
});

test("no input outruns the mover's speed, beyond rounding to 1/256 of a block", () => {
  everyStep(({ mover, from, input }) => {
    const blocks = (input.sprint || input.glide ? mover.sprintSpeed : mover.walkSpeed) / 20;
    return flatDistance(from, mover) <= blocks + Math.ceil(blocks * 2) / 256;
  });
});
