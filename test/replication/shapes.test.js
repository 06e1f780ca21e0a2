import { setFlagsFromString } from "node:v8";
import { expect, test } from "vitest";
import { testWorld } from "../support/world.js";

setFlagsFromString("--allow-natives-syntax");
const sameShape = new Function("a", "b", "return %HaveSameMap(a, b) && %HasFastProperties(a)");

test("creatures of a kind share one V8 shape, on which every loop of the tick depends for its speed", () => {
  const world = testWorld();
  for (let number = 0; number < 12; number++) {
    const player = world.join(`Owner${number}`);
    for (const species of ["collector/fox", "combat/wolf", "mount/horse"]) player.summon(species);
    for (const type of ["cow", "zombie"]) world.mob(type, 100 + number, 0, 0.5);
  }
  world.seconds(1);
  const { players, pets, mobs } = world.game;
  for (const [first, ...rest] of [players, pets.owners.values(), pets.bodies.values(), mobs]) {
    expect(rest.filter((other) => !sameShape(first, other)).length).toBe(0);
  }
});
