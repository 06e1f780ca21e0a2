import { useSignal } from "@preact/signals";
import { REACH } from "../../../../shared/rules/slots.ts";
import { distance } from "../../../../shared/rules/space.ts";
import type { Answer, TraderOffer } from "../../../index.ts";
import { t } from "../../messages.ts";
import { Action } from "../parts/action.tsx";
import { Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";
import { ItemIcon } from "./item-icon.tsx";
import { useWatch } from "./watching.ts";

export function Trader({ trader, offers }: { trader: string; offers: TraderOffer[] }) {
  const { game, ask, carried, itemName } = useSession();
  const stock = useSignal(offers);

  function show(answer: Answer<"offers">): boolean {
    if (answer.ok) stock.value = answer.data.offers;
    return answer.ok;
  }
  const lookAgain = useWatch({
    isAtHand({ state, self }) {
      const mob = state.mobs.get(trader);
      return mob !== undefined && distance(self, mob) <= REACH;
    },
    listen: () =>
      game.on("offers", (stall) => {
        if (stall.trader === trader) stock.value = stall.offers;
      }),
    look: async () => show(await game.offers({ trader })),
  });

  async function buy(item: string) {
    if (!show(await ask(game.buy({ trader, item })))) await lookAgain();
  }

  return (
    <Window title={t("ui.window.trader")} size="small">
      <ul class="goods">
        {stock.value.map(({ itemId, remaining, price, currency }) => (
          <li key={itemId}>
            <ItemIcon itemId={itemId} />
            <div>
              <strong>{itemName(itemId)}</strong>
              <p class="needs">
                <span class={carried(currency) >= price ? "good" : "bad"}>
                  <ItemIcon itemId={currency} />
                  {t("ui.trader.price", { price, currency: itemName(currency), carried: carried(currency) })}
                </span>
                <span class="faint">{t("ui.trader.remaining", { count: remaining })}</span>
              </p>
            </div>
            <Action
              class="primary"
              aria-label={t("ui.trader.buyItem", { name: itemName(itemId) })}
              unavailable={remaining === 0 || carried(currency) < price}
              run={() => buy(itemId)}
            >
              {t("ui.trader.buy")}
            </Action>
          </li>
        ))}
        {stock.value.length === 0 && <li class="empty">{t("ui.trader.nothing")}</li>}
      </ul>
    </Window>
  );
}
