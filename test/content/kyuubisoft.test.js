import { expect, test } from "vitest";
import { flatDistance } from "../../shared/rules/space.ts";
import { scene } from "../support/scenes.js";
import { contentOf, faultsOf, warningsOf } from "./loading.js";

const CONFIG = { enabled: true, petTeleportDistance: 12, followTickIntervalMs: 900, hudPosition: "bottom-right" };
const FILES = {
  "pet-types/collector/vole.json": {
    id: "vole",
    entityTypeId: "Rabbit",
    modelScale: 0.4,
    followDistance: 5,
    followSpeed: 8,
  },
  "pet-types/combat/brute.json": {
    id: "brute",
    entityTypeId: "Bear_Polar",
    followDistance: 5,
    pickupRadius: 0,
    combatStats: { baseDamage: 11, attackSpeed: 4, leashDistance: 9, attackAnimation: "Maul" },
  },
  "pet-types/mount/roc.json": {
    id: "roc",
    entityTypeId: "Roc_Giant",
    mountConfig: { mountType: "fly", mountYOffset: 2, speed: 1.7 },
  },
};
const named = (warnings) => warnings.map((warning) => /: warning: .*?("\w+")/.exec(warning)[1]);

test("their config.json loads, with one warning for a key that has no effect", () => {
  const files = { "config.json": CONFIG };
  expect(contentOf(files).config).toMatchObject({ petTeleportDistance: 12, hudPosition: "bottom_right" });
  expect(warningsOf(files)).toEqual(['config.json:4:3: warning: The key "followTickIntervalMs" has no effect here.']);
});

test("a HUD position that we lack becomes the corner above it", () => {
  const files = { "config.json": { enabled: true, hudPosition: "middle-right" } };
  expect([contentOf(files).config.hudPosition, warningsOf(files).length]).toEqual(["top_right", 1]);
});

test("their master switch turns every module off", () => {
  const { modules } = contentOf({ "config.json": { enabled: false, modules: { combat: true } } }).config;
  expect(Object.values(modules)).toEqual([false, false, false, false]);
});

test("their species of every kind load in our units", () => {
  const { species, mobs } = contentOf(FILES);
  expect(species.get("collector/vole")).toMatchObject({ look: mobs.get("rabbit").look, defaultScale: 0.4, speed: 8 });
  expect(species.get("combat/brute")).toMatchObject({
    entityType: "polar_bear",
    baseDamage: 11,
    attackCooldownSeconds: 0.25,
    leashRange: 9,
  });
  expect(species.get("mount/roc")).toMatchObject({ rideSpeed: 1.7, flies: true });
  expect(named(warningsOf(FILES))).toEqual(['"attackAnimation"', '"Roc_Giant"', '"mountYOffset"']);
});

test.each(["collector/vole", "combat/brute"])("%s comes to rest at its followDistance", (id) => {
  const { world, ana } = scene({ files: FILES });
  const body = ana.summon(id);
  body.x = ana.player.x + 12;
  world.tick(100);
  expect(flatDistance(body, ana.player)).toBeCloseTo(5, 0);
});

test("our key wins over theirs, as after an edit in the console", () => {
  const files = { "pet-types/collector/vole.json": { modelScale: 0.4, defaultScale: 2 } };
  expect([contentOf(files).species.get("collector/vole").defaultScale, warningsOf(files).length]).toEqual([2, 1]);
});

test.each([
  [{ "config.json": { ...CONFIG, maxPetsPerPlayr: 3 } }, 'Did you mean "maxPetsPerPlayer"?'],
  [{ "pet-types/combat/a.json": { combatStats: { baseDamge: 3 } } }, 'Did you mean "baseDamage"?'],
  [{ "pet-types/combat/a.json": { combatStats: { attackSpeed: 0 } } }, "attacks a second"],
  [{ "pet-types/combat/a.json": { attackAnimation: "Maul" } }, "Unknown key"],
])("a mistake stays a fault: %j", (files, cause) => {
  expect(faultsOf(files)).toEqual([expect.stringContaining(cause)]);
});

const THORNS = { displayName: "Spikes", minBase: 1, maxBase: 2, minPerLevel: 0, maxPerLevel: 0.5 };

test.each([
  ["listed", [{ type: "thorns", ...THORNS }]],
  ["keyed by type", { thorns: THORNS }],
])("their stat-pool.json, with stats %s, is the collectors' whole pool", (_, stats) => {
  const rarityRules = { rare: { unlockLevels: [1, 4], qualityMin: 0.25, qualityMax: 0.5 } };
  const { species } = contentOf({ "stat-pool.json": { maxSameType: 2, rarityRules, stats } });
  const rules = { unlockLevels: [1, 4], minQuality: 0.25, maxQuality: 0.5, maxSameType: 2 };
  expect(species.get("collector/fox").stats).toEqual({ ...rules, pool: { thorns: THORNS } });
  expect(species.get("combat/hound").stats.pool).toEqual(contentOf().species.get("combat/hound").stats.pool);
});
