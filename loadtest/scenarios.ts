import { homeOf, type Spot } from "./workload.ts";

interface Scenario {
  /** The default length of the measured window. */
  seconds: number;
  /** For each bot process. */
  joinsAtOnce: number;
  home(owner: number, owners: number): Spot;
  /** Hunts begin up to this far from home, where all would otherwise go for the same mob. */
  huntBlocks?: number;
  /** How long an owner stays, on average, before another takes their place. */
  staySeconds?: number;
  /** The window is measured twice: without abusers, and then with them. */
  hasAbusers?: boolean;
}

const spread: Scenario = { seconds: 30, joinsAtOnce: 32, home: homeOf };

const DEFINITIONS = {
  spread,
  crowd: { ...spread, home: () => ({ x: 0, z: 0 }), huntBlocks: 16 },
  "join-storm": { ...spread, seconds: 10, joinsAtOnce: Number.POSITIVE_INFINITY },
  soak: { ...spread, seconds: 900, staySeconds: 180 },
  abuse: { ...spread, hasAbusers: true },
} satisfies Record<string, Scenario>;

export type ScenarioName = keyof typeof DEFINITIONS;
export const SCENARIOS: Record<ScenarioName, Scenario> = DEFINITIONS;
