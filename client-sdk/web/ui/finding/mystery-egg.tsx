// What a mystery egg may hatch, shown before it is opened.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Answer, PetDetails } from "../../../index.ts";
import { language, t, textOf } from "../../messages.ts";
import { Action } from "../parts/action.tsx";
import { Bar } from "../parts/bar.tsx";
import { Portrait } from "../parts/portrait.tsx";
import { Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";
import { PetPortrait, VariantBadge } from "./variants.tsx";

export function MysteryEgg({ itemId }: { itemId: string }) {
  const { game, ask, me, species, itemName, carried } = useSession();
  const loaded = useSignal<Answer<"eggOdds"> | undefined>(undefined);
  const hatched = useSignal<PetDetails | undefined>(undefined);
  const load = async () => {
    loaded.value = await game.eggOdds({ item: itemId });
  };
  useEffect(() => void load(), [itemId]);

  // The smallest stack, since the last egg of one leaves its slot to the pet.
  const [stack] = me.inventory.value.filter((each) => each.itemId === itemId).sort((a, b) => a.quantity - b.quantity);
  async function openOne() {
    const opened = stack && (await ask(game.use({ slot: stack.slot })));
    if (opened?.ok && opened.data.action === "hatched") hatched.value = opened.data.pet;
    await load();
  }

  const answer = loaded.value;
  if (!answer?.ok) {
    return (
      <Window title={itemName(itemId)} size="small">
        <p class="empty">{answer ? textOf(answer) : t("ui.loading")}</p>
      </Window>
    );
  }
  const { odds, guarantee, misses } = answer.data;
  const isDue = guarantee !== undefined && misses >= guarantee.after;
  const percent = new Intl.NumberFormat(language.value, { style: "percent", maximumSignificantDigits: 3 });
  const pet = hatched.value;
  return (
    <Window title={itemName(itemId)} size="small">
      {guarantee && (
        <div>
          <Bar kind="fragments" label={t("ui.egg.misses")} value={misses} max={guarantee.after} />
          <p>
            {t("listing.guarantee", {
              count: Math.max(1, guarantee.after - misses + 1),
              rarity: t(`rarity.${guarantee.rarity}`),
            })}
          </p>
        </div>
      )}
      <div class="row egg-opening">
        <Action class="primary" unavailable={!stack} run={openOne}>
          {t("ui.egg.open")}
        </Action>
        <span class="faint">{t("ui.carried", { count: carried(itemId) })}</span>
        <span class="row end" role="status">
          {pet && (
            <>
              <PetPortrait pet={pet} />
              <b class={`rare-text ${pet.rarity}`}>{pet.name}</b>
              <VariantBadge pet={pet} />
            </>
          )}
        </span>
      </div>
      <h3>{t("ui.egg.odds")}</h3>
      <ul class="outcomes two" aria-label={t("ui.egg.odds")}>
        {odds.map((outcome) => {
          const known = species.value.get(outcome.species);
          const chance = isDue ? outcome.guaranteedChance : outcome.chance;
          return (
            <li key={outcome.species} class={known?.rarity}>
              <Portrait look={known?.look} grey={chance === 0} />
              <b class="rare-text">{known?.name ?? outcome.species}</b>
              <span>{percent.format(chance)}</span>
            </li>
          );
        })}
      </ul>
    </Window>
  );
}
