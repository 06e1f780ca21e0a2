import type { StatDetails } from "./details.ts";
import type { RefusalCode } from "./results.ts";

export interface BreedingDetails {
  timesBred: number;
  /** 0 for a starter pet. */
  timesLeft: number;
  /** While it rests: when that ends, in ms since 1970. */
  readyAt?: number;
}

export interface PossibleYoung {
  species: string;
  chance: number;
  /** That a stat is rolled afresh, and not inherited. */
  freshChance: number;
  /**
   * One for each of its stat slots: the level that unlocks it, and what each parent can pass on, with the value that
   * it has at the young's maximum level. With nothing in `from`, it is a fresh roll.
   */
  stats: { level: number; from: (StatDetails & { petId: string })[] }[];
}

export interface BreedingPreview {
  /** The ids of the two pets that the request's names meant. */
  parents: [string, string];
  /** By item id. */
  cost: Record<string, number>;
  young: PossibleYoung[];
  /** How `breed` would be refused right now. */
  obstacle?: { code: RefusalCode; text: string };
}
