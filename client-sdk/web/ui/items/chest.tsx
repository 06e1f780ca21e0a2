import { useSignal } from "@preact/signals";
import { BLOCKS } from "../../../../shared/rules/landscape.ts";
import { isInReach } from "../../../../shared/rules/reach.ts";
import { CHEST_SLOTS } from "../../../../shared/rules/slots.ts";
import { distance } from "../../../../shared/rules/space.ts";
import type { Answer, Position, SlotDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { Action } from "../parts/action.tsx";
import { Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";
import { CarriedSlots } from "./carried-slots.tsx";
import { useQuantity } from "./quantity.tsx";
import { SlotGrid } from "./slot.tsx";
import { useWatch } from "./watching.ts";

export function Chest({ at, slots }: { at: Position; slots: SlotDetails[] }) {
  const { game, ask } = useSession();
  const contents = useSignal(slots);
  const quantity = useQuantity(t("ui.chest.quantity"));

  function show(answer: Answer<"openChest">): boolean {
    if (answer.ok) contents.value = answer.data.slots;
    return answer.ok;
  }
  const lookAgain = useWatch({
    isAtHand: ({ self, terrain }) => isInReach(self, at) && terrain.blockAt(at.x, at.y, at.z) === BLOCKS.chest,
    listen: () =>
      game.on("chest", (chest) => {
        if (distance(chest, at) === 0) contents.value = chest.slots;
      }),
    look: async () => show(await game.openChest(at)),
  });

  async function move(request: Promise<Answer<"takeFromChest">>): Promise<boolean> {
    const moved = show(await ask(request));
    if (!moved) await lookAgain();
    return moved;
  }
  const take = ({ slot, itemId, petId }: SlotDetails, quantity?: number) =>
    move(game.takeFromChest({ ...at, slot, quantity, expect: { itemId, petId } }));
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
        <CarriedSlots
          propsOf={quantity.moving(({ slot }, quantity) => move(game.putInChest({ ...at, slot, quantity })))}
        />
      </div>
      <p class="faint">{t("ui.chest.hint")}</p>
    </Window>
  );
}
