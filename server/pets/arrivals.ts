// Players arriving with what was stored for them, and leaving with a final save.
import type { Language } from "../../shared/protocol/languages.ts";
import { INVENTORY_SLOTS, type Slots } from "../../shared/rules/slots.ts";
import { addPlayer, newCharacter, removePlayer } from "../survival/players.ts";
import { tickAfter } from "../survival/world.ts";
import { HOTBAR_FIRST } from "./bag/bag.ts";
import { emptySlots, insert, isPetItem } from "./bag/stacks.ts";
import { recallCompanion } from "./behaviour/companions.ts";
import { sendAllHome } from "./behaviour/summon.ts";
import { applyBuffs, REFRESH_SECONDS } from "./growth/buffs.ts";
import { letGo, slotOfItem, takeIn, trackPetItems } from "./ownership/holding.ts";
import { receiveMail } from "./ownership/mail.ts";
import { perform, savePlayer } from "./saving/journal.ts";
import type { LoadedPlayer } from "./saving/records.ts";
import type { Game, Owner } from "./system.ts";
import { closeTable } from "./trade/trade-table.ts";

export interface Arrival {
  loaded: LoadedPlayer;
  /** Their key in `players`. */
  key: string;
  /** They are offline, and are loaded only so that an operator can read or edit them. */
  offline?: boolean;
  /** The one that their client asked for. */
  language?: Language | undefined;
  arrived(owner: Owner): void;
}

export function admitArrivals(game: Game): void {
  for (const arrival of game.arrivals.splice(0)) arrival.arrived(admit(game, arrival));
}

/** A leaver first gets the answers to all that they asked. */
export function releaseDepartures(game: Game): void {
  for (const [playerId, saved] of game.departures) {
    const owner = game.owners.get(playerId);
    if (owner?.locked || game.jobs.some((job) => job.playerId === playerId)) continue;
    game.departures.delete(playerId);
    if (owner) release(game, owner);
    // The store may have leased them to this world in an answer that never came.
    else perform(game, { op: "freePlayer", playerId, worldEpoch: game.epoch });
    perform(game, { op: "confirm" }, saved);
  }
}

function admit(game: Game, { loaded, key, offline, language: clientLanguage = "en" }: Arrival): Owner {
  const { id, name, data } = loaded;
  const character = data?.character ?? newCharacter();
  const player = addPlayer(game, { id, key, name, clientLanguage }, character, data?.inventory ?? starterKit(game, id));
  const owner: Owner = {
    player,
    epoch: loaded.epoch,
    roles: loaded.roles,
    offline: offline ? character : undefined,
    lastWorld: offline ? loaded.world : game.id,
    pets: new Map(),
    out: new Map(),
    claims: new Map(),
    mail: [],
    mailSeen: new Set(),
    discovered: new Set(data?.collection.discovered),
    companion: data?.collection.companion ?? null,
    nextRefreshTick: tickAfter(game, REFRESH_SECONDS),
    recallsAtTick: 0,
    charging: undefined,
    locked: false,
    receipts: new Map(loaded.receipts.map(({ requestId, result }) => [requestId, result])),
    changedPets: new Set(),
    trackedVersion: -1,
    savedVersion: -1,
  };
  game.owners.set(id, owner);
  for (const pet of loaded.pets) {
    if (pet.binding === "account" || slotOfItem(owner, pet) !== undefined) takeIn(game, owner, pet);
  }
  recallCompanion(game, owner);
  applyBuffs(game, owner);
  receiveMail(game, loaded.mail);
  trackPetItems(game, owner);
  if (!offline) game.events.emit("arrived", owner, loaded.previousWorld);
  return owner;
}

function release(game: Game, owner: Owner): void {
  if (owner.trade) closeTable(owner.trade, "left");
  game.events.emit("leaving", owner);
  // The companion's bonus is still on when they are saved, as it will be when they are loaded.
  sendAllHome(game, owner, "owner_left", "companion");
  game.journal.leavers.push(savePlayer(game, owner, true));
  for (const pet of owner.pets.values()) letGo(game, owner, pet, "owner_left");
  removePlayer(game, owner.player);
  game.owners.delete(owner.player.id);
}

/** Guests are free, so a starter pet is bound to its player. */
function starterKit({ content }: Game, playerId: string): Slots {
  const slots = emptySlots(INVENTORY_SLOTS);
  for (const { item, quantity } of content.config.starterKit) {
    const stack = { itemId: item, quantity };
    insert(content, slots, HOTBAR_FIRST, isPetItem(content, stack) ? { ...stack, boundTo: playerId } : stack);
  }
  return slots;
}
