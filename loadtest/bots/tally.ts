// What passes between the load test and the processes that run its bots.
import { Protocol } from "@colyseus/sdk";
import type { Frames } from "../bare/frames.ts";
import type { Checkout } from "../checkout.ts";
import type { Target } from "../operator.ts";
import type { ScenarioName } from "../scenarios.ts";

export interface Plan extends Target {
  world: string;
  /** In the whole test. */
  owners: number;
  scenario: ScenarioName;
  /** The seconds over which the joins are spread. */
  ramp: number;
  /** Given for the bare room, whose bots only move frames. */
  bare?: Frames | undefined;
  /** Whose server it is. The bots do as that checkout's SDK does. Default: this one. */
  checkout?: Checkout | undefined;
}

export interface Assignment extends Plan {
  /** The numbers of the owners that this process plays. */
  share: number[];
}

export type SwarmRequest = { type: "play"; assignment: Assignment } | { type: "tally" };

/** Where there are cores enough. */
export const OWNERS_PER_PROCESS = 400;
/** An input that waits longer for its acknowledgement is counted as waiting this long. */
const LONGEST_LATENCY_MS = 2500;
/** The rest of a frame's first byte holds modifiers. */
export const CODE_MASK = 0x1f;

export function emptyTally() {
  return {
    // Since the process began.
    joined: 0,
    failedToJoin: 0,
    /** Owners who left and were replaced. */
    turnover: 0,
    bytes: 0,
    patches: 0,
    patchBytes: 0,
    eventFrames: 0,
    eventBytes: 0,
    replies: 0,
    steps: 0,
    /** Steps that a bot took more than a tick after they were due. */
    lateSteps: 0,
    blocksMined: 0,
    deaths: 0,
    cpuMs: 0,
    /** How long its event loop has had work. */
    busyMs: 0,
    /** By whole ms, how many inputs waited that long for their acknowledgement. */
    latencies: Array<number>(LONGEST_LATENCY_MS + 1).fill(0),
    /** How often each thing has gone wrong. */
    errors: {} as Record<string, number>,

    // At this moment, summed over the bots, each by what the server last told it.
    processes: 0,
    othersInView: 0,
    riding: 0,
    /** Since the last tally. */
    moving: 0,
    withPets: 0,
  };
}

export type Tally = ReturnType<typeof emptyTally>;

export function countFrame(tally: Tally, frame: Uint8Array): void {
  const code = (frame[0] ?? 0) & CODE_MASK;
  tally.bytes += frame.length;
  if (code === Protocol.ROOM_STATE_PATCH) {
    tally.patches++;
    tally.patchBytes += frame.length;
  } else if (code === Protocol.ROOM_DATA) {
    tally.eventFrames++;
    tally.eventBytes += frame.length;
  } else if (code === Protocol.ROOM_RESPONSE) tally.replies++;
}

export function countLatency({ latencies }: Tally, ms: number, times = 1): void {
  const bucket = Math.min(LONGEST_LATENCY_MS, Math.round(ms));
  latencies[bucket] = (latencies[bucket] ?? 0) + times;
}

export function countError({ errors }: Pick<Tally, "errors">, error: unknown, times = 1): void {
  const text = error instanceof Error ? error.message : String(error);
  errors[text] = (errors[text] ?? 0) + times;
}

export function sumTallies(tallies: readonly Tally[]): Tally {
  const sum = emptyTally();
  for (const { errors, latencies, ...counts } of tallies) {
    for (const name of Object.keys(counts) as (keyof typeof counts)[]) sum[name] += counts[name];
    for (const [ms, times] of latencies.entries()) countLatency(sum, ms, times);
    for (const [text, times] of Object.entries(errors)) countError(sum, text, times);
  }
  return sum;
}
