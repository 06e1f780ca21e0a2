import { MAX_OWNERS } from "./options.ts";

/** Until one load has held and another has not, each is this much larger or smaller than the last. */
const STRIDE = 1.25;

/** The next load to try, or undefined once the largest that holds is known to within `percent`. */
export function nextLoad(
  tried: readonly { asked: number; holds: boolean }[],
  percent: number,
  firstStride = STRIDE,
): number | undefined {
  const held = Math.max(0, ...tried.filter(({ holds }) => holds).map(({ asked }) => asked));
  const failed = Math.min(...tried.filter(({ holds }) => !holds).map(({ asked }) => asked));
  if (held === MAX_OWNERS || failed - held <= Math.max(1, (held * percent) / 100)) return undefined;
  // The stride grows, so that a first guess which is far off costs few trials.
  const stride = firstStride ** tried.length;
  if (failed === Number.POSITIVE_INFINITY) return Math.min(MAX_OWNERS, Math.max(held + 1, Math.floor(held * stride)));
  return held === 0 ? Math.min(failed - 1, Math.ceil(failed / stride)) : Math.round((held + failed) / 2);
}
