import { useSignal } from "@preact/signals";
import { CARRY_SLOTS, CHEST_SLOTS } from "../../../../shared/rules/slots.ts";
import type { Answer, Position, SlotDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { Action } from "../parts/action.tsx";
import { useClose, Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";
import { useQuantity } from "./quantity.tsx";
import { SlotGrid } from "./slot.tsx";

export function Chest({ at, slots }: { at: Position; slots: SlotDetails[] }) {
  const { game, ask, me } = useSession();
  const close = useClose();
  const contents = useSignal(slots);
  const quantity = useQuantity(t("ui.chest.quantity"));

  /** Someone else may have been at the chest, so a refusal is a reason to look again. */
  async function move(request: Promise<Answer<"takeFromChest">>): Promise<boolean> {
    const answer = await ask(request);
    const latest = answer.ok ? answer : await game.openChest(at);
    if (latest.ok) contents.value = latest.data.slots;
    else close();
    return answer.ok;
  }
  const take = ({ slot }: SlotDetails, quantity?: number) => move(game.takeFromChest({ ...at, slot, quantity }));
  async function takeAll() {
    for (const stack of contents.value) if (!(await take(stack))) return;
  }

  const tools = (
    <Action unavailable={contents.value.length === 0} run={takeAll}>
      {t("ui.chest.takeAll")}
    </Action>
  );
  return (
    <Window title={t("ui.window.chest")} size="small" tools={tools}>
      <div class="chest">
        <div class="stack">
          <SlotGrid
            label={t("ui.window.chest")}
            stacks={contents.value}
            range={[0, CHEST_SLOTS]}
            propsOf={quantity.moving(take)}
          />
          {quantity.field}
        </div>
        <div class="stack">
          <h3>{t("ui.window.inventory")}</h3>
          <SlotGrid
            label={t("ui.window.inventory")}
            stacks={me.inventory.value}
            range={[0, CARRY_SLOTS]}
            propsOf={quantity.moving(({ slot }, quantity) => move(game.putInChest({ ...at, slot, quantity })))}
          />
        </div>
      </div>
      <p class="faint">{t("ui.chest.hint")}</p>
    </Window>
  );
}
