// A species file, plus everything that it leaves to its kind or to other files.

import type { Look } from "../../../shared/protocol/catalog.ts";
import type { AddedAttributes } from "../../../shared/rules/attributes.ts";
import { whyNotForKind } from "../../../shared/rules/kind-keys.ts";
import type { PetKind } from "../../../shared/rules/kinds.ts";
import { bonusPower, perkPower } from "../../../shared/rules/powers.ts";
import { type Progression, xpToLeave } from "../../../shared/rules/progression.ts";
import type { SkillTree } from "../../../shared/rules/skills.ts";
import type { StatRules } from "../../../shared/rules/stats.ts";
import type { Fragment, MobType, Species, XpSource } from "../content.ts";
import { nameFromId } from "../names.ts";
import type { Config } from "../schemas/config.ts";
import { lookSchema } from "../schemas/fields.ts";
import type { SpeciesFile } from "../schemas/species.ts";
import type { StatPool } from "../schemas/stat-pool.ts";
import { breedingOf } from "./breeding.ts";
import { evolutionsOf } from "./evolutions.ts";
import { plainName } from "./item-info.ts";
import { modifiersOf } from "./skill-trees.ts";
import { boostersOf, costCurve } from "./upgrades.ts";
import type { Entry } from "./validate.ts";
import { variantsOf } from "./variants.ts";

export const NO_POOL = "none";
const COMPANION_HEIGHT = 0.6;
const ITEM_PREFIXES = { collector: "Pet_Egg", combat: "Battle_Rune", mount: "Mount_Horn", companion: "Companion_Egg" };

export interface SpeciesDeps {
  config: Config;
  statPool: StatPool;
  mobs: ReadonlyMap<string, MobType>;
  fragments: ReadonlyMap<string, Fragment>;
  skillTrees: ReadonlyMap<string, SkillTree>;
  attributes: AddedAttributes;
}

export function splitSpeciesId(id: string): { kind: PetKind; shortName: string } {
  const [kind, shortName = ""] = id.split("/");
  return { kind: kind as PetKind, shortName };
}

export function usualItemId(speciesId: string, binding: string | undefined): string {
  const { kind, shortName } = splitSpeciesId(speciesId);
  return itemIdFor(binding === "account" && kind !== "companion" ? "Egg_PetsPlus" : ITEM_PREFIXES[kind], shortName);
}

export function fragmentItemId(shortName: string): string {
  return itemIdFor("Pet_Fragment", shortName);
}

function itemIdFor(prefix: string, shortName: string): string {
  return `${prefix}_${shortName.toLowerCase().replace(/(?<=^|_)[a-z]/g, (initial) => initial.toUpperCase())}`;
}

export function resolveSpecies(entry: Entry<SpeciesFile>, deps: SpeciesDeps): Species {
  const { displayName, progression, maxLevel, baseXpPerLevel, xpScaleFactor, costPerLevel, ...others } = entry.value;
  const { statPool, perks, bonuses, ...scripted } = others;
  const {
    variables,
    upgrades,
    exp,
    actions,
    abilities,
    "item-info": info,
    "booster-identifier": _,
    ...file
  } = scripted;
  const { kind, shortName } = splitSpeciesId(entry.id);
  const mob = file.entityType === undefined ? undefined : deps.mobs.get(file.entityType);
  const fragment = deps.fragments.get(entry.id);
  const binding = file.binding ?? (kind === "companion" && (fragment || !file.code) ? "account" : "item");
  if (fragment && file.code && !file.binding) {
    const advice = 'Choose another code for a pet of your own, or say "binding: account".';
    entry.faultWithin(`This adds to the companion ${entry.id}, which has no item. ${advice}`, ["code"], "key", true);
  }
  if (fragment && binding === "item") {
    entry.fault("A companion that acquisition.json unlocks by fragments must be account-bound.", ["binding"]);
  }
  perks.forEach((perk, index) => {
    if (perks.indexOf(perk) < index) entry.fault(`The perk ${perk} is listed twice.`, ["perks", index]);
  });
  for (const key of Object.keys(entry.value)) {
    const cause = whyNotForKind(key, kind);
    if (cause && entry.says([key])) entry.warn(`${key} has no effect: ${cause}.`, [key]);
  }
  const look = lookOf(entry, kind, mob);
  return {
    ...file,
    id: entry.id,
    kind,
    shortName,
    name: displayName ?? plainName(info?.name) ?? mob?.name ?? nameFromId(spaced(file.code) ?? shortName),
    tags: file.tags.flatMap((line) => line.split(",").flatMap((tag) => tag.trim() || [])),
    binding,
    itemId: file.itemId ?? usualItemId(entry.id, binding),
    permission: file.permission ?? `pets.species.${kind}.${shortName}`,
    progression: progressionOf(entry, kind, deps.config),
    xpSources: { ...usualXpSources(kind, deps.config), ...file.xpSources },
    stats: statRulesOf(statPool ?? kind, entry.value, deps.statPool),
    powers: [
      ...perks.map((perk) => perkPower(perk, deps.config.perkScaling[perk])),
      ...Object.entries(bonuses).map(([attribute, amount = 0]) => bonusPower(attribute, amount, deps.attributes)),
      ...boostersOf(entry, deps.attributes),
    ],
    skillTree: deps.skillTrees.get(file.skillTree ?? ""),
    evolutions: evolutionsOf(entry.value, kind),
    bondBonuses: modifiersOf(file.bondBonuses ?? deps.config.bond.bonuses[kind] ?? {}, deps.attributes),
    fragment,
    breeding: breedingOf(entry, kind),
    look,
    variants: variantsOf(entry, kind, look, deps),
  };
}

/** "MagicApple" is two words. */
function spaced(code: string | undefined): string | undefined {
  return code?.replace(/(?<=[a-z])(?=[A-Z])|[ -]/g, "_");
}

function progressionOf(entry: Entry<SpeciesFile>, kind: PetKind, config: Config): Progression {
  const { progression, rarity, baseXpPerLevel, xpScaleFactor, costPerLevel, code, upgrades } = entry.value;
  const isLinear = code !== undefined || (kind === "companion" && (upgrades || entry.says(["exp"])));
  const curve = progression ?? (isLinear ? "linear" : kind === "companion" ? "none" : "exponential");
  const maxLevel = upgrades?.["max-level"] ?? entry.value.maxLevel ?? config.rarityMaxLevels[rarity];
  const cost = upgrades?.["cost-per-level"];
  if (cost !== undefined && curve !== "none") return costCurve(entry, cost, maxLevel);
  if (curve === "none") {
    if (entry.says(["maxLevel"]) && maxLevel > 1 && !progression) {
      entry.fault('A companion has no levels unless its progression is "linear" or "exponential".', ["maxLevel"]);
    }
    return { curve, maxLevel: 1 };
  }
  if (curve === "linear") return { curve, maxLevel, costPerLevel };
  const exponential = { curve, maxLevel, baseXpPerLevel, xpScaleFactor };
  if (!Number.isFinite(xpToLeave(exponential, maxLevel - 1))) {
    entry.fault(
      "The last level would cost infinite XP. Lower xpScaleFactor or maxLevel.",
      ["xpScaleFactor"],
      ["maxLevel"],
    );
  }
  return exponential;
}

function usualXpSources(kind: PetKind, { xpSources }: Config): Record<XpSource, number> {
  const collects = (amount: number) => (kind === "collector" ? amount : 0);
  return {
    mobKill: collects(xpSources.mobKill),
    blockBreak: collects(xpSources.blockBreak),
    crafting: collects(xpSources.crafting),
    itemPickup: collects(xpSources.itemPickup),
    damageDealt: kind === "combat" ? 1 : 0,
    blockRidden: kind === "mount" ? 0.2 : 0,
  };
}

function statRulesOf(poolId: string, { rarity }: SpeciesFile, statPool: StatPool): StatRules {
  const pool = Object.hasOwn(statPool.pools, poolId) ? statPool.pools[poolId] : undefined;
  const rules = { ...statPool.rarityRules[rarity], maxSameType: statPool.maxSameType };
  return pool ? { ...rules, pool } : { ...rules, pool: {}, unlockLevels: [] };
}

/** What the file says of its look goes over its mob's. A companion is a small, floating version of its mob. */
function lookOf(entry: Entry<SpeciesFile>, kind: PetKind, mob: MobType | undefined): Look {
  const own = Object.entries(entry.value.look ?? {}).filter(([key]) => entry.says(["look", key]));
  return {
    ...(mob?.look ?? lookSchema.parse({})),
    ...(kind === "companion" && { height: COMPANION_HEIGHT, hovers: true }),
    ...Object.fromEntries(own),
  };
}
