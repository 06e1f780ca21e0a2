// How much of a stack to move: a field, for those who have no Shift key or want more than one.
import { useSignal } from "@preact/signals";
import type { SlotDetails } from "../../../index.ts";
import { t } from "../../messages.ts";
import { useSession } from "../session.ts";
import type { SlotProps } from "./slot.tsx";

export function useQuantity(label: string) {
  const { feed } = useSession();
  const text = useSignal("");
  // An input method may type full-width digits.
  const typed = text.value.normalize("NFKC").trim();
  const isValid = typed === "" || (/^\d+$/.test(typed) && Number(typed) > 0);

  const field = (
    <label class="field quantity">
      <span class={isValid ? undefined : "bad"}>{label}</span>
      <input
        inputMode="numeric"
        autocomplete="off"
        maxLength={5}
        aria-invalid={!isValid}
        placeholder={t("ui.trade.wholeStack")}
        value={text.value}
        onInput={({ currentTarget }) => (text.value = currentTarget.value)}
      />
    </label>
  );

  /** For a `SlotGrid` whose stacks move when pressed. Without a quantity, the whole stack does. */
  const moving =
    (move: (stack: SlotDetails, quantity: number | undefined) => unknown) =>
    (_slot: number, stack: SlotDetails | undefined): SlotProps => ({
      onClick({ shiftKey }) {
        if (!stack) return;
        if (shiftKey) move(stack, 1);
        else if (isValid) move(stack, typed ? Math.min(Number(typed), stack.quantity) : undefined);
        else feed.toast(t("ui.quantity.invalid"), "bad");
      },
    });
  return { field, moving };
}
