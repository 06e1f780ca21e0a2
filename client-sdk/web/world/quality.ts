import { drawsInSoftware } from "../art/software.ts";

export interface Quality {
  /** How many cells out the ground is drawn. */
  cells: number;
  /** Without them, each creature has a dark disc under it. */
  shadows: boolean;
  antialias: boolean;
  maxPixelRatio: number;
  /** How many companions' lights shine at once: the nearest. */
  lamps: number;
}

const QUALITIES: Record<"high" | "low", Quality> = {
  high: { cells: 4, shadows: true, antialias: true, maxPixelRatio: 2, lamps: 4 },
  low: { cells: 2, shadows: false, antialias: false, maxPixelRatio: 1, lamps: 1 },
};

/** `asked` is whatever the address says. */
export function chooseQuality(asked: string | null): Quality {
  if (asked === "high" || asked === "low") return QUALITIES[asked];
  const probe = document.createElement("canvas").getContext("webgl2");
  const slow = !probe || drawsInSoftware(probe);
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return slow ? QUALITIES.low : QUALITIES.high;
}
