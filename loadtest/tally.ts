// What passes between the load test and the processes that run its bots.
import type { Target } from "./operator.ts";

export interface Assignment extends Target {
  world: string;
  /** In the whole test. */
  owners: number;
  /** The numbers of the owners that this process plays. */
  share: number[];
}

export type Order = { type: "play"; assignment: Assignment } | { type: "tally" };

export interface Counts {
  // Since the process began.
  joined: number;
  failedToJoin: number;
  bytes: number;
  blocksMined: number;
  deaths: number;
  cpuMs: number;
  // At this moment, summed over the bots, each by what the server last told it.
  othersInView: number;
  riding: number;
  /** Since the last tally. */
  moving: number;
  withPets: number;
}

export interface Tally extends Counts {
  /** How often each thing has gone wrong. */
  errors: Record<string, number>;
}

export function emptyTally(): Tally {
  const since = { joined: 0, failedToJoin: 0, bytes: 0, blocksMined: 0, deaths: 0, cpuMs: 0 };
  return { ...since, othersInView: 0, riding: 0, moving: 0, withPets: 0, errors: {} };
}

export function countError({ errors }: Pick<Tally, "errors">, error: unknown, times = 1): void {
  const text = error instanceof Error ? error.message : String(error);
  errors[text] = (errors[text] ?? 0) + times;
}

export function sumTallies(tallies: readonly Tally[]): Tally {
  const sum = emptyTally();
  for (const { errors, ...counts } of tallies) {
    for (const name of Object.keys(counts) as (keyof Counts)[]) sum[name] += counts[name];
    for (const [text, times] of Object.entries(errors)) countError(sum, text, times);
  }
  return sum;
}
