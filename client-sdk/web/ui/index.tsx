// The windows, the HUD, the hotbar and the chat.

import { render } from "preact";
import type { Catalog, Game, Position } from "../../index.ts";
import { t } from "../messages.ts";
import { Chat } from "./chat/chat.tsx";
import { followEvents } from "./events.ts";
import type { Tone } from "./feed.ts";
import { tame } from "./finding/tame-prompt.tsx";
import { EvolutionMoment } from "./growth/evolution.tsx";
import { followGrowth } from "./growth/news.ts";
import { Hotbar } from "./hud/hotbar.tsx";
import { Menu } from "./hud/menu.tsx";
import { Notices } from "./hud/notices.tsx";
import { PetHud } from "./hud/pet-hud.tsx";
import { drop } from "./items/drop.tsx";
import { invite } from "./items/trade-partners.tsx";
import { listenForKeys } from "./keys.ts";
import { Pages } from "./pages.tsx";
import { Tooltip } from "./parts/tooltip.tsx";
import { createSession, SessionContext } from "./session.ts";
import "./styles/controls.css";
import "./styles/windows.css";
import "./styles/pets.css";
import "./styles/items.css";
import "./styles/hud.css";
import "./styles/party.css";
import "./styles/growth.css";
import "./styles/skills.css";
import "./styles/breeding.css";
import "./styles/finding.css";
import "./styles/phones.css";

export interface Ui {
  /** A window or the chat has the keyboard. */
  readonly capturesInput: boolean;
  openChest(position: Position): void;
  openTrader(key: string): void;
  useSlot(slot: number): void;
  tame(mobKey: string): void;
  /** Asks first if it is a pet's item. */
  drop(slot: number, wholeStack: boolean): void;
  /** Stops mining, and the charging of an egg. */
  letGo(): void;
  inviteToTrade(playerKey: string): void;
  /** Shows a passing notice. */
  notify(text: string, tone: Tone): void;
}

export function mountUi(root: HTMLElement, { game, catalog }: { game: Game; catalog: Catalog }): Ui {
  const session = createSession(game, catalog);
  followEvents(session);
  followGrowth(session);
  listenForKeys(session);
  render(
    <SessionContext.Provider value={session}>
      <Menu />
      <Hotbar />
      <Chat />
      <Pages />
      <PetHud />
      <Notices />
      <EvolutionMoment />
      <Tooltip />
    </SessionContext.Provider>,
    root,
  );

  return {
    get capturesInput() {
      return session.pages.peek().length > 0 || session.draft.peek() !== undefined;
    },
    async openChest({ x, y, z }) {
      const answer = await session.ask(game.openChest({ x, y, z }));
      if (answer.ok) session.open({ name: "chest", at: { x, y, z }, slots: answer.data.slots });
    },
    async openTrader(trader) {
      const answer = await session.ask(game.offers({ trader }));
      if (answer.ok) session.open({ name: "trader", trader, offers: answer.data.offers });
    },
    useSlot: session.use,
    tame: (mob) => void tame(session, mob),
    drop: (slot, wholeStack) => void drop(session, slot, wholeStack),
    async letGo() {
      // Answers come in order, so the `use` that began a charge has been heard by then.
      await game.stop();
      if (session.charge.value) session.feed.toast(t("ui.item.holdToHatch"));
      session.charge.value = undefined;
    },
    inviteToTrade: (player) => void invite(session, player),
    notify: session.feed.toast,
  };
}
