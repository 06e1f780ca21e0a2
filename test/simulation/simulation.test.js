import { expect, onTestFinished, test, vi } from "vitest";
import { VALUABLE, WITHOUT_VALUE } from "../../loadtest/simulation/coverage.ts";
import { runSimulations } from "../../loadtest/simulation/run.ts";
import { simulate } from "../../loadtest/simulation/simulation.ts";
import { COMMANDS } from "../../server/commands/table.ts";
import { COPIED_COINS } from "./bugs.js";

const SLOW = { timeout: 120_000 };

test(
  "a short round of every valuable operation under faults loses and duplicates nothing, and replays",
  SLOW,
  async () => {
    const faults = [
      "failedCall",
      "lostAnswer",
      "slowCall",
      "crash",
      "reload",
      "disconnect",
      "lostConnection",
      "doubleSignIn",
      "worldChange",
    ];
    const wanted = [...faults, ...VALUABLE, "reconnections", "confirmations", "replays"];
    const happened = new Set();
    const missing = () => wanted.filter((what) => !happened.has(what));
    // Each seed leaves some faults out, so it takes at least three, and as many more as it needs to have seen them all.
    for (let seed = 1; seed <= 3 || (missing().length > 0 && seed <= 60); seed++) {
      const { failure, tally } = await simulate({ seed, ticks: 2000, replay: seed === 1 });
      expect(failure, `npm run simulate -- --seed ${seed} --seeds 1 --ticks 2000 --trace`).toBeUndefined();
      for (const what of tally.keys()) happened.add(what);
    }
    expect(missing()).toEqual([]);
  },
);

test("what is excused from the simulation is a command that changes something", () => {
  const changing = COMMANDS.flatMap(({ name, query }) => (query ? [] : name));
  expect(changing).toEqual(expect.arrayContaining(WITHOUT_VALUE));
});

test("a failure prints a command whose seed gives the very same run again", SLOW, async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const printed = async (options) => {
    log.mockClear();
    expect(await runSimulations({ ...options, ...COPIED_COINS })).toBe(1);
    return log.mock.calls.join("\n");
  };
  const report = await printed({ seed: 7, seeds: 2, ticks: 1000 });
  const [, failure, seed, ticks] = /(Seed 8 FAILED .*)\n.*simulate --seed (\d+) --seeds 1 --ticks (\d+)/.exec(report);
  expect(await printed({ seed: Number(seed), seeds: 1, ticks: Number(ticks) })).toContain(failure);

  const digestOf = async (seed) => (await simulate({ seed, ticks: 300 })).digest;
  const first = await digestOf(4);
  expect([(await digestOf(5)) === first, await digestOf(4)]).toEqual([false, first]);
});
