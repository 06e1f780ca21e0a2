// Numbers and names, in the player's language.
import { type Modifier, unitOf } from "../../../shared/rules/attributes.ts";
import { RARITIES, type Rarity } from "../../../shared/rules/kinds.ts";
import type { Power } from "../../../shared/rules/powers.ts";
import type { PetDetails } from "../../index.ts";
import { language, t, translated } from "../messages.ts";

/** "+81.5%", "+2.5 blocks". */
export function amountOf({ value, ...target }: Modifier): string {
  const unit = unitOf(target);
  const style = unit === "share" ? "percent" : "decimal";
  const amount = value.toLocaleString(language.value, { style, maximumFractionDigits: 1, signDisplay: "exceptZero" });
  const count = Math.round(Math.abs(value) * 10) / 10;
  return unit === "blocks" || unit === "perSecond" ? t(`ui.unit.${unit}`, { amount, count }) : amount;
}

/** "Damage +4%". An attribute that a game has added may have no message. */
export function modifierText(modifier: Modifier): string {
  const name = translated(`attribute.${modifier.attribute}`, modifier.attribute);
  return t("ui.hud.buff", { name, amount: amountOf(modifier) });
}

/** A species' perk or bonus as a pet of level 1 has it. */
export function atFirstLevel({ source, name, attribute, unit, base }: Power): Modifier & { name: string } {
  if (unit) return { name, attribute, unit, value: base };
  return { name: t(source === "perk" ? `perk.${name}` : `attribute.${attribute}`), attribute, value: base };
}

/** The message for the button that brings a pet out, or sends it home. */
export function summonKey({ kind, summoned }: PetDetails): string {
  if (kind === "mount") return summoned ? "ui.pet.dismount" : "ui.pet.ride";
  return summoned ? "ui.pet.dismiss" : "ui.pet.summon";
}

export function progress(have: number, of: number): string {
  return t("ui.progress", { have: Math.floor(have), of: Math.floor(of) });
}

/** "14:05". */
export function countdown(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function rarityOfQuality(quality = 0): Rarity {
  return RARITIES[quality] ?? "legendary";
}
