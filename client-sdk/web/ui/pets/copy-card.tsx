// One pet that the player owns, with everything that they can do to it.

import { STANCES } from "../../../../shared/rules/kinds.ts";
import type { PetDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { PetPortrait, VariantBadge } from "../finding/variants.tsx";
import { prospectsOf } from "../growth/prospects.ts";
import { Action } from "../parts/action.tsx";
import { Select } from "../parts/grid.tsx";
import { tip } from "../parts/tooltip.tsx";
import { type PetDialog, useSession } from "../session.ts";
import { summonKey } from "../wording.ts";
import { BackpackButton } from "./backpack.tsx";
import { Dice, scrollCount, scrollsFor } from "./scroll.tsx";
import { Powers, Recovery, Stats, tallyOf, XpBar } from "./stats.tsx";

export function CopyCard({ pet }: { pet: PetDetails }) {
  const session = useSession();
  const { game, ask, push, now } = session;
  const dialog = (name: PetDialog) => (
    <button type="button" onClick={() => push({ name, petId: pet.id })}>
      {t(`ui.pet.${name}`)}
    </button>
  );
  const isRecovering = pet.recoversAt !== undefined && pet.recoversAt > now.value;
  const hasDice = (action: "reroll" | "rerollAll") => scrollsFor(session, pet.kind, action).length > 0;

  return (
    <article class={`card copy ${pet.rarity}`} aria-label={pet.name}>
      <div class="row">
        {pet.variant && <PetPortrait pet={pet} />}
        <h2 class="rare-text">{pet.name}</h2>
        <VariantBadge pet={pet} />
        {pet.summoned && <span class="badge out">{t("ui.pet.out")}</span>}
        {pet.maxLevel > 1 && <b class="end">{t("ui.pet.levelOf", { level: pet.level, max: pet.maxLevel })}</b>}
      </div>
      <XpBar pet={pet} />
      <Recovery pet={pet} />
      {pet.stats.length + pet.hiddenStats.length > 0 && (
        <div>
          <div class="row stats-head">
            <h3>{t("ui.pet.stats")}</h3>
            {pet.stats.length > 0 && hasDice("rerollAll") && <Dice pet={pet} />}
          </div>
          <Stats pet={pet} control={(stat) => hasDice("reroll") && <Dice pet={pet} stat={stat} />} />
        </div>
      )}
      {pet.powers.length > 0 && (
        <div>
          <h3>{t("ui.pet.perks")}</h3>
          <Powers pet={pet} />
        </div>
      )}
      <div class="row wrap">
        {isRecovering ? <Revive pet={pet} /> : <Summon pet={pet} />}
        {!session.pages.value.some(({ name }) => name === "pet") && (
          <button type="button" onClick={() => push({ name: "pet", petId: pet.id })}>
            {t("ui.grow.raise")} {prospectsOf(session, pet).length > 0 && <i class="beacon" />}
          </button>
        )}
        <BackpackButton pet={pet} />
        {Boolean(pet.breeding?.timesLeft) && dialog("breed")}
        {pet.kind === "collector" && dialog("filter")}
        {pet.kind === "combat" && (
          <Select
            label={t("ui.pet.stance")}
            options={STANCES}
            value={pet.stance}
            nameOf={(stance) => t(`ui.stance.${stance}`)}
            onChange={(stance) => ask(game.stance({ pet: pet.id, stance }))}
          />
        )}
        <span class="faint end">{tallyOf(pet)}</span>
      </div>
      <div class="row wrap lesser">
        {dialog("rename")}
        {dialog("transfer")}
        {dialog("history")}
        {dialog("delete")}
      </div>
    </article>
  );
}

export function Summon({ pet }: { pet: PetDetails }) {
  const { game, ask } = useSession();
  const { id, summoned } = pet;
  return (
    <Action class="primary" run={() => ask(summoned ? game.dismiss({ pet: id }) : game.summon({ pet: id }))}>
      {t(summonKey(pet))}
    </Action>
  );
}

function Revive({ pet }: { pet: PetDetails }) {
  const session = useSession();
  const scrolls = () => scrollCount(session, pet.kind, "revive");
  return (
    <Action
      class="primary"
      unavailable={scrolls().count === 0}
      run={() => session.ask(session.game.revive({ pet: pet.id }))}
      {...tip(() => t("ui.scroll.cost", scrolls()))}
    >
      {t("ui.pet.revive")}
    </Action>
  );
}
