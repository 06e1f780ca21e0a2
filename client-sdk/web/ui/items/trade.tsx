// Both offers, as the server holds them. Closing the window calls the trade off.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { CARRY_SLOTS } from "../../../../shared/rules/slots.ts";
import type { TradeLot, TradeSide, TradeView } from "../../../index.ts";
import { t } from "../../messages.ts";
import { PetPortrait, VariantBadge } from "../finding/variants.tsx";
import { Action } from "../parts/action.tsx";
import { Icon } from "../parts/icons.tsx";
import { useClose, Window } from "../parts/window.tsx";
import { PetSummary } from "../pets/stats.tsx";
import { useSession } from "../session.ts";
import { ItemIcon } from "./item-icon.tsx";
import { useQuantity } from "./quantity.tsx";
import { SlotGrid, stackName } from "./slot.tsx";
import { bestOf, keyOf, type Loss, lossesSince, type Offer, offerOf } from "./trade-changes.ts";
import { TradePartners } from "./trade-partners.tsx";

/** After the other side changes its offer, so that a click meant for the old offer cannot confirm the new one. */
const READING_MS = 1500;

export function Trade() {
  const { me, tradeIsWaiting } = useSession();
  const trade = me.trade.value;
  return trade && !tradeIsWaiting.value ? <Table trade={trade} /> : <TradePartners />;
}

function Table({ trade: { mine, theirs, revision } }: { trade: TradeView }) {
  const { game, ask, me, species } = useSession();
  const close = useClose();
  const quantity = useQuantity(t("ui.trade.quantity"));
  const { losses, markOf, isRead, accept } = useChanges(theirs.lots);
  const itemless = [...me.pets.value.values()].filter((pet) => species.value.get(pet.species)?.binding === "account");

  async function confirm() {
    if ((await ask(game.tradeConfirm({ revision }))).ok) accept();
  }
  const footer = (
    <>
      {losses.length > 0 ? (
        <Losses losses={losses} />
      ) : (
        <p class="faint">{t(mine.confirmed ? "ui.trade.waiting" : "ui.trade.hint", { name: theirs.name })}</p>
      )}
      <button type="button" onClick={close}>
        {t("ui.cancel")}
      </button>
      <Action class="primary" unavailable={mine.confirmed || !isRead} run={confirm}>
        {t("ui.trade.confirm")}
      </Action>
    </>
  );
  const withdraw = (_lot: TradeLot, index: number) => (
    <Action
      class="icon-button"
      aria-label={t("ui.trade.withdraw")}
      run={() => ask(game.tradeWithdraw({ index, revision }))}
    >
      <Icon name="close" />
    </Action>
  );
  return (
    <Window title={t("ui.trade.title", { name: theirs.name })} size="medium" footer={footer}>
      <div class="columns trade">
        <Side title={t("ui.trade.mine")} side={mine} endOf={withdraw} />
        <Side title={t("ui.trade.theirs", { name: theirs.name })} side={theirs} endOf={markOf} />
        <div class="stack">
          <SlotGrid
            label={t("ui.window.inventory")}
            stacks={me.inventory.value}
            range={[0, CARRY_SLOTS]}
            propsOf={quantity.moving(({ slot }, quantity) => ask(game.tradeOffer({ slot, quantity })))}
          />
          {quantity.field}
          <div class="row wrap itemless">
            {itemless.map(({ id, name }) => (
              <Action key={id} run={() => ask(game.tradeOfferPet({ pet: id }))}>
                {t("ui.trade.offerPet", { name })}
              </Action>
            ))}
          </div>
        </div>
        <div class="stack">
          <Pets title={t("ui.trade.theirs", { name: theirs.name })} side={theirs} />
          <Pets title={t("ui.trade.mine")} side={mine} />
        </div>
      </div>
    </Window>
  );
}

/** Marks stay until the player confirms, which accepts the offer as it stands. */
function useChanges(lots: readonly TradeLot[]) {
  const terms = JSON.stringify(lots);
  const read = useSignal(terms);
  useEffect(() => {
    const timer = setTimeout(() => (read.value = terms), READING_MS);
    return () => clearTimeout(timer);
  }, [terms]);

  const offer = offerOf(lots);
  const accepted = useSignal<Offer>(offer);
  const best = useRef(offer);
  best.current = bestOf(best.current, offer);
  const losses = lossesSince(best.current, offer);
  const lastAccepted = accepted.value;
  return {
    losses: [...losses.values()],
    isRead: read.value === terms,
    accept() {
      best.current = offer;
      accepted.value = offer;
    },
    markOf(lot: TradeLot) {
      const key = keyOf(lot);
      const loss = losses.get(key);
      if (loss) return <mark class="bad">{t(`ui.trade.mark.${loss.kind}`, { count: loss.was.quantity })}</mark>;
      const isAsAccepted = lastAccepted.get(key)?.quantity === offer.get(key)?.quantity;
      return !isAsAccepted && <mark>{t(`ui.trade.mark.${lastAccepted.has(key) ? "changed" : "new"}`)}</mark>;
    },
  };
}

/** Beside the button that confirms, where no scrolling takes it out of sight. */
function Losses({ losses }: { losses: readonly Loss[] }) {
  const { itemName } = useSession();
  const sentences = losses.map(({ kind, was: { lot, quantity: was }, quantity: count }) =>
    t(`ui.trade.cut.${kind}`, { name: lot.pet?.name ?? itemName(lot.stack?.itemId ?? ""), was, count }),
  );
  return (
    <p class="losses bad" role="alert">
      <b>{t("ui.trade.cut.heading", { count: losses.length })}</b> {sentences.join(" ")}
    </p>
  );
}

interface SideProps {
  title: string;
  side: TradeSide;
}

/** It has room for all the lots that a side can hold, so none is ever scrolled out of sight. */
function Side({ title, side, endOf }: SideProps & { endOf(lot: TradeLot, index: number): ComponentChildren }) {
  return (
    <section class={side.confirmed ? "card side confirmed" : "card side"} aria-label={title}>
      <div class="row spread">
        <h3>{title}</h3>
        {side.confirmed && <span class="badge out">{t("ui.trade.confirmed")}</span>}
      </div>
      <ul class="lots" aria-live="polite">
        {side.lots.map((lot, index) => (
          <li key={index}>
            <Lot {...lot} />
            {endOf(lot, index)}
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
        <PetPortrait pet={pet} />
        <div>
          <bdi class={`rare-text ${pet.rarity}`}>{pet.name}</bdi> <VariantBadge pet={pet} />{" "}
          <span class="faint">{t("ui.pet.level", { level: pet.level })}</span>
          {pet.backpack?.slots[0] && (
            <span
              class="laden"
              role="img"
              aria-label={t("ui.backpack.count", { used: pet.backpack.slots.length, size: pet.backpack.size })}
            >
              <Icon name="inventory" />
              {pet.backpack.slots.length}
            </span>
          )}
        </div>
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

function Pets({ title, side }: SideProps) {
  const pets = side.lots.flatMap(({ pet }) => pet ?? []);
  return pets.length > 0 ? (
    <div class="card">
      <h3>{title}</h3>
      {pets.map((pet) => (
        <PetSummary key={pet.id} pet={pet} />
      ))}
    </div>
  ) : null;
}
