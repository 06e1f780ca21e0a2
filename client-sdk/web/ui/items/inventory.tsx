import { useSignal } from "@preact/signals";
import { itemIdsOf } from "../../../../shared/protocol/catalog.ts";
import { ARMOR_SLOT, CARRY_SLOTS, HOTBAR_SLOTS, INVENTORY_SLOTS } from "../../../../shared/rules/slots.ts";
import type { SlotDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { hotbarSlotOf } from "../keys.ts";
import { Action } from "../parts/action.tsx";
import { Icon } from "../parts/icons.tsx";
import { Window } from "../parts/window.tsx";
import { type Session, useSession } from "../session.ts";
import { summonKey } from "../wording.ts";
import { drop } from "./drop.tsx";
import { ItemSummary, SlotGrid, type SlotProps } from "./slot.tsx";

export function Inventory() {
  const session = useSession();
  const { game, me, ask, use } = session;
  const chosenSlot = useSignal<number | undefined>(undefined);
  /** The next slot that is pressed takes the chosen stack, even if it is full. */
  const moving = useSignal(false);
  const dragged = useSignal<number | undefined>(undefined);
  const stacks = me.inventory.value;
  const chosen = stacks.find(({ slot }) => slot === chosenSlot.value);

  function move(from: number | undefined, to: number) {
    if (from !== undefined && from !== to) void ask(game.moveItem({ from, to }));
    moving.value = false;
    chosenSlot.value = undefined;
  }

  const propsOf = (slot: number, stack: SlotDetails | undefined): SlotProps => ({
    "aria-pressed": chosen?.slot === slot,
    draggable: stack !== undefined,
    children: slot >= ARMOR_SLOT && <Icon name={slot === ARMOR_SLOT ? "armor" : "glider"} />,
    onClick() {
      if (chosen && (moving.value || !stack)) move(chosen.slot, slot);
      else chosenSlot.value = slot;
    },
    onContextMenu: () => stack && use(slot),
    onKeyDown(event) {
      const to = hotbarSlotOf(event);
      if (stack && to !== undefined) move(slot, to);
    },
    onDragStart: () => (dragged.value = slot),
    onDragEnd: () => (dragged.value = undefined),
    onDragOver: (event) => event.preventDefault(),
    onDrop(event) {
      event.preventDefault();
      move(dragged.value, slot);
    },
  });
  const grid = (key: string, range: [number, number]) => (
    <>
      <h3>{t(key)}</h3>
      <SlotGrid label={t(key)} stacks={stacks} range={range} propsOf={propsOf} />
    </>
  );

  return (
    <Window title={t("ui.window.inventory")} size="medium">
      <div class="columns inventory">
        <div class="stack">
          {grid("ui.inventory.hotbar", [0, HOTBAR_SLOTS])}
          {grid("ui.inventory.storage", [HOTBAR_SLOTS, CARRY_SLOTS])}
          {grid("ui.inventory.worn", [ARMOR_SLOT, INVENTORY_SLOTS])}
        </div>
        <div class="card">
          {chosen ? (
            <>
              <ItemSummary stack={chosen} />
              <div class="row wrap">
                <Action class="primary" run={() => use(chosen.slot)}>
                  {t(verbFor(session, chosen))}
                </Action>
                <button type="button" aria-pressed={moving.value} onClick={() => (moving.value = !moving.value)}>
                  {t("ui.inventory.move")}
                </button>
                <Action run={() => drop(session, chosen.slot, false)}>{t("ui.inventory.drop")}</Action>
                {chosen.quantity > 1 && (
                  <Action run={() => drop(session, chosen.slot, true)}>{t("ui.inventory.dropAll")}</Action>
                )}
              </div>
              {moving.value && <p class="faint">{t("ui.inventory.moveHint")}</p>}
            </>
          ) : (
            <p class="faint">{t("ui.inventory.hint")}</p>
          )}
        </div>
      </div>
    </Window>
  );
}

/** The message that says what using it will do. */
function verbFor({ me, speciesOfItem }: Session, { itemId, petId }: SlotDetails): string {
  const pet = me.pets.value.get(petId ?? "");
  if (pet) return summonKey(pet);
  const species = speciesOfItem.value.get(itemId);
  return !petId && species && itemIdsOf(species).includes(itemId) ? "ui.inventory.hatch" : "ui.inventory.use";
}
