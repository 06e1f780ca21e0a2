// Before a trade: whom to invite, and who has invited the player.
import type { Game } from "../../../index.ts";
import { t } from "../../messages.ts";
import { Action } from "../parts/action.tsx";
import { AskText } from "../parts/ask-text.tsx";
import { Window } from "../parts/window.tsx";
import { type Session, useSession } from "../session.ts";

const MAX_LISTED = 8;
const INVITATION_MS = 60_000;

/** The nearest first. */
export function playersNearby({ state, key: ownKey, self }: Game): { key: string; name: string }[] {
  return [...state.players.entries()]
    .filter(([key]) => key !== ownKey)
    .map(([key, { name, x, z }]) => ({ key, name, blocks: Math.hypot(x - self.x, z - self.z) }))
    .sort((a, b) => a.blocks - b.blocks);
}

export async function invite({ game, ask, feed, me, showTrade }: Session, player: string): Promise<boolean> {
  const answer = await ask(game.tradeInvite({ player }));
  if (answer.ok && !answer.data.trade) feed.toast(answer.text);
  else if (answer.ok && me.trade.value) showTrade();
  return answer.ok;
}

export function TradePartners() {
  const session = useSession();
  const nearby = playersNearby(session.game);
  return (
    <Window title={t("ui.window.trade")} size="small">
      <Invitations />
      <h3>{t("ui.trade.nearby")}</h3>
      <ul class="goods">
        {nearby.slice(0, MAX_LISTED).map(({ key, name }) => (
          <li key={key}>
            <div>{name}</div>
            <Action aria-label={t("ui.trade.invitePlayer", { name })} run={() => invite(session, key)}>
              {t("ui.trade.invite")}
            </Action>
          </li>
        ))}
        {nearby.length === 0 && <li class="empty">{t("ui.trade.nobody")}</li>}
      </ul>
      <AskText
        label={t("ui.playerName")}
        button={t("ui.trade.invite")}
        suggestions={nearby.map(({ name }) => name)}
        maxLength={100}
        submit={(name) => invite(session, name)}
      />
    </Window>
  );
}

export function Invitations() {
  const session = useSession();
  const { invitations, now, me, tradeIsWaiting, showTrade } = session;
  const forget = (from: string) => {
    invitations.value = invitations.value.filter((each) => each.from !== from);
  };
  const trade = me.trade.value;
  if (trade && tradeIsWaiting.value) {
    return (
      <div class="toast row invitation">
        <span>{t("ui.trade.ready", { name: trade.theirs.name })}</span>
        <button type="button" class="primary" onClick={showTrade}>
          {t("ui.trade.show")}
        </button>
      </div>
    );
  }
  return invitations.value
    .filter(({ at }) => now.value < at + INVITATION_MS)
    .slice(-3)
    .map(({ from, name }) => (
      <div key={from} class="toast row invitation">
        <span>{t("ui.trade.invited", { name })}</span>
        <Action class="primary" run={() => invite(session, from).then(() => forget(from))}>
          {t("ui.trade.accept")}
        </Action>
        <button type="button" onClick={() => forget(from)}>
          {t("ui.trade.ignore")}
        </button>
      </div>
    ));
}
