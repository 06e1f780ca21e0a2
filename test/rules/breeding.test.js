import { expect, test } from "vitest";
import { inheritStats } from "../../shared/rules/breeding.ts";
import { seededRandom } from "../../shared/rules/random.ts";
import { rollUnlockedStats } from "../../shared/rules/stats.ts";
import { contentOf } from "../content/loading.js";

const { species } = contentOf();
const grown = (random, rules) => rollUnlockedStats(random, rules, [], 1000);

test.each(["collector/fox", "collector/dragon", "combat/hound"])(
  "50 generations of the best of 40 %s young improve, and stay within the stat pool",
  (id) => {
    const [random, rules] = [seededRandom(17), species.get(id).stats];
    const shares = (stats) =>
      stats.flatMap(({ type, base, perLevel }) => {
        const { minBase, maxBase, minPerLevel, maxPerLevel } = rules.pool[type];
        const share = (value, min, max) => (value === max ? 1 : (value - min) / (max - min));
        return [share(base, minBase, maxBase), share(perLevel, minPerLevel, maxPerLevel)];
      });
    const worth = (stats) => shares(stats).reduce((sum, share) => sum + share, 0);
    const founders = [grown(random, rules), grown(random, rules)];
    let parents = founders;
    for (let generation = 0; generation < 50; generation++) {
      const litter = Array.from({ length: 40 }, () => inheritStats(random, rules, parents, 0.1));
      const all = litter.flatMap(shares);
      expect([Math.min(...all) >= 0, Math.max(...all) <= 1]).toEqual([true, true]);
      const repeats = litter.flatMap((stats) => stats.map((a) => stats.filter((b) => a.type === b.type).length));
      expect(Math.max(...repeats)).toBeLessThanOrEqual(rules.maxSameType);
      parents = litter.sort((a, b) => worth(b) - worth(a)).slice(0, 2);
    }
    expect(parents[0]).toHaveLength(rules.unlockLevels.length);
    expect(worth(parents[0])).toBeGreaterThan(Math.max(...founders.map(worth)));
  },
);

test("a stat comes from either parent equally often, and is fresh as often as the species says", () => {
  const [random, rules] = [seededRandom(3), species.get("collector/fox").stats];
  const parents = [grown(random, rules), grown(random, rules)];
  const counts = { fresh: 0, 0: 0, 1: 0 };
  for (let birth = 0; birth < 10_000; birth++) {
    const [{ base, perLevel }] = inheritStats(random, rules, parents, 0.2);
    const from = parents.findIndex(([stat]) => stat.base === base && stat.perLevel === perLevel);
    counts[from < 0 ? "fresh" : from]++;
  }
  // Four standard deviations are under 200.
  for (const [from, due] of Object.entries({ fresh: 2000, 0: 4000, 1: 4000 })) {
    expect(Math.abs(counts[from] - due)).toBeLessThan(200);
  }
});

test("a parent from another pool passes on nothing that the young's pool forbids", () => {
  const rules = species.get("collector/fox").stats;
  const [[type, range]] = Object.entries(rules.pool);
  const parent = [
    { type, base: 1e6, perLevel: -1 },
    { type: "elsewhere", base: 1, perLevel: 1 },
  ];
  const [first, second] = inheritStats(seededRandom(1), rules, [parent, parent], 0);
  expect(first).toEqual({ type, base: range.maxBase, perLevel: range.minPerLevel });
  expect(rules.pool).toHaveProperty(second.type);
});
