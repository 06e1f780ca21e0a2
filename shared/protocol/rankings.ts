/** What pets are ranked by. */
export const RANKINGS = ["level", "kills", "items"] as const;
export type RankingName = (typeof RANKINGS)[number];

export const MAX_RANKED_PETS = 100;

export interface RankingQuery {
  by: RankingName;
  /** A species' id. Without one, all are ranked together. */
  species?: string | undefined;
  limit: number;
}

export interface RankedPet {
  /** From 1. Pets with the same value share a rank. */
  rank: number;
  petId: string;
  name: string;
  species: string;
  variant: string;
  /** Its owner's name. */
  owner: string;
  /** Its level, its kills or the items that it has collected, as last saved. */
  value: number;
}

export interface Ranking extends Omit<RankingQuery, "limit"> {
  pets: RankedPet[];
}
