// The windows, the HUD, the hotbar and the chat.
import type { Catalog, Game, Position } from "../../index.ts";

export interface Ui {
  /** A window or the chat has the keyboard. */
  readonly capturesInput: boolean;
  openChest(position: Position): void;
  openTrader(key: string): void;
  useSlot(slot: number): void;
  inviteToTrade(playerKey: string): void;
}

export function mountUi(_root: HTMLElement, { game }: { game: Game; catalog: Catalog }): Ui {
  return {
    capturesInput: false,
    openChest: (position) => void game.openChest(position),
    openTrader: (trader) => void game.offers({ trader }),
    useSlot: (slot) => void game.use({ slot }),
    inviteToTrade: (player) => void game.tradeInvite({ player }),
  };
}
