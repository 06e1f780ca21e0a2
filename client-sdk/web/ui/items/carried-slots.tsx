// The player's inventory, beside a chest or a backpack.
import type { ComponentProps } from "preact";
import { CARRY_SLOTS } from "../../../../shared/rules/slots.ts";
import { t } from "../../messages.ts";
import { useSession } from "../session.ts";
import { SlotGrid } from "./slot.tsx";

export function CarriedSlots({ propsOf }: Pick<ComponentProps<typeof SlotGrid>, "propsOf">) {
  const { me } = useSession();
  return (
    <div class="stack">
      <h3>{t("ui.window.inventory")}</h3>
      <SlotGrid
        label={t("ui.window.inventory")}
        stacks={me.inventory.value}
        range={[0, CARRY_SLOTS]}
        propsOf={propsOf}
      />
    </div>
  );
}
