// Dropping. A pet's item asks first, since a slip would throw the pet away.

import { useLayoutEffect } from "preact/hooks";
import { itemIdsOf } from "../../../../shared/protocol/catalog.ts";
import type { SlotDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { Action } from "../parts/action.tsx";
import { useClose, Window } from "../parts/window.tsx";
import { type Session, useSession } from "../session.ts";
import { ItemSummary, stackName } from "./slot.tsx";

export async function drop(session: Session, slot: number, wholeStack: boolean): Promise<void> {
  const { game, ask, me, items, speciesOfItem, pages, push } = session;
  const stack = me.inventory.value.find((each) => each.slot === slot);
  if (!stack || pages.value.some(({ name }) => name === "drop")) return;
  const { itemId, petId } = stack;
  const species = speciesOfItem.value.get(itemId);
  const isPetItem =
    petId !== undefined || (species && itemIdsOf(species).includes(itemId)) || items.value.get(itemId)?.mysteryEgg;
  if (isPetItem) push({ name: "drop", stack: wholeStack ? stack : { ...stack, quantity: 1 } });
  else await ask(game.drop({ slot, ...(!wholeStack && { quantity: 1 }) }));
}

export function ConfirmDrop({ stack }: { stack: SlotDetails }) {
  const session = useSession();
  const close = useClose();
  const { slot, itemId, petId, quantity } = stack;
  const held = session.me.inventory.value.find((each) => each.slot === slot);
  const isStillThere = held?.itemId === itemId && held.petId === petId;
  useLayoutEffect(() => {
    if (!isStillThere) close();
  }, [isStillThere]);
  async function confirm() {
    await session.ask(session.game.drop({ slot, quantity }));
    close();
  }
  return (
    <Window title={t("ui.drop.title", { name: stackName(session, stack) })} size="small">
      <ItemSummary stack={stack} />
      {!stack.boundTo && <p>{t("ui.drop.about")}</p>}
      <div class="row ends">
        <button type="button" onClick={close} data-autofocus>
          {t("ui.cancel")}
        </button>
        <Action class="danger" run={confirm}>
          {t("ui.drop.confirm")}
        </Action>
      </div>
    </Window>
  );
}
