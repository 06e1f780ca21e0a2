// Nobody is hurt by a fall that they did not choose. A fall of 13 blocks costs 50 health.

import { expect, test } from "vitest";
import { firstOut } from "../../server/pets/behaviour/party.ts";
import { mine, scene } from "../support/scenes.js";

function healthOnLanding({ world, player }) {
  world.until(() => player.y === 0);
  world.tick();
  return player.health;
}

/** Ana is gliding, with about 39 blocks to go. */
function inMidGlide(on) {
  const roles = { player: ["game.*", "pets.*", "-pets.species.mount.*"], rider: ["pets.species.*"] };
  const { world, ana } = scene({ config: { roles } });
  world.admin("/petadmin grant Ana rider");
  if (on === "a mount") ana.give("sky_wyvern", { stats: [] });
  else world.admin("/give Ana Glider");
  world.admin("/tp Ana 0 40 0");
  ana.input = { glide: true };
  ana.do("/use 0");
  world.seconds(0.5);
  expect(ana.player.gait).toBe("glide");
  return ana;
}

const INTERRUPTIONS = {
  "logs out": (ana) => ana.leave() ?? ana.world.join("Ana"),
  "is caught by a restart": ({ world }) => world.restart() ?? world.join("Ana"),
  "visits another world": (ana) => {
    ana.leave();
    ana.world.neighbour("end").join("Ana").leave();
    return ana.world.join("Ana");
  },
  "falls silent": (ana) => Object.assign(ana, { input: undefined }),
  "loses the connection and is back at once": (ana) => {
    ana.input = undefined;
    ana.connect(false);
    ana.input = {};
    ana.connect(true);
    return ana;
  },
};

for (const on of ["a mount", "a glider"]) {
  test.each(Object.keys(INTERRUPTIONS))(`one who glides on ${on} and %s lands unhurt`, (way) => {
    expect(healthOnLanding(INTERRUPTIONS[way](inMidGlide(on)))).toBe(100);
  });

  test(`one who stops gliding on ${on} has chosen to fall`, () => {
    const ana = inMidGlide(on);
    ana.input = {};
    expect(healthOnLanding(ana)).toBe(0);
  });
}

test.each([
  ["a reload", ({ world }) => world.reload({ "config.json": { modules: { mount: false } } })],
  ["a lost role", ({ world }) => world.admin("/petadmin revoke Ana rider")],
  ["a teleport", ({ world }) => world.admin("/tp Ana 9 40 9")],
  ["an operator", ({ world, owner }) => world.admin(`/petadmin remove ${firstOut(owner, "mount").pet.id}`)],
  ["spectating", ({ world }) => ["spectator", "survival"].map((mode) => world.admin(`/gamemode Ana ${mode}`))],
])("a rider whose mount is sent home by %s lands unhurt", (_cause, sendHome) => {
  const ana = inMidGlide("a mount");
  sendHome(ana);
  ana.world.until(() => !ana.player.ride);
  expect(healthOnLanding(ana)).toBe(100);
});

test("a rider who dismounts in the air has chosen to fall", () => {
  const ana = inMidGlide("a mount");
  ana.do("/mount dismount");
  expect(healthOnLanding(ana)).toBe(0);
});

test("a glider that wears out drops nobody to their death", () => {
  const ana = inMidGlide("a glider");
  ana.owner.bag.slots[37].wear = 399.9;
  expect(healthOnLanding(ana)).toBe(100);
  expect(ana.count("Glider")).toBe(0);
});

test("only the one fall is forgiven", () => {
  const ana = INTERRUPTIONS["logs out"](inMidGlide("a mount"));
  healthOnLanding(ana);
  ana.world.admin("/tp Ana 0 13 0");
  expect(healthOnLanding(ana)).toBe(50);
});

test.each([
  ["they mine it", 50, (ana) => mine(ana, 0, 12, 0) && ana],
  ["another player mines it", 100, (ana, ben) => mine(ben, 0, 12, 0) && ana],
  ["an operator clears it", 100, (ana) => ana.world.admin("/block set sandbox Air 0 12 0") && ana],
  ["it is mined while they are away", 100, (ana, ben) => ana.leave() ?? (mine(ben, 0, 12, 0) && ana.world.join("Ana"))],
])("one who stands on a high block until %s is left with %d health", (_how, health, remove) => {
  const { world, ana } = scene();
  const ben = world.join("Ben");
  world.fill("Dirt", [0, 12, 0], [2, 12, 0]);
  world.admin("/tp Ana 0.5 13 0.5");
  world.admin("/tp Ben 2.5 13 0.5");
  expect(healthOnLanding(remove(ana, ben))).toBe(health);
});

test("a fall that was chosen waits through a lost connection", () => {
  const { world, ana } = scene();
  world.admin("/tp Ana 0 13 0");
  world.until(() => ana.player.y < 6);
  ana.connect(false);
  world.seconds(3);
  expect(ana.player.health).toBe(100);
  ana.connect(true);
  expect(healthOnLanding(ana)).toBe(50);
});
