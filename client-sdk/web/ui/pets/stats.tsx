// A pet's level, stats and perks, wherever they are shown.

import type { ComponentChildren } from "preact";
import type { PetDetails, PowerDetails, StatDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { VariantBadge } from "../finding/variants.tsx";
import { Bar } from "../parts/bar.tsx";
import { Icon } from "../parts/icons.tsx";
import { Spans } from "../parts/spans.tsx";
import { useSession } from "../session.ts";
import { amountOf, countdown } from "../wording.ts";
import { Fertility } from "./breeding.tsx";
import { Packed } from "./packed.tsx";

export function PowerRow({ power, children }: { power: PowerDetails; children?: ComponentChildren }) {
  const { name, value, nextValue = value } = power;
  const cap = useSession().catalog.value.caps[power.attribute] ?? Infinity;
  return (
    <li>
      <span class="stat-name">{name}</span>
      <b>{amountOf(power)}</b>
      {value > cap && <small class="cap">{t("ui.pet.cap", { amount: amountOf({ ...power, value: cap }) })}</small>}
      {value <= cap && nextValue !== value && (
        <small>{t("ui.pet.nextValue", { amount: amountOf({ ...power, value: nextValue }) })}</small>
      )}
      {children}
    </li>
  );
}

/** `control` goes at the end of each unlocked stat's row. */
export function Stats({ pet, control }: { pet: PetDetails; control?(stat: StatDetails): ComponentChildren }) {
  return (
    <ul class="stats">
      {pet.stats.map((stat) => (
        <PowerRow key={stat.index} power={stat}>
          {control?.(stat)}
        </PowerRow>
      ))}
      {pet.hiddenStats.map((level, index) => (
        <li key={`hidden ${index}`} class="faint">
          <Icon name="lock" /> {t("ui.pet.hiddenStat", { level })}
        </li>
      ))}
    </ul>
  );
}

export function Powers({ pet }: { pet: PetDetails }) {
  return (
    <ul class="stats">
      {pet.powers.map((power) => (
        <PowerRow key={power.name} power={power} />
      ))}
    </ul>
  );
}

export function XpBar({ pet: { xp, xpToNext, maxLevel } }: { pet: PetDetails }) {
  if (maxLevel === 1) return null;
  const text = xpToNext === 0 ? t("ui.pet.maxed") : t("ui.pet.xp", { xp: Math.floor(xp), of: xpToNext });
  return <Bar kind="xp" label={t("ui.pet.xpLabel")} value={xp} max={xpToNext} text={text} />;
}

export function tallyOf({ kind, kills, itemsCollected }: PetDetails): string | undefined {
  if (kind === "collector") return t("ui.pet.collected", { count: itemsCollected });
  return kind === "combat" ? t("ui.pet.kills", { count: kills }) : undefined;
}

export function Recovery({ pet: { recoversAt } }: { pet: PetDetails }) {
  const { now } = useSession();
  if (!recoversAt || recoversAt <= now.value) return null;
  return <p class="bad">{t("ui.pet.recovering", { time: countdown(recoversAt - now.value) })}</p>;
}

export function Lore({ info }: { info: PetDetails["item"] }) {
  return info?.lore.map((spans, index) => (
    <p key={index}>
      <Spans spans={spans} />
    </p>
  ));
}

/** For tooltips and trades. The species is always named, since a pet can be renamed to pass for another. */
export function PetSummary({ pet }: { pet: PetDetails }) {
  const species = useSession().species.value.get(pet.species)?.name ?? pet.species;
  return (
    <div class={`summary ${pet.rarity}`}>
      <strong class="rare-text">{pet.item ? <Spans spans={pet.item.name} /> : pet.name}</strong>
      <p class="faint">{t("ui.pet.summary", { level: pet.level, rarity: t(`rarity.${pet.rarity}`), species })}</p>
      <VariantBadge pet={pet} />
      <Stats pet={pet} />
      <Powers pet={pet} />
      <Packed stacks={pet.backpack?.slots} />
      <Fertility pet={pet} />
      <Lore info={pet.item} />
      <Recovery pet={pet} />
    </div>
  );
}
