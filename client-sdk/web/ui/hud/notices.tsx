import { lookOfPet } from "../../../../shared/protocol/finding.ts";
import { t } from "../../messages.ts";
import { TamePrompt } from "../finding/tame-prompt.tsx";
import { Invitations } from "../items/trade-partners.tsx";
import { Portrait } from "../parts/portrait.tsx";
import { useSession } from "../session.ts";

export function Notices() {
  const { feed, charge, pages } = useSession();
  const charging = charge.value;
  return (
    <div class="notices" role="status">
      <TamePrompt />
      <Discovery />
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

function Discovery() {
  const { discovery, species } = useSession();
  const found = species.value.get(discovery.value?.species ?? "");
  if (!found) return null;
  return (
    <div key={found.id} class={`toast discovery ${found.rarity}`} onAnimationEnd={() => (discovery.value = undefined)}>
      <Portrait look={lookOfPet(found, discovery.value?.variant)} />
      <div>
        <h3>{t("ui.notice.discovered")}</h3>
        <h2 class="rare-text">{found.name}</h2>
        <p class="faint">
          {t(`rarity.${found.rarity}`)} · {t(`kind.${found.kind}`)}
        </p>
      </div>
    </div>
  );
}
