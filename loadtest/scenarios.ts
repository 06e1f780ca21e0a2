import { homeOf, type Spot, TOWN, WORLD_ID } from "./workload.ts";

export interface Scenario {
  /** Both are defaults. */
  owners: number;
  world: string;
  /** The default length of the measured window. */
  seconds: number;
  /** For each bot process, or each 400 owners if that is more. */
  joinsAtOnce: number;
  home(owner: number, owners: number): Spot;
  /** Hunts begin up to this far from home, where all would otherwise go for the same mob. */
  huntBlocks?: number;
  /** The species of a pet that the operator gives this owner, to have out besides those of the starter kit. */
  companion?(owner: number): string | undefined;
  /** How long an owner stays, on average, before another takes their place. */
  staySeconds?: number;
  /** The window is measured twice: without abusers, and then with them. The server gets a wide world and a big one. */
  hasAbusers?: boolean;
}

const spread: Scenario = { owners: 50, world: WORLD_ID, seconds: 30, joinsAtOnce: 32, home: homeOf };
const crowd: Scenario = { ...spread, home: () => ({ x: 0, z: 0 }), huntBlocks: 16 };

const DEFINITIONS = {
  spread,
  crowd,
  town: {
    ...crowd,
    owners: 200,
    world: TOWN.world,
    companion: (owner) => TOWN.companions[owner % TOWN.companions.length],
  },
  "join-storm": { ...spread, seconds: 10, joinsAtOnce: Number.POSITIVE_INFINITY },
  soak: { ...spread, seconds: 900, staySeconds: 180 },
  abuse: { ...spread, owners: 200, hasAbusers: true },
} satisfies Record<string, Scenario>;

export type ScenarioName = keyof typeof DEFINITIONS;
export const SCENARIOS: Record<ScenarioName, Scenario> = DEFINITIONS;
