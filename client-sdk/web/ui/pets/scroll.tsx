// Spending scrolls: the compendium's dice, and the window that using a scroll opens.
import type { PetKind, ScrollAction } from "../../../../shared/rules/kinds.ts";
import type { CatalogItem, PetDetails, StatDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { Action } from "../parts/action.tsx";
import { Icon } from "../parts/icons.tsx";
import { tip } from "../parts/tooltip.tsx";
import { useClose, Window } from "../parts/window.tsx";
import { type Session, useSession } from "../session.ts";
import { Stats } from "./stats.tsx";

export function scrollsFor({ catalog }: Session, kind: PetKind, action: ScrollAction): CatalogItem[] {
  return catalog.value.items.filter(({ scroll }) => scroll?.kind === kind && scroll.action === action);
}

export function scrollCount(session: Session, kind: PetKind, action: ScrollAction) {
  const scrolls = scrollsFor(session, kind, action);
  return { scroll: scrolls[0]?.name ?? "", count: scrolls.reduce((sum, { id }) => sum + session.carried(id), 0) };
}

/** With `stat` it rerolls that one at once. Without, it asks before it rerolls them all. */
export function Dice({ pet, stat }: { pet: PetDetails; stat?: StatDetails }) {
  const session = useSession();
  const scrolls = () => scrollCount(session, pet.kind, stat ? "reroll" : "rerollAll");
  async function roll() {
    if (stat) await session.ask(session.game.reroll({ pet: pet.id, stat: stat.index }));
    else session.push({ name: "scroll", petId: pet.id, scroll: "rerollAll" });
  }
  return (
    <Action
      class="dice icon-button"
      aria-label={stat ? t("ui.scroll.rerollStat", { stat: stat.name }) : t("ui.scroll.rerollAll")}
      unavailable={scrolls().count === 0}
      run={roll}
      {...tip(() => t("ui.scroll.cost", scrolls()))}
    >
      <Icon name="dice" />
    </Action>
  );
}

export function Scroll({ pet, scroll }: { pet: PetDetails; scroll: Exclude<ScrollAction, "revive"> }) {
  const session = useSession();
  const close = useClose();
  const scrolls = scrollCount(session, pet.kind, scroll);
  const keepType = scroll.startsWith("refine");
  const isForAll = scroll.endsWith("All");
  const roll = (stat?: number) => session.ask(session.game.reroll({ pet: pet.id, stat, keepType }));
  const control = ({ name, index }: StatDetails) => (
    <Action
      aria-label={t(`ui.scroll.${scroll}Stat`, { stat: name })}
      unavailable={scrolls.count === 0}
      run={() => roll(index)}
    >
      {t(`ui.scroll.${scroll}`)}
    </Action>
  );
  return (
    <Window title={scrolls.scroll} size="small">
      <p>{t(`ui.scroll.about.${scroll}`, { name: pet.name })}</p>
      <Stats pet={pet} control={isForAll ? undefined : control} />
      <p class="faint">{t("ui.scroll.cost", scrolls)}</p>
      <div class="row ends">
        <button type="button" onClick={close}>
          {t("ui.done")}
        </button>
        {isForAll && (
          <Action class="primary" unavailable={scrolls.count === 0} run={() => roll()}>
            {t(`ui.scroll.${scroll}`)}
          </Action>
        )}
      </div>
    </Window>
  );
}
