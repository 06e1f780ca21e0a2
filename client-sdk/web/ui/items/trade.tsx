// Both offers, as the server holds them. Closing the window calls the trade off.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { TradeLot, TradeSide, TradeView } from "../../../index.ts";
import { t } from "../../messages.ts";
import { Action } from "../parts/action.tsx";
import { Icon } from "../parts/icons.tsx";
import { Portrait } from "../parts/portrait.tsx";
import { useClose, Window } from "../parts/window.tsx";
import { PetSummary } from "../pets/stats.tsx";
import { useSession } from "../session.ts";
import { Carried } from "./inventory.tsx";
import { ItemIcon } from "./item-icon.tsx";
import { stackName } from "./slot.tsx";
import { TradePartners } from "./trade-partners.tsx";

/** After the other side changes its offer, so that a click meant for the old offer cannot confirm the new one. */
const READING_MS = 1500;

export function Trade() {
  const trade = useSession().me.trade.value;
  return trade ? <Table trade={trade} /> : <TradePartners />;
}

function Table({ trade: { mine, theirs, revision } }: { trade: TradeView }) {
  const { game, ask, me, species } = useSession();
  const close = useClose();
  const quantity = useSignal("");
  const theirOffer = JSON.stringify(theirs.lots);
  const readOffer = useSignal(theirOffer);
  useEffect(() => {
    const timer = setTimeout(() => (readOffer.value = theirOffer), READING_MS);
    return () => clearTimeout(timer);
  }, [theirOffer]);

  function offer(slot: number, one: number | undefined) {
    const held = me.inventory.value.find((stack) => stack.slot === slot)?.quantity ?? 1;
    const typed = Math.floor(Number(quantity.value));
    void ask(game.tradeOffer({ slot, quantity: one ?? (typed > 0 ? Math.min(typed, held) : undefined) }));
  }
  const itemless = [...me.pets.value.values()].filter((pet) => species.value.get(pet.species)?.binding === "account");

  const footer = (
    <>
      <p class="faint">{t(mine.confirmed ? "ui.trade.waiting" : "ui.trade.hint", { name: theirs.name })}</p>
      <button type="button" onClick={close}>
        {t("ui.cancel")}
      </button>
      <Action
        class="primary"
        unavailable={mine.confirmed || readOffer.value !== theirOffer}
        run={() => ask(game.tradeConfirm({ revision }))}
      >
        {t("ui.trade.confirm")}
      </Action>
    </>
  );
  return (
    <Window title={t("ui.trade.title", { name: theirs.name })} size="medium" footer={footer}>
      <div class="columns">
        <Side title={t("ui.trade.mine")} side={mine} withdraw={(index) => ask(game.tradeWithdraw({ index }))} />
        <Side title={t("ui.trade.theirs", { name: theirs.name })} side={theirs} />
      </div>
      <div class="columns">
        <div class="stack">
          <Carried take={offer} />
        </div>
        <div class="stack">
          <label class="field">
            <span>{t("ui.trade.quantity")}</span>
            <input
              type="number"
              min={1}
              placeholder={t("ui.trade.wholeStack")}
              value={quantity.value}
              onInput={({ currentTarget }) => (quantity.value = currentTarget.value)}
            />
          </label>
          {itemless.length > 0 && (
            <div class="row wrap itemless">
              {itemless.map(({ id, name }) => (
                <Action key={id} run={() => ask(game.tradeOfferPet({ pet: id }))}>
                  {t("ui.trade.offerPet", { name })}
                </Action>
              ))}
            </div>
          )}
        </div>
      </div>
    </Window>
  );
}

function Side({
  title,
  side,
  withdraw,
}: {
  title: string;
  side: TradeSide;
  withdraw?(index: number): Promise<unknown>;
}) {
  return (
    <section class={side.confirmed ? "card side confirmed" : "card side"} aria-label={title}>
      <div class="row spread">
        <h3>{title}</h3>
        {side.confirmed && <span class="badge out">{t("ui.trade.confirmed")}</span>}
      </div>
      <ul class="goods" aria-live="polite">
        {side.lots.map((lot, index) => (
          <li key={index}>
            <Lot {...lot} />
            {withdraw && (
              <Action class="icon-button" aria-label={t("ui.trade.withdraw")} run={() => withdraw(index)}>
                <Icon name="close" />
              </Action>
            )}
          </li>
        ))}
        {side.lots.length === 0 && <li class="empty">{t("ui.trade.nothing")}</li>}
      </ul>
    </section>
  );
}

function Lot({ pet, stack }: TradeLot) {
  const session = useSession();
  if (pet) {
    return (
      <>
        <Portrait look={session.species.value.get(pet.species)?.look} />
        <PetSummary pet={pet} />
      </>
    );
  }
  return stack ? (
    <>
      <ItemIcon itemId={stack.itemId} />
      <div>{stackName(session, stack)}</div>
    </>
  ) : null;
}
