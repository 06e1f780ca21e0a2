import { t } from "../../messages.ts";
import { Invitations } from "../items/trade-partners.tsx";
import { useSession } from "../session.ts";

export function Notices() {
  const { feed, charge, pages } = useSession();
  const charging = charge.value;
  return (
    <div class="notices" role="status">
      {pages.value.at(-1)?.name !== "trade" && <Invitations />}
      {feed.toasts.value.map(({ id, text, tone }) => (
        <p key={id} class={`toast ${tone}`}>
          {text}
        </p>
      ))}
      {charging && (
        <p
          key={charging}
          class="toast charging"
          style={{ animationDuration: `${charging.seconds}s` }}
          onAnimationEnd={() => (charge.value = undefined)}
        >
          {t("ui.item.charging")}
        </p>
      )}
    </div>
  );
}
