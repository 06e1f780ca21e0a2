import { totalsOf } from "../../../../shared/rules/backpack.ts";
import type { Stack } from "../../../../shared/rules/slots.ts";
import { t } from "../../messages.ts";
import { useSession } from "../session.ts";

/** All that a backpack holds, on one line. */
export function Packed({ stacks = [] }: { stacks: readonly Stack[] | undefined }) {
  const { itemName } = useSession();
  const items = totalsOf(stacks).map(([id, count]) => t("ui.item.stack", { name: itemName(id), count }));
  return items.length > 0 ? <span class="packed">{t("petTip.backpack", { items: items.join(", ") })}</span> : null;
}
