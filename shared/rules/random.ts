import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus, xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

/** Uniform in [0, 1). */
export type Random = () => number;

/** One number for a public seed; four 32-bit words for a secret one, which must be too large to guess. */
export type Seed = number | readonly number[];

export type ResumableRandom = Random & { state(): readonly number[] };

export function seededRandom(seed: Seed): ResumableRandom {
  const generator = typeof seed === "number" ? xoroshiro128plus(seed) : xoroshiro128plusFromState(seed);
  // Small seeds start out as nearly equal states, and give nearly equal first numbers, until they are mixed.
  generator.jump();
  return resumeRandom(generator.getState());
}

/** Goes on from another's `state()`, with the very numbers that it would have given. */
export function resumeRandom(state: readonly number[]): ResumableRandom {
  const generator = xoroshiro128plusFromState(state);
  return Object.assign(() => uniformFloat64(generator), { state: () => generator.getState() });
}

export function between(random: Random, min: number, max: number): number {
  return min + (max - min) * random();
}

/** Both ends included. */
export function wholeBetween(random: Random, min: number, max: number): number {
  return min + Math.floor((max - min + 1) * random());
}

export function pick<T>(random: Random, choices: readonly T[]): T | undefined {
  return choices[Math.floor(random() * choices.length)];
}

export function pickWeighted<T>(random: Random, choices: readonly T[], weightOf: (choice: T) => number): T | undefined {
  let roll = random() * choices.reduce((total, choice) => total + weightOf(choice), 0);
  return choices.find((choice) => {
    roll -= weightOf(choice);
    return roll < 0;
  });
}
