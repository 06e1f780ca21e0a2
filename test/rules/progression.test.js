import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addXp, xpToLeave } from "../../shared/rules/progression.ts";
import { seededRandom } from "../../shared/rules/random.ts";
import { rollStatValue, rollUnlockedStats } from "../../shared/rules/stats.ts";
import { contentOf } from "../content/loading.js";

const { species } = contentOf();

describe("XP", () => {
  const duck = species.get("collector/duck").progression;
  const costBelow = (level) => Array.from({ length: level - 1 }, (_, at) => Math.round(100 * 1.15 ** at));
  const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

  test("a duck needs about 627,500 to reach level 50", () => {
    expect(addXp(duck, { level: 1, xp: 0 }, 627_450).level).toBe(49);
    expect(addXp(duck, { level: 1, xp: 0 }, 627_600).level).toBe(50);
  });

  test("a linear level costs its number times the rate", () => {
    expect(xpToLeave({ curve: "linear", maxLevel: 10, costPerLevel: 100 }, 7)).toBe(700);
  });

  test("none is lost or made below the maximum, however it is split", () => {
    const conserved = fc.property(fc.array(fc.nat(600_000), { maxLength: 10 }), (tenths) => {
      const { level, xp } = tenths.reduce((from, gain) => addXp(duck, from, gain / 10), { level: 1, xp: 0 });
      expect(sum(costBelow(level)) + xp).toBeCloseTo(sum(tenths) / 10, 6);
      expect(xp).toBeLessThan(xpToLeave(duck, level));
    });
    fc.assert(conserved, { seed: 1, numRuns: 300 });
  });
});

describe("stat rolls", () => {
  test.each([
    ["duck", 0.7, 0],
    ["fox", 0.85, 0],
    ["yeti", 1, 0],
    ["dragon", 1, 1 / 6],
  ])("a %s's reach %d of the range, and a share of %d lands on the maximum", (name, best, atMaximum) => {
    const random = seededRandom(1);
    const rules = species.get(`collector/${name}`).stats;
    const rolls = Array.from({ length: 6000 }, () => rollStatValue(random, rules, "damage_bonus"));
    for (const [part, min, max] of [
      ["base", 0.01, 0.08],
      ["perLevel", 0.002, 0.015],
    ]) {
      const shares = rolls.map((roll) => (roll[part] - min) / (max - min));
      expect(Math.min(...shares)).toBeCloseTo(0);
      expect(Math.max(...shares)).toBeCloseTo(best);
      expect(Math.abs(shares.filter((share) => share === 1).length / 6000 - atMaximum)).toBeLessThan(0.015);
    }
  });

  test("all 11 types come up, and one type at most three times on a pet", () => {
    const random = seededRandom(1);
    const rules = species.get("collector/dragon").stats;
    const pets = Array.from({ length: 6000 }, () => rollUnlockedStats(random, rules, [], 50).map(({ type }) => type));
    const repeats = pets.flatMap((types) => types.map((type) => types.filter((other) => other === type).length));
    expect(new Set(pets.flat()).size).toBe(11);
    expect(new Set(repeats)).toEqual(new Set([1, 2, 3]));
  });
});
