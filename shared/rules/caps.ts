import type { Modifier } from "./attributes.ts";

export type Capped<T> = T & { isCapped: boolean };

/**
 * For listing bonuses so that they add up to what applies. The function gives each what those before it have left of
 * its attribute's cap. Bonuses of different `holder`s do not share a cap.
 */
export function sharingCaps(capOf: (attribute: string) => number | undefined) {
  const used = new Map<string, number>();
  return <T extends Modifier>(bonus: T, holder = ""): Capped<T> => {
    const pool = `${holder} ${bonus.attribute}`;
    const [before, cap] = [used.get(pool) ?? 0, capOf(bonus.attribute) ?? Infinity];
    const after = before + bonus.value;
    used.set(pool, after);
    const isCapped = Math.max(before, after) > cap;
    return { ...bonus, isCapped, value: isCapped ? Math.min(after, cap) - Math.min(before, cap) : bonus.value };
  };
}
