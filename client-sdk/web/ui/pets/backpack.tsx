// A pet's backpack, beside the inventory.
import { backpackSlotsAt } from "../../../../shared/rules/backpack.ts";
import type { CatalogSpecies, PetDetails, SlotDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { CarriedSlots } from "../items/carried-slots.tsx";
import { useQuantity } from "../items/quantity.tsx";
import { SlotGrid } from "../items/slot.tsx";
import { Action } from "../parts/action.tsx";
import { Window } from "../parts/window.tsx";
import { useSession } from "../session.ts";

export function Backpack({ pet }: { pet: PetDetails }) {
  const { game, ask } = useSession();
  const quantity = useQuantity(t("ui.chest.quantity"));
  const { size = 0, slots = [] } = pet.backpack ?? {};
  const shown = Math.max(size, (slots.at(-1)?.slot ?? -1) + 1);
  const title = t("ui.backpack.title", { name: pet.name });
  const taking = quantity.moving(({ slot, itemId }: SlotDetails, quantity) =>
    ask(game.takeFromBackpack({ pet: pet.id, slot, quantity, expect: { itemId } })),
  );
  const tools = (
    <Action unavailable={slots.length === 0} run={() => ask(game.takeFromBackpack({ pet: pet.id }))}>
      {t("ui.chest.takeAll")}
    </Action>
  );
  return (
    <Window title={title} size="small" tools={tools}>
      <div class="chest">
        <div class="stack">
          <SlotGrid
            label={title}
            stacks={slots}
            range={[0, shown]}
            propsOf={(slot, stack) => ({ ...taking(slot, stack), ...(slot >= size && { "data-left-over": true }) })}
          />
          {shown > size && <p class="bad">{t("ui.backpack.shrunk")}</p>}
          {quantity.field}
        </div>
        <CarriedSlots
          propsOf={quantity.moving(({ slot }, quantity) => ask(game.putInBackpack({ pet: pet.id, slot, quantity })))}
        />
      </div>
      <p class="faint">{t("ui.backpack.hint")}</p>
    </Window>
  );
}

export function BackpackButton({ pet: { id, backpack } }: { pet: PetDetails }) {
  const { push } = useSession();
  if (!backpack) return null;
  return (
    <button type="button" onClick={() => push({ name: "backpack", petId: id })}>
      {t("ui.backpack.count", { used: backpack.slots.length, size: backpack.size })}
    </button>
  );
}

/** How a species comes by its backpack. */
export function BackpackFacts({ species: { backpack, maxLevel } }: { species: CatalogSpecies }) {
  if (!backpack) return null;
  const levels = Array.from({ length: maxLevel }, (_, index) => index + 1);
  const level = levels.find((each) => backpackSlotsAt(backpack, each) > 0);
  const slots = backpackSlotsAt(backpack, maxLevel);
  if (level === undefined) return null;
  return (
    <p class="faint">{t(slots === backpack.slots ? "ui.backpack.slots" : "ui.backpack.grows", { level, slots })}</p>
  );
}
