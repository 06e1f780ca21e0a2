// A button that appears beside a mob for which the player has bait.
import { REACH } from "../../../../shared/rules/slots.ts";
import { distance } from "../../../../shared/rules/space.ts";
import { t } from "../../messages.ts";
import { ItemIcon } from "../items/item-icon.tsx";
import { Action } from "../parts/action.tsx";
import { type Session, useSession } from "../session.ts";

export async function tame({ game, ask, feed }: Session, mob: string): Promise<void> {
  const answer = await ask(game.tame({ mob }));
  if (answer.ok) feed.toast(answer.text, answer.data.tamed ? "good" : "plain");
}

export function TamePrompt() {
  const session = useSession();
  const { catalog, carried, itemName, pages, me } = session;
  const held = me.inventory.value.find(({ slot }) => slot === me.held.value)?.itemId;
  // As on the server, the bait in the hand comes first.
  const ways = catalog.value.species
    .flatMap(({ taming }) => (taming && carried(taming.item) > 0 ? taming : []))
    .sort((a, b) => Number(b.item === held) - Number(a.item === held));
  if (ways.length === 0 || pages.value.length > 0) return null;
  const [nearest] = session.sample(({ state, self }) =>
    [...state.mobs]
      .flatMap(([key, mob]) => {
        const way = ways.find((each) => each.mob === mob.type);
        return way && distance(mob, self) <= REACH ? { key, mob, way, blocks: distance(mob, self) } : [];
      })
      .sort((a, b) => a.blocks - b.blocks),
  );
  if (!nearest) return null;
  const { key, mob, way } = nearest;
  const name = catalog.value.mobs.find(({ id }) => id === mob.type)?.name ?? mob.type;
  const isTooStrong = way.belowHealth !== undefined && mob.health >= mob.maxHealth * way.belowHealth;
  return (
    <div class="toast tame-prompt">
      <ItemIcon itemId={way.item} />
      <span class="faint">
        {isTooStrong
          ? t("refused.tooHealthy", { mob: name, share: way.belowHealth ?? 1 })
          : t("source.chance", { way: itemName(way.item), percent: 100 * way.chance })}
      </span>
      <Action class="primary" unavailable={isTooStrong} run={() => tame(session, key)}>
        {t("ui.tame.button", { mob: name })}
      </Action>
    </div>
  );
}
