// What every window shares: the game as signals, the stack of open windows, and a way to ask the server.

import { computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { itemIdsOf } from "../../../shared/protocol/catalog.ts";
import type { PetKind, ScrollAction } from "../../../shared/rules/kinds.ts";
import type { Catalog, Game, NoAnswer, Position, Result, SlotDetails, TraderOffer, UseOutcome } from "../../index.ts";
import { t, textOf } from "../messages.ts";
import { createFeed } from "./feed.ts";
import type { PetTab } from "./growth/prospects.ts";

export type PetDialog = "filter" | "backpack" | "breed" | "rename" | "transfer" | "history" | "delete" | "resetSkills";

export type Page =
  | { name: "compendium"; kind?: PetKind }
  | { name: PetDialog; petId: string }
  | { name: "scroll"; petId: string; scroll: Exclude<ScrollAction, "revive"> }
  | { name: "pet"; petId: string; tab?: PetTab }
  | { name: "evolve"; petId: string; into: string }
  | { name: "mysteryEgg"; itemId: string }
  | { name: "drop"; stack: SlotDetails }
  | { name: "chest"; at: Position; slots: SlotDetails[] }
  | { name: "trader"; trader: string; offers: TraderOffer[] }
  | { name: "collection" | "inventory" | "crafting" | "trade" | "rankings" | "hud" | "language" | "console" };

export type Session = ReturnType<typeof createSession>;

const CLOCK_MS = 250;

export function createSession(game: Game, firstCatalog: Catalog) {
  const catalog = signal(firstCatalog);
  const items = computed(() => new Map(catalog.value.items.map((item) => [item.id, item])));
  const species = computed(() => new Map(catalog.value.species.map((each) => [each.id, each])));
  const me = watchOwner(game);
  const feed = createFeed();
  /** The last one has the keyboard. */
  const pages = signal<readonly Page[]>([]);
  /** A trade opened while the player was typing, and has not been shown yet. */
  const tradeIsWaiting = signal(false);
  const charge = signal<{ seconds: number } | undefined>(undefined);
  /** In ms since 1970. Whatever reads it is drawn again on every beat. */
  const now = signal(Date.now());
  setInterval(() => {
    now.value = Date.now();
  }, CLOCK_MS);

  /** Tells the player of a refusal, so that a caller need only handle success. */
  async function ask<A extends Result<unknown> | NoAnswer>(request: Promise<A>): Promise<A> {
    const answer = await request;
    if (!answer.ok) feed.toast(textOf(answer), "bad");
    return answer;
  }

  function show(next: readonly Page[]): void {
    const hasTrade = (list: readonly Page[]) => list.some(({ name }) => name === "trade");
    const leavesTrade = me.trade.value && !tradeIsWaiting.value && hasTrade(pages.value) && !hasTrade(next);
    pages.value = next;
    if (leavesTrade) void game.tradeCancel();
  }
  const push = (page: Page) => show([...pages.value, page]);

  /** In place of whatever is open, except a trade, which only its own window may call off. */
  function open(page: Page): void {
    if (page.name === "trade") tradeIsWaiting.value = false;
    show([...pages.value.filter(({ name }) => name === "trade" && page.name !== name && me.trade.value), page]);
  }

  function followUse(outcome: UseOutcome, text: string): void {
    if (outcome.action === "charging") charge.value = { seconds: outcome.seconds };
    else if (outcome.action === "scroll" && outcome.scroll !== "revive") {
      push({ name: "scroll", petId: outcome.pet.id, scroll: outcome.scroll });
    } else if (outcome.action === "skillScroll") {
      const taught = [...me.pets.value.values()].filter(({ skills }) => Object.keys(skills?.ranks ?? {}).length > 0);
      const pet = taught.find(({ summoned }) => summoned) ?? taught[0];
      if (pet) push({ name: "pet", petId: pet.id, tab: "skills" });
      else feed.toast(t("ui.skills.nobody"));
    } else if (outcome.action === "crumbled" || outcome.action === "revived") feed.toast(text);
  }

  return {
    game,
    catalog,
    items,
    species,
    /** By the id of an egg, rune, horn or fragment. */
    speciesOfItem: computed(
      () =>
        new Map(
          catalog.value.species.flatMap((each) =>
            [...itemIdsOf(each), ...(each.fragment ? [each.fragment.itemId] : [])].map((id) => [id, each] as const),
          ),
        ),
    ),
    me,
    feed,
    now,
    charge,
    /** The species that has just hatched for the first time. */
    discovery: signal<{ species: string; variant: string | undefined } | undefined>(undefined),
    /** The species of a pet that is evolving before the player's eyes. */
    evolution: signal<{ from: string; into: string; variant: string | undefined } | undefined>(undefined),
    pages,
    /** What is in the chat box; undefined while it is shut. */
    draft: signal<string | undefined>(undefined),
    invitations: signal<readonly { from: string; name: string; at: number }[]>([]),
    /** Reads the public state, which has no signals, afresh on every beat of the clock. */
    sample<T>(read: (game: Game) => T): T {
      now.value;
      return read(game);
    },
    ask,
    followUse,
    push,
    open,
    /** Brings up the trade's window, unless it is up already. */
    showTrade(): void {
      if (pages.value.some(({ name }) => name === "trade")) tradeIsWaiting.value = false;
      else open({ name: "trade" });
    },
    tradeIsWaiting,
    /** Closes it and whatever was opened from it. */
    close: (page: Page) => pages.value.includes(page) && show(pages.value.slice(0, pages.value.indexOf(page))),
    async use(slot: number): Promise<void> {
      const itemId = game.me.inventory.find((stack) => stack.slot === slot && !stack.petId)?.itemId ?? "";
      if (items.value.get(itemId)?.mysteryEgg) return push({ name: "mysteryEgg", itemId });
      const answer = await ask(game.use({ slot }));
      if (answer.ok) followUse(answer.data, answer.text);
    },
    carried: (itemId: string) =>
      me.inventory.value.reduce((sum, stack) => sum + (stack.itemId === itemId ? stack.quantity : 0), 0),
    itemName: (itemId: string) => items.value.get(itemId)?.name ?? itemId,
  };
}

/** A signal for each part of `game.me`, so that a change of stamina does not draw the compendium again. */
function watchOwner(game: Game) {
  const part = <T>(read: () => T, ...events: Parameters<Game["on"]>[0][]) => {
    const value = signal(read());
    const refresh = () => {
      value.value = read();
    };
    for (const event of [...events, "connected" as const]) game.on(event, refresh);
    return value;
  };
  return {
    inventory: part(() => game.me.inventory, "inventory"),
    held: part(() => game.hand.slot, "hand"),
    pets: part(() => new Map(game.me.pets), "pet", "petBond", "petGone"),
    trade: part(() => game.me.trade, "trade", "tradeEnded"),
    attributes: part(() => game.me.attributes, "attributes"),
    vitals: part(() => game.me.vitals, "vitals"),
    language: part(() => game.me.language, "language"),
  };
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  return useContext(SessionContext) as Session;
}
