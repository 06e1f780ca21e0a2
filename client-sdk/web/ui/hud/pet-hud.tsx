// A card for each pet that is out, and for those that are recovering while there is room.

import { MAX_PARTY, PET_KINDS } from "../../../../shared/rules/kinds.ts";
import type { PetDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { PetPortrait } from "../finding/variants.tsx";
import { MoodFace } from "../growth/care.tsx";
import { prospectsOf } from "../growth/prospects.ts";
import { Action } from "../parts/action.tsx";
import { Bar } from "../parts/bar.tsx";
import { Icon } from "../parts/icons.tsx";
import { tip } from "../parts/tooltip.tsx";
import { isOnlyVisual } from "../pets/species.tsx";
import { PetSummary, Recovery, tallyOf, XpBar } from "../pets/stats.tsx";
import { useSession } from "../session.ts";
import { amountOf } from "../wording.ts";
import { type Buff, withinCaps } from "./buffs.ts";
import { keepFocus } from "./menu.tsx";
import { hudPreferences } from "./preferences.ts";

const INVITATIONS = { care: "ui.grow.feed", skills: "ui.skills.points", evolution: "ui.grow.evolve" };

export function PetHud() {
  const { catalog, me, now, pages } = useSession();
  const { x, y, layout, scale, opacity, visible } = hudPreferences(catalog.value);
  const pets = [...me.pets.value.values()];
  const out = pets.filter(({ summoned }) => summoned);
  const recovering = pets.filter(({ summoned, recoversAt = 0 }) => !summoned && recoversAt > now.value);
  const shown = [...out, ...recovering]
    .slice(0, MAX_PARTY)
    .sort((a, b) => PET_KINDS.indexOf(a.kind) - PET_KINDS.indexOf(b.kind));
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
  const session = useSession();
  const { species, me, game, ask, open } = session;
  const prospects = prospectsOf(session, pet);
  const buffs = powers.map((power) => {
    const plain = t("ui.hud.buff", { name: power.name, amount: amountOf(power) });
    const buff = power.isCapped ? t("ui.hud.capped", { buff: plain }) : plain;
    return power.attribute === "calmSpeed" && me.vitals.value.inCombat ? t("ui.hud.paused", { buff }) : buff;
  });
  const known = species.value.get(pet.species);
  const footer = known && isOnlyVisual(known) ? [t("ui.species.noBonus")] : buffs;
  return (
    <article class={`hud-card ${pet.rarity}`} aria-label={pet.name}>
      <button
        type="button"
        class="ring"
        aria-label={t("ui.grow.open", { name: pet.name })}
        onMouseDown={keepFocus}
        onClick={() => open({ name: "pet", petId: pet.id })}
        {...tip(() => <PetSummary pet={pet} />)}
      >
        <PetPortrait pet={pet} grey={!pet.summoned} />
        <MoodFace pet={pet} />
        {prospects.length > 0 && <i class="beacon" />}
      </button>
      <div>
        <p class="row spread faint">
          <span>
            {t(`kind.${pet.kind}`)} · {t(`mood.${pet.mood}`)}
          </span>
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
          {prospects.length > 0 && (
            <p class="prospects">
              {prospects.map((tab) => (
                <button
                  type="button"
                  key={tab}
                  class="primary"
                  onMouseDown={keepFocus}
                  onClick={() => open({ name: "pet", petId: pet.id, tab })}
                >
                  {t(INVITATIONS[tab], { count: pet.skills?.points ?? 0 })}
                </button>
              ))}
            </p>
          )}
        </footer>
      )}
      {pet.summoned && (
        <Action
          class="send-home"
          aria-label={t("ui.party.dismiss", { name: pet.name })}
          onMouseDown={keepFocus}
          run={() => ask(game.dismiss({ pet: pet.id }))}
        >
          <Icon name="close" />
        </Action>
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
