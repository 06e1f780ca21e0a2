// The purse, the bag, the pets and the trade, as rows with buttons. It shows only what the server has said.
import type { PetDetails, TradeSide } from "menagerie/client";
import { EGG_PRICE } from "../map.ts";
import type { Play } from "./play.ts";

/** A button without an action is disabled. */
type Button = [label: string, action?: (() => Promise<{ text: string; data?: unknown }>) | undefined];
type Row = [text: string, ...buttons: Button[]];
type Section = [title: string, rows: Row[]];

const TROUBLE: Record<string, string> = {
  reconnecting: "The connection is lost. Trying again…",
  away: "Your pets have gone with you to another tab. Reload this page to bring them back.",
  closed: "You have left the dungeon. Reload the page to come back.",
};

export function element<T extends HTMLElement>(selector: string): T {
  return document.querySelector(selector) as T;
}

/** Keeps the last three things that were said. */
export function tell(text: string): void {
  const news = element("#news");
  news.textContent = [text, ...(news.textContent ?? "").split("\n")].slice(0, 3).join("\n");
}

export function showPanel(play: Play): void {
  const { room, pets } = play;
  const invitations = new Set<string>();
  /** By title. A section is rebuilt only when it has changed, so that a button stays under the pointer. */
  const shown = new Map<string, { words: string; node: HTMLElement }>();

  function update(): void {
    const sections = [purseOf(play), bagOf(play), petsIn(play), abilitiesOf(play), tradeOf(play, invitations)];
    for (const [title, rows] of sections) {
      const words = JSON.stringify(rows, (_key, value) => (typeof value === "function" ? true : value));
      const node = shown.get(title)?.node ?? element("aside").appendChild(document.createElement("section"));
      if (shown.get(title)?.words !== words) node.replaceChildren(make("h2", title), ...rows.map(rowOf));
      node.hidden = rows.length === 0;
      shown.set(title, { words, node });
    }
    element("#hint").textContent = TROUBLE[pets.status] ?? hintOf(play);
  }

  pets.on("tradeInvitation", ({ from }) => invitations.add(from));
  pets.on("trade", () => invitations.clear());
  pets.on("tradeEnded", ({ reason }) => tell(reason === "completed" ? "The trade is done." : "The trade is off."));
  pets.on("change", update);
  room.onStateChange(update);
  update();
}

function hintOf({ pets, room }: Play): string {
  const all = [...pets.me.pets.values()];
  if (room.state.heroes.get(room.sessionId)?.health === 0) return "You have fallen, and your pets have gone home.";
  if (all.length === 0)
    return "Hatch what is in your bag: the duck fetches, the hound fights and the horse carries you.";
  if (!all.some(({ summoned }) => summoned)) return "Summon a pet, and it follows you.";
  if (room.state.heroes.size === 1) return "Monsters live to the east. To trade, open a second tab under another name.";
  return "Monsters live to the east. Invite another hero to trade.";
}

function purseOf({ room }: Play): Section {
  const count = (itemId: string) => room.state.heroes.get(room.sessionId)?.purse.get(itemId) ?? 0;
  const buy = async () => ({ text: await room.request<undefined, string>("buyEgg") });
  const button: Button = [`Egg for ${EGG_PRICE}`, count("coin") >= EGG_PRICE ? buy : undefined];
  return ["Purse", [[`Coins ${count("coin")} · Gems ${count("gem")}`, button]]];
}

function bagOf({ pets, catalog }: Play): Section {
  const rows = pets.me.inventory
    .filter(({ petId }) => !petId)
    .map(({ slot, itemId, quantity }): Row => {
      const species = catalog.species.find((each) => each.itemId === itemId || each.formerItemIds?.includes(itemId));
      const text = nameOf(catalog, itemId) + (quantity > 1 ? ` × ${quantity}` : "");
      if (pets.me.trade) return [text, ["Offer", () => pets.tradeOffer({ slot })]];
      return [text, [species ? "Hatch" : "Use", () => pets.use({ slot })]];
    });
  return ["Bag", rows];
}

function petsIn({ pets }: Play): Section {
  const buttonOf = ({ id, kind, summoned }: PetDetails): Button => {
    if (pets.me.trade) return ["Offer", () => pets.tradeOfferPet({ pet: id })];
    if (summoned) return [kind === "mount" ? "Dismount" : "Dismiss", () => pets.dismiss({ pet: id })];
    return [kind === "mount" ? "Ride" : "Summon", () => pets.summon({ pet: id })];
  };
  return ["Pets", [...pets.me.pets.values()].map((pet) => [`${pet.name} · level ${pet.level}`, buttonOf(pet)])];
}

/** The server refuses a cast that is on cooldown or would reach nobody, and says why. */
function abilitiesOf({ pets, catalog }: Play): Section {
  const out = [...pets.me.pets.values()].filter(({ summoned }) => summoned);
  const rows = out.flatMap(({ id: pet, species, abilities = [] }) =>
    abilities.map(({ id: ability, selfCast }): Row => {
      const known = catalog.species.find(({ id }) => id === species)?.abilities?.find(({ id }) => id === ability);
      const toggle: Button = [selfCast ? "Auto ✓" : "Auto", () => pets.selfCast({ ability, on: !selfCast })];
      return [known?.name ?? ability, ["Cast", () => pets.cast({ ability, pet })], toggle];
    }),
  );
  return ["Abilities", rows];
}

function tradeOf({ room, pets, catalog }: Play, invitations: Set<string>): Section {
  const { trade } = pets.me;
  if (!trade) {
    const others = [...room.state.heroes].filter(([key]) => key !== room.sessionId);
    const invite = (player: string): Button => [
      invitations.has(player) ? "Accept" : "Invite",
      () => pets.tradeInvite({ player }),
    ];
    return ["Trade", others.map(([key, { name }]) => [name, invite(key)])];
  }
  const offer = ({ name, lots, confirmed }: TradeSide): Row => {
    const things = lots.map(({ pet, stack }) =>
      pet ? `${pet.name} (level ${pet.level})` : `${stack?.quantity} × ${nameOf(catalog, stack?.itemId)}`,
    );
    return [`${name} gives ${things.join(", ") || "nothing"}${confirmed ? " ✓" : ""}`];
  };
  // A confirmation names the offers that it is for, so a change at the last moment cannot slip through.
  const confirm = () => pets.tradeConfirm({ revision: (pets.me.trade ?? trade).revision });
  const buttons: Row = [
    "A deal?",
    ["Confirm", trade.mine.confirmed ? undefined : confirm],
    ["Cancel", () => pets.tradeCancel()],
  ];
  return ["Trade", [offer(trade.mine), offer(trade.theirs), buttons]];
}

function nameOf({ items }: Play["catalog"], itemId: string | undefined): string {
  return items.find(({ id }) => id === itemId)?.name ?? String(itemId);
}

function rowOf([text, ...buttons]: Row): HTMLElement {
  const row = Object.assign(make("div", ""), { className: "row" });
  row.append(make("span", text));
  for (const [label, action] of buttons) {
    const button = Object.assign(make("button", label), { disabled: !action });
    button.addEventListener("click", async ({ detail }) => {
      // The second click of a double-click would land on whatever has taken this button's place.
      if (!action || detail > 1) return;
      const { text, data } = await action();
      // The panel shows an open trade better than its text does.
      if (!Object(data).trade) tell(text);
    });
    row.append(button);
  }
  return row;
}

/** Names are players' own, so they go in as text and never as HTML. */
function make(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text });
}
