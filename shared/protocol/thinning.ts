// A world that nears its budget keeps its 20 ticks a second, and sends its clients less.
import { FAR_EVERY_TICKS } from "./connection.ts";

export interface Thinning {
  /**
   * What is far from a client has its place, animation and health updated once in this many ticks.
   * It is a multiple of `patchEveryTicks`.
   */
  farEveryTicks: number;
  /** A client is sent a patch and its events once in this many ticks. The clients take turns. */
  patchEveryTicks: 1 | 2;
}

/** By step. A world with time to spare is at step 0. */
export const THINNING_STEPS: readonly Thinning[] = [
  { farEveryTicks: FAR_EVERY_TICKS, patchEveryTicks: 1 },
  { farEveryTicks: 10, patchEveryTicks: 1 },
  { farEveryTicks: 10, patchEveryTicks: 2 },
];

/** "auto" follows the load. "off" and a step hold whatever the load, and never refuse a join for it. */
export type ThinningSetting = "auto" | "off" | number;
