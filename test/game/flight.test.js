// A pegasus climbs 5 blocks a second, up to 40, for 5 stamina a second.
import fc from "fast-check";
import { expect, test } from "vitest";
import { FLIGHT_FIELDS, MOVER_FIELDS, NO_INPUT, stepMover } from "../../shared/rules/movement.ts";
import { scene } from "../support/scenes.js";

function mounted() {
  const { world, ana } = scene();
  const pet = ana.give("pegasus", { stats: [] });
  ana.do(`/pet summon ${pet.id}`);
  world.tick();
  return { world, ana, pet, player: ana.player };
}

test("jump climbs, nothing hovers, and sneak sinks to an unhurt landing", () => {
  const { ana, player } = mounted();
  ana.move({ jump: true }, 4);
  expect([player.y, player.gait, player.stamina]).toEqual([20, "fly", expect.closeTo(80)]);
  ana.move({}, 2);
  expect([player.y, player.stamina]).toEqual([20, expect.closeTo(70)]);
  ana.move({ sneak: true }, 4.5);
  expect([player.y, player.flying, player.health]).toEqual([0, false, 100]);
});

test("it stops at the ceiling, glides once out of stamina, and rests only on the ground", () => {
  const { ana, player } = mounted();
  ana.move({ jump: true }, 20);
  expect([player.y, player.gait]).toEqual([40, "fly"]);
  ana.move({ jump: true }, 10);
  expect([player.y, player.gait, player.stamina]).toEqual([expect.closeTo(20, 1), "glide", expect.closeTo(0)]);
  ana.move({}, 12);
  expect([player.y, player.health, player.stamina > 10]).toEqual([0, 100, true]);
});

test("getting off and on again in the air gives no stamina back", () => {
  const { ana, pet, player } = mounted();
  ana.move({ jump: true }, 8);
  ana.do("/pet dismiss");
  ana.move({}, 1);
  ana.do(`/pet summon ${pet.id}`);
  expect([player.y > 0, player.stamina]).toEqual([true, expect.closeTo(60)]);
});

test("logging out and in again in the air gives no stamina back until a landing", () => {
  const { world, ana, player } = mounted();
  ana.move({ jump: true }, 8);
  ana.leave();
  const back = world.join("Ana");
  back.move({}, 1);
  expect([back.player.y > 0, back.player.stamina]).toEqual([true, player.stamina]);
  back.move({}, 10);
  expect([back.player.y, back.player.stamina]).toEqual([0, 100]);
});

test("a pet's grant of stamina makes no flight longer", () => {
  const { world, ana, player } = mounted();
  ana.move({ jump: true }, 8);
  world.game.pets.host.effects.restore(ana.owner, 30, 0);
  expect(player.stamina).toBeCloseTo(60);
});

const INTERRUPTIONS = {
  "falls silent": (ana) => Object.assign(ana, { input: undefined }),
  "logs out": (ana) => ana.leave() ?? ana.world.join("Ana"),
  "is caught by a restart": ({ world }) => world.restart() ?? world.join("Ana"),
  "has the mount taken away": (ana, pet) => ana.world.admin(`/petadmin remove ${pet.id}`) ?? ana,
};

test.each(Object.keys(INTERRUPTIONS))("one who flies and %s lands unhurt", (way) => {
  const { ana, pet } = mounted();
  ana.move({ jump: true }, 6);
  const { world, player } = INTERRUPTIONS[way](ana, pet);
  expect(player.y).toBeGreaterThan(25);
  world.seconds(35);
  expect([player.y, player.health]).toEqual([0, 100]);
});

test("no input flies higher, faster or longer, and a client three steps ahead is never corrected", () => {
  const axis = fc.integer({ min: -50, max: 50 });
  const flags = { jump: fc.boolean(), sneak: fc.boolean(), sprint: fc.boolean(), glide: fc.boolean() };
  const inputs = fc.array(fc.record({ moveX: axis, moveZ: axis, ...flags }), { minLength: 170, maxLength: 170 });
  const moverOf = (from) => Object.fromEntries([...MOVER_FIELDS, ...FLIGHT_FIELDS].map((key) => [key, from[key]]));
  const flight = (held) => {
    const { world, ana, player } = mounted();
    ana.move({ jump: true }, 7.5);
    let flown = 150;
    for (const input of held) {
      const predicted = moverOf(player);
      const { x, z } = player;
      ana.input = input;
      for (let step = 0; step < 3; step++) {
        stepMover(world.game.terrain, predicted, { ...NO_INPUT, ...input });
        world.tick();
        if (player.gait === "fly") flown++;
      }
      if (!player.awaitsLanding) break;
      expect(moverOf(player)).toEqual(predicted);
      expect(player.y).toBeLessThanOrEqual(40);
      expect(Math.hypot(player.x - x, player.z - z)).toBeLessThan(3 * (player.sprintSpeed / 20) + 0.01);
    }
    expect(flown).toBe(400);
  };
  fc.assert(fc.property(inputs, flight), { seed: 7, numRuns: 4, endOnFailure: true });
});
