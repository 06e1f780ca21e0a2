import type { PetDetails, PowerDetails } from "../../../shared/protocol/details.ts";
import { ok, type Success } from "../../../shared/protocol/results.ts";
import { unstyled } from "../../../shared/protocol/text.ts";
import { ruleOf, unitOf } from "../../../shared/rules/attributes.ts";
import { bondTier } from "../../../shared/rules/bond.ts";
import { sharingCaps } from "../../../shared/rules/caps.ts";
import { PERKS, type PerkName } from "../../../shared/rules/powers.ts";
import { xpToLeave } from "../../../shared/rules/progression.ts";
import type { Species } from "../../content/content.ts";
import { capOf } from "../../content/settings.ts";
import { nounOf, type Reader, t, termOf, variantName } from "../../content/text.ts";
import { describeAbilities } from "../abilities/known.ts";
import { backpackDetails, backpackLines } from "../bag/backpack.ts";
import { bodyOf } from "../behaviour/summon.ts";
import { describeBond } from "../growth/bond.ts";
import { markOutranked } from "../growth/boosters.ts";
import { activePowers, activeStats } from "../growth/buffs.ts";
import { skillProgress } from "../growth/grants.ts";
import type { Owner } from "../owner.ts";
import type { Pet } from "../saving/records.ts";
import { itemInfoOf } from "../scripts/item-info.ts";
import type { PetSystem } from "../system.ts";
import { fertilityOf } from "./fertility.ts";
import { kindOf } from "./select.ts";
import { variantOf } from "./variants.ts";

export type PetAnswer = { pet: PetDetails };

/** A list calls it thousands of times, so the optional fields are assigned and not spread. */
export function describePet(system: PetSystem, owner: Owner, pet: Pet, reader: Reader = owner): PetDetails {
  const { id, name, level, xp, filter, stance, kills, itemsCollected } = pet;
  const species = system.content.species.get(pet.species);
  const body = bodyOf(owner, pet);
  const { stats, powers, hiddenStats, skills, backpack, tooltip } = wordingOf(system, reader, pet, species);
  const { bond, hunger, mood } = describeBond(system, pet);
  const abilities = describeAbilities(system, owner, pet, species);
  const item = species && itemInfoOf(system, owner, pet, species);
  const details: PetDetails = {
    id,
    species: pet.species,
    kind: species?.kind ?? kindOf(pet.species),
    rarity: species?.rarity ?? "common",
    name,
    level,
    // A pet keeps its level when its species' maximum is lowered.
    maxLevel: Math.max(level, species?.progression.maxLevel ?? 1),
    xp,
    xpToNext: species ? xpToLeave(species.progression, level) : 0,
    summoned: body !== undefined,
    stats,
    hiddenStats,
    powers: body ? markOutranked(body, powers) : powers,
    filter,
    stance,
    kills,
    itemsCollected,
    bond,
    hunger,
    mood,
    tooltip: item ? [...tooltip, ...item.lore.map(unstyled)] : tooltip,
  };
  if (pet.variant) details.variant = pet.variant;
  if (body) details.body = body.key;
  if (skills) details.skills = skills;
  if (pet.recoversAt > system.now) details.recoversAt = pet.recoversAt;
  if (backpack) details.backpack = backpack;
  if (species?.breeding) details.breeding = fertilityOf(species.breeding, pet, system.now);
  if (item) details.item = item;
  if (abilities) details.abilities = abilities;
  return details;
}

type Wording = Pick<PetDetails, "backpack" | "stats" | "powers" | "hiddenStats" | "skills" | "tooltip">;

/** A pet is described again at each pickup and blow, and wording its powers is most of the cost. */
const WORDINGS = new WeakMap<Pet, { basis: unknown[]; wording: Wording }>();

function wordingOf({ content }: PetSystem, reader: Reader, pet: Pet, species: Species | undefined): Wording {
  const basis = [
    content,
    reader.content,
    reader.language,
    species,
    pet.name,
    pet.level,
    pet.stats,
    pet.backpack,
    pet.skills,
    bondTier(pet.bond),
  ];
  const known = WORDINGS.get(pet);
  if (known?.basis.every((value, index) => value === basis[index])) return known.wording;

  const stats = species ? activeStats(species, pet).map((stat) => named(reader, stat, `stat.${stat.type}`)) : [];
  const powers = species ? activePowers(species, pet).map((power) => named(reader, power)) : [];
  const hiddenStats = species?.stats.unlockLevels.filter((unlock) => unlock > pet.level) ?? [];
  const rarity = t(reader, `rarity.${species?.rarity ?? "common"}`).toLowerCase();
  const variant = variantOf(species, pet);
  const withinCap = sharingCaps((attribute) => capOf(content, attribute));
  const tooltip = [
    pet.name,
    t(reader, "petTip.level", { level: pet.level, rarity, kind: nounOf(reader, kindOf(pet.species)) }),
    ...(variant ? [t(reader, "petTip.variant", { name: variantName(reader, variant) })] : []),
    ...[...stats, ...powers].map((power) => {
      const granted = withinCap(power);
      const buff = describePower(reader, granted);
      return granted.isCapped ? t(reader, "ui.hud.capped", { buff }) : buff;
    }),
    ...hiddenStats.map((unlock) => t(reader, "petTip.hidden", { level: unlock })),
    ...backpackLines(reader, pet),
  ];
  const wording = {
    stats,
    powers,
    hiddenStats,
    skills: species && skillProgress(species, pet),
    backpack: backpackDetails(species, pet),
    tooltip,
  };
  WORDINGS.set(pet, { basis, wording });
  return wording;
}

/** A perk goes by its id, a flat bonus by its attribute's label, and a stat by that or by what its pool calls it. */
function named<T extends PowerDetails>(reader: Reader, power: T, statKey?: string): T {
  const { name, attribute } = power;
  if (statKey) {
    const term = termOf(reader, statKey, name);
    if (term !== name) return { ...power, name: term };
  } else if (Object.hasOwn(PERKS, name)) {
    return { ...power, name: t(reader, `perk.${name as PerkName}`) };
  }
  return name === ruleOf(attribute)?.label ? { ...power, name: termOf(reader, `attribute.${attribute}`, name) } : power;
}

export function describePower(reader: Reader, power: PowerDetails): string {
  const { name, value } = power;
  const unit = unitOf(power);
  const amount = Number((unit === "share" ? value * 100 : value).toFixed(1)) || 0;
  return t(reader, `petTip.${unit}`, { name, sign: amount < 0 ? "" : "+", amount });
}

export function petAnswer(
  system: PetSystem,
  owner: Owner,
  pet: Pet,
  text: string,
  reader: Reader = owner,
): Success<PetAnswer> {
  return ok(text, { pet: describePet(system, owner, pet, reader) });
}
