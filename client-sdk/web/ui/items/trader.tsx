import { useSignal } from "@preact/signals";
import type { TraderOffer } from "../../../index.ts";
import { t } from "../../messages.ts";
import { Action } from "../parts/action.tsx";
import { useClose, Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";
import { ItemIcon } from "./item-icon.tsx";

export function Trader({ trader, offers }: { trader: string; offers: TraderOffer[] }) {
  const { game, ask, carried, itemName } = useSession();
  const close = useClose();
  const stock = useSignal(offers);

  async function buy(item: string) {
    const answer = await ask(game.buy({ trader, item }));
    const latest = answer.ok ? answer : await game.offers({ trader });
    if (latest.ok) stock.value = latest.data.offers;
    else close();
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
