import { describe, expect, test } from "vitest";
import { attackedBy, fall, scene } from "./measures.js";

const gap = (body, { player }) => Math.hypot(body.x - player.x, body.z - player.z);
const out = ({ game }) => [...game.pets.bodies.values()].map(({ species }) => species.id);

describe("a companion", () => {
  test("floats to different places, distances and heights, pauses, and faces the way it goes", () => {
    const { world, ana, body } = scene("allay");
    const rests = new Map();
    for (let tick = 0; tick < 1200; tick++) {
      const { x, z } = body;
      world.tick();
      const step = Math.hypot(body.x - x, body.z - z);
      if (step > 0.02)
        expect((Math.sin(body.yaw) * (body.x - x) + Math.cos(body.yaw) * (body.z - z)) / step).toBeCloseTo(1);
      if (body.animation === "idle") rests.set(body.y.toFixed(2), gap(body, ana));
    }
    expect(rests.size).toBeGreaterThan(5);
    expect(Math.min(...rests.keys())).toBeGreaterThan(0.5);
    expect(Math.max(...rests.values()) - Math.min(...rests.values())).toBeGreaterThan(0.5);
    expect(Math.max(...rests.values())).toBeLessThan(4);
  });

  test("follows through walls, and catches up with an owner who is far away", () => {
    const { world, ana, body } = scene("allay");
    world.fill("Stone", [6, 0, -40], [9, 8, 40]);
    world.admin("/tp Ana 20 0 0");
    world.until(() => body.x > 7 && body.x < 9 && body.y < 8, 2);
    world.until(() => gap(body, ana) < 4, 3);
    world.admin("/tp Ana 900 0 0");
    world.until(() => gap(body, ana) < 4, 4);
  });

  test("never fights, fetches or is hurt, even where pets are mortal", () => {
    const { world, ana, body } = scene("companion/wolf", { config: { combatBalance: { mortality: true } } });
    world.drop("Ore_Iron", 1, 2, 0, 0);
    const { mob } = attackedBy(ana, "zombie");
    ana.do(`/attack ${mob.key}`);
    attackedBy(ana, "creeper");
    world.seconds(3);
    expect(world.announced.filter(({ target, attacker }) => [target, attacker].includes(body.key))).toEqual([]);
    expect([mob.health, ana.count("Ore_Iron"), body.removed]).toEqual([35, 0, false]);
  });

  test("replaces the one that is out, and only its own bonus counts", () => {
    const { world, ana } = scene("spider");
    ana.summon("companion/zombie");
    expect([out(world), fall(ana, 13)]).toEqual([["companion/zombie"], 50]);
  });

  test("comes back after a restart with its owner's extra health, until it is dismissed", () => {
    const { world } = scene("companion/zombie");
    world.admin("/effect Ana regeneration 6");
    world.seconds(7);
    world.restart();
    const back = world.join("Ana");
    expect([out(world), back.player.health]).toEqual([["companion/zombie"], 110]);
    back.do("/pets dismiss");
    expect(back.player.health).toBe(100);
    back.leave();
    world.join("Ana");
    expect(out(world)).toEqual([]);
  });

  test("follows its owner to another world", () => {
    const { world, ana } = scene("spider", { files: { "worlds/annex.json": {} } });
    ana.leave();
    expect([out(world), fall(world.neighbour("annex").join("Ana"), 13)]).toEqual([[], 40]);
  });

  test.each([
    ["dead", (ana) => fall(ana, 40), (world) => world.seconds(3.1)],
    [
      "spectating",
      (ana) => ana.world.admin("/gamemode Ana spectator"),
      (world) => world.admin("/gamemode Ana survival"),
    ],
  ])("is away, with its bonus, while its owner is %s", (_state, suspend, resume) => {
    const { world, ana } = scene("companion/zombie");
    suspend(ana);
    expect(ana.try("/companion summon zombie").code).toBe("incapacitated");
    expect([out(world), ana.player.attributes.maxHealth]).toEqual([[], 100]);
    resume(world);
    expect([out(world), ana.player.attributes.maxHealth]).toEqual([["companion/zombie"], 110]);
  });

  test("keeps its bonus for an invisible owner", () => {
    const { world, ana } = scene("spider");
    world.admin("/effect Ana invisibility");
    expect(fall(ana, 13)).toBe(40);
  });
});

describe("the collection", () => {
  const names = (data) => data.companions.map(({ name }) => name);

  test("has 90 locked companions in three alphabetical sections", () => {
    const { ana } = scene();
    const sections = ["Overworld", "nether", "end"].map((section) => ana.do(`/companion section ${section}`));
    expect(sections.map(({ companions }) => companions.length)).toEqual([74, 12, 4]);
    expect(sections[2]).toMatchObject({ unlocked: 0, total: 90 });
    expect(names(sections[2])).toEqual(["Ender Dragon", "Enderman", "Endermite", "Shulker"]);
    expect(names(sections[1])).toContain("Happy Ghast");
    expect(ana.try("/pets summon zombie").code).toBe("not_owned");
  });

  test("a search spans the sections, in any case, with underscores as spaces; a blank one shows the section", () => {
    const { ana } = scene();
    const search = (query, section) => names(ana.request("collection", { query, section }).data);
    expect(search("SHULKER", "overworld")).toEqual(["Shulker"]);
    expect(search("wither_sk", "end")).toEqual(["Wither Skeleton"]);
    expect(search("  ", "end")).toHaveLength(4);
    expect(search(".*")).toEqual([]);
  });

  test("an unknown section is refused with the real ones", () => {
    expect(scene().ana.try("/companion section neither")).toMatchObject({
      code: "invalid_request",
      text: expect.stringContaining("nether"),
    });
  });
});
