import type { Encoding } from "../server/replication/encodings.ts";
import type { TransportName } from "../shared/protocol/status.ts";
import type { ScenarioName } from "./scenarios.ts";

export const MAX_OWNERS = 10_000;

/** The flags of `menagerie loadtest`. */
export interface LoadtestOptions {
  scenario: ScenarioName;
  owners: number;
  seconds?: number;
  warmup: number;
  ramp: number;
  processes?: number;
  /** The search ends when it has the answer to within this many percent. */
  findMax?: number;
  json?: boolean;
  html?: string;
  // A server of its own.
  transport?: TransportName | undefined;
  encoding?: Encoding;
  bare?: boolean;
  profile?: string;
  // A running server.
  url?: string;
  adminToken?: string;
  world?: string;
}
