// A card for each pet that is out, and for one that is recovering.
import { PET_KINDS } from "../../../../shared/rules/kinds.ts";
import type { PetDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { Bar } from "../parts/bar.tsx";
import { Portrait } from "../parts/portrait.tsx";
import { tip } from "../parts/tooltip.tsx";
import { isOnlyVisual } from "../pets/species.tsx";
import { PetSummary, Recovery, tallyOf, XpBar } from "../pets/stats.tsx";
import { useSession } from "../session.ts";
import { amountOf } from "../wording.ts";
import { type Buff, withinCaps } from "./buffs.ts";
import { hudPreferences } from "./preferences.ts";

export function PetHud() {
  const { catalog, me, now, pages } = useSession();
  const { x, y, layout, scale, opacity, visible } = hudPreferences(catalog.value);
  const pets = [...me.pets.value.values()];
  const shown = PET_KINDS.flatMap((kind) => {
    const ofKind = pets.filter((pet) => pet.kind === kind);
    return (
      ofKind.find((pet) => pet.summoned) ?? ofKind.find((pet) => pet.recoversAt && pet.recoversAt > now.value) ?? []
    );
  });
  const buffs = withinCaps(
    shown.filter(({ summoned }) => summoned),
    catalog.value.caps,
  );
  const isBeingSet = pages.value.at(-1)?.name === "hud";
  if (!visible || (shown.length === 0 && !isBeingSet)) return null;
  return (
    <div class="hud-area">
      <section
        class={`pet-hud ${layout}`}
        data-top-right={x > 60 && y < 50}
        aria-label={t("ui.hud.label")}
        style={{ "--x": `${x}%`, "--y": `${y}%`, "--scale": scale / 100, opacity: opacity / 100 }}
      >
        {shown.map((pet) => (
          <Card key={pet.id} pet={pet} powers={buffs.get(pet) ?? []} />
        ))}
        {shown.length === 0 && <p class="hud-card faint">{t("ui.hud.sample")}</p>}
      </section>
    </div>
  );
}

function Card({ pet, powers }: { pet: PetDetails; powers: readonly Buff[] }) {
  const { species, me } = useSession();
  const buffs = powers.map((power) => {
    const plain = t("ui.hud.buff", { name: power.name, amount: amountOf(power) });
    const buff = power.isCapped ? t("ui.hud.capped", { buff: plain }) : plain;
    return power.attribute === "calmSpeed" && me.vitals.value.inCombat ? t("ui.hud.paused", { buff }) : buff;
  });
  const known = species.value.get(pet.species);
  const footer = known && isOnlyVisual(known) ? [t("ui.species.noBonus")] : buffs;
  return (
    <article class={`hud-card ${pet.rarity}`} aria-label={pet.name}>
      <span class="ring" {...tip(() => <PetSummary pet={pet} />)}>
        <Portrait look={known?.look} grey={!pet.summoned} />
      </span>
      <div>
        <p class="row spread faint">
          <span>{t(`kind.${pet.kind}`)}</span>
          {pet.maxLevel > 1 && <b>{t("ui.pet.level", { level: pet.level })}</b>}
        </p>
        <strong class="rare-text">{pet.name}</strong>
        <XpBar pet={pet} />
        {pet.kind === "combat" && pet.body && <Health body={pet.body} />}
        <Recovery pet={pet} />
      </div>
      {pet.summoned && (
        <footer>
          {footer.map((text, index) => (
            <span key={index}>{text}</span>
          ))}
          {tallyOf(pet) && <span class="faint">{tallyOf(pet)}</span>}
        </footer>
      )}
    </article>
  );
}

function Health({ body }: { body: string }) {
  const { health = 0, maxHealth = 0 } = useSession().sample((game) => game.state.pets.get(body)) ?? {};
  return maxHealth > 0 ? (
    <Bar kind="health" label={t("ui.vitals.health")} value={Math.ceil(health)} max={maxHealth} />
  ) : null;
}
