import type { Encoding } from "../server/replication/encodings.ts";
import type { TransportName } from "../shared/protocol/status.ts";
import type { ThinningSetting } from "../shared/protocol/thinning.ts";
import type { Checkout } from "./checkout.ts";
import type { Bar } from "./report/figures.ts";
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
  /** What a load must keep to in that search. */
  bar: Bar;
  json?: boolean;
  html?: string;
  // A server of its own.
  transport?: TransportName | undefined;
  encoding?: Encoding;
  thinning?: ThinningSetting;
  bare?: boolean;
  profile?: string | undefined;
  // A comparison with the server of another checkout.
  against?: string;
  againstOwners?: number;
  rounds: number;
  /** Not a flag: whose turn it is. */
  checkout?: Checkout;
  // A running server.
  url?: string;
  adminToken?: string;
  world?: string;
}
