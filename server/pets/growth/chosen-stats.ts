import type { PetData } from "../../../shared/protocol/pet-data.ts";
import { isRefusal, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import type { StatType } from "../../../shared/rules/powers.ts";
import { clampStat, isUnlocked, rollStatValue, type Stat } from "../../../shared/rules/stats.ts";
import type { Species } from "../../content/content.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";

export interface StatChoice {
  type: StatType;
  base?: number | undefined;
  perLevel?: number | undefined;
}

/**
 * The stats that an operator chose, if a pet of that species and level could have them. What the choices leave out is
 * as in `kept`, or else rolled.
 */
export function chosenStats(
  system: PetSystem,
  species: Species,
  level: number,
  choices: StatChoice[],
  kept: readonly Stat[] = [],
): Stat[] | Refusal {
  const rules = species.stats;
  const stats: Stat[] = [];
  for (const [slot, { type, base, perLevel }] of choices.entries()) {
    const fault = (cause: string) => refuse("invalid_request", `stats.${slot}: ${cause}.`);
    const old = kept[slot]?.type === type ? kept[slot] : undefined;
    if (old && base === undefined && perLevel === undefined) {
      stats.push(old);
      continue;
    }
    if (!isUnlocked(rules, slot, level)) {
      return fault(`a level ${level} ${species.name} has room for ${slot} ${slot === 1 ? "stat" : "stats"}`);
    }
    const range = rules.pool[type];
    const rolled = old ?? rollStatValue(system.random, rules, type);
    if (!range || !rolled) return fault(`the species ${species.name} can have ${Object.keys(rules.pool).join(", ")}`);
    const others = [...choices, ...kept.slice(choices.length)].filter((_, at) => at < slot || (at > slot && kept[at]));
    if (!old && others.filter((stat) => stat.type === type).length >= rules.maxSameType) {
      return fault(`a pet can have ${type} at most ${rules.maxSameType === 1 ? "once" : `${rules.maxSameType} times`}`);
    }
    const stat = { type, base: base ?? rolled.base, perLevel: perLevel ?? rolled.perLevel };
    const allowed = clampStat(rules, stat);
    if (allowed.base !== stat.base) return fault(`base must be from ${range.minBase} to ${range.maxBase}`);
    if (allowed.perLevel !== stat.perLevel) {
      return fault(`perLevel must be from ${range.minPerLevel} to ${range.maxPerLevel}`);
    }
    stats.push(stat);
  }
  return [...stats, ...kept.slice(stats.length)];
}

export function levelRefusal({ name, progression: { maxLevel } }: Species, level: number): Refusal | undefined {
  return level > maxLevel ? refuse("invalid_request", `The species ${name} goes up to level ${maxLevel}.`) : undefined;
}

/** What a pet that is given starts with. */
export function startOf(
  system: PetSystem,
  species: Species,
  {
    level = 1,
    stats: choices = [],
    data = {},
    variant,
  }: {
    variant?: string | undefined;
    level?: number | undefined;
    stats?: StatChoice[] | undefined;
    data?: PetData | undefined;
  },
): (Pick<Pet, "level" | "stats" | "data"> & { variant?: string }) | Refusal {
  const stats =
    levelRefusal(species, level) ?? variantRefusal(species, variant) ?? chosenStats(system, species, level, choices);
  return isRefusal(stats) ? stats : { level, stats, data, variant };
}

function variantRefusal({ name, variants }: Species, variant: string | undefined): Refusal | undefined {
  const ids = variants.map(({ id }) => id);
  if (!variant || ids.includes(variant)) return undefined;
  return refuse(
    "invalid_request",
    `The species ${name} has no variant "${variant}". It has ${ids.join(", ") || "none"}.`,
  );
}
