import { useSignal } from "@preact/signals";
import { CHEST_SLOTS } from "../../../../shared/rules/slots.ts";
import type { Answer, Position, SlotDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { Action } from "../parts/action.tsx";
import { useClose, Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";
import { Carried } from "./inventory.tsx";
import { SlotGrid } from "./slot.tsx";

export function Chest({ at, slots }: { at: Position; slots: SlotDetails[] }) {
  const { game, ask } = useSession();
  const close = useClose();
  const contents = useSignal(slots);

  /** Someone else may have been at the chest, so a refusal is a reason to look again. */
  async function move(request: Promise<Answer<"takeFromChest">>): Promise<boolean> {
    const answer = await ask(request);
    const latest = answer.ok ? answer : await game.openChest(at);
    if (latest.ok) contents.value = latest.data.slots;
    else close();
    return answer.ok;
  }
  const take = (slot: number, quantity?: number) => move(game.takeFromChest({ ...at, slot, quantity }));
  async function takeAll() {
    for (const { slot } of contents.value) if (!(await take(slot))) return;
  }

  const tools = (
    <Action unavailable={contents.value.length === 0} run={takeAll}>
      {t("ui.chest.takeAll")}
    </Action>
  );
  return (
    <Window title={t("ui.window.chest")} size="small" tools={tools}>
      <SlotGrid
        label={t("ui.window.chest")}
        stacks={contents.value}
        range={[0, CHEST_SLOTS]}
        propsOf={(slot, stack) => ({ onClick: ({ shiftKey }) => stack && take(slot, shiftKey ? 1 : undefined) })}
      />
      <Carried take={(slot, quantity) => move(game.putInChest({ ...at, slot, quantity }))} />
      <p class="faint">{t("ui.chest.hint")}</p>
    </Window>
  );
}
