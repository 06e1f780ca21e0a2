// Players arriving with what was stored for them, and leaving with a final save.
import type { Language } from "../../shared/protocol/languages.ts";
import { deriveAttributes } from "../../shared/rules/attributes.ts";
import { tickAfter } from "../../shared/rules/clock.ts";
import { INVENTORY_SLOTS, type Slots } from "../../shared/rules/slots.ts";
import { HOTBAR_FIRST } from "./bag/bag.ts";
import { emptySlots, insert, isPetItem } from "./bag/stacks.ts";
import { recallCompanion } from "./behaviour/companions.ts";
import { sendAllHome } from "./behaviour/summon.ts";
import { applyBuffs, REFRESH_SECONDS } from "./growth/buffs.ts";
import { FITS_PER_TICK } from "./growth/fitting.ts";
import type { Owner } from "./owner.ts";
import { letGo, slotOfItem, takeIn, trackPetItems } from "./ownership/holding.ts";
import { receiveMail } from "./ownership/mail.ts";
import { loadReceipts } from "./requests/receipts.ts";
import { finalSave, perform } from "./saving/journal.ts";
import type { LoadedPlayer } from "./saving/records.ts";
import type { PetSystem } from "./system.ts";
import { closeTable } from "./trade/trade-table.ts";

export interface Arrival {
  loaded: LoadedPlayer;
  /** Their key in the state that clients see. */
  key: string;
  /** They are loaded only so that an operator can read or edit them. */
  offline?: boolean;
  /** The one that their client asked for. */
  language?: Language | undefined;
  arrived(owner: Owner): void;
}

export interface Arrivals {
  readonly arrivals: Arrival[];
  /** By player id: what to call once their final save has committed. */
  readonly departures: Map<string, () => void>;
}

export function admitArrivals(system: PetSystem): void {
  if (system.arrivals.length === 0) return;
  for (const arrival of system.arrivals.splice(0)) arrival.arrived(admit(system, arrival));
}

/** A leaver first gets the answers to all that they asked. */
export function releaseDepartures(system: PetSystem): void {
  for (const [playerId, saved] of system.departures) {
    const owner = system.owners.get(playerId);
    if (owner?.locked || system.jobs.some(({ request }) => request.playerId === playerId)) continue;
    system.departures.delete(playerId);
    if (owner) release(system, owner);
    // The store may have leased them to this world in an answer that never came.
    else perform(system, { op: "freePlayer", playerId, worldEpoch: system.epoch });
    perform(system, { op: "confirm" }, saved);
  }
}

function admit(system: PetSystem, arrival: Arrival): Owner {
  const { loaded } = arrival;
  const owner = newOwner(system, arrival);
  owner.avatar = system.host.enter(owner, loaded.data?.character ?? null);
  system.owners.set(owner.id, owner);
  for (const pet of loaded.pets) {
    const isWithThem = pet.binding === "account" || slotOfItem(owner, pet) !== undefined;
    if (isWithThem) takeIn(system, owner, pet, owner.pets.size >= FITS_PER_TICK);
  }
  recallCompanion(system, owner);
  applyBuffs(system, owner);
  receiveMail(system, loaded.mail);
  trackPetItems(system, owner);
  if (!owner.offline) system.events.emit("arrived", owner, loaded.previousWorld);
  return owner;
}

function newOwner(system: PetSystem, { loaded, key, offline = false, language = "en" }: Arrival): Owner {
  const { id, account, name, roles, epoch, data } = loaded;
  const chosenLanguage = data?.collection.language ?? null;
  const slots = data ? [...data.inventory] : starterKit(system, id);
  return {
    id,
    key,
    name,
    account,
    roles,
    content: system.content,
    language: chosenLanguage ?? language,
    chosenLanguage,
    clientLanguage: language,
    // The host makes it next, and needs the owner for that.
    avatar: undefined as never,
    phase: ++system.serial,
    epoch,
    offline,
    lastWorld: offline ? loaded.world : system.id,
    left: false,
    connected: true,
    bag: { slots, held: 0, version: 0, trackedVersion: -1, savedVersion: -1 },
    mailbox: { waiting: [], seen: new Set(), triedAtVersion: -1 },
    handOversWholeAt: data?.collection.handOversWholeAt,
    pets: new Map(),
    claims: new Map(),
    discovered: new Set(data?.collection.discovered),
    out: new Set(),
    companions: [data?.collection.companion ?? [], data?.collection.otherCompanions ?? []].flat(),
    cooldowns: data?.collection.cooldowns ?? {},
    selfCast: data?.collection.selfCast ?? [],
    misses: data?.collection.misses ?? {},
    recallsAtTick: 0,
    strikeReadyTick: 0,
    granted: [],
    attributes: deriveAttributes([], {}),
    ride: undefined,
    nextRefreshTick: tickAfter(system, REFRESH_SECONDS),
    lastActiveTick: system.tick,
    afk: false,
    charging: undefined,
    trade: undefined,
    tradeInvitation: undefined,
    justInvited: [],
    locked: false,
    receipts: loadReceipts(loaded.receipts),
    savedReceipts: 0,
    outbox: [],
    changedPets: new Set(),
    changedBonds: undefined,
    wantsDifferences: false,
  };
}

function release(system: PetSystem, owner: Owner): void {
  if (owner.trade) closeTable(owner.trade, "left");
  system.events.emit("leaving", owner);
  // The companion's bonus is still on when they are saved, as it will be when they are loaded.
  sendAllHome(system, owner, "owner_left", "companion");
  system.journal.leavers.push(finalSave(owner));
  system.host.leaving?.(owner);
  for (const pet of owner.pets.values()) letGo(system, owner, pet, "owner_left");
  owner.left = true;
  system.host.leave(owner);
  system.owners.delete(owner.id);
}

/** Guests are free, so a starter pet is bound to its player. */
function starterKit({ content }: PetSystem, playerId: string): Slots {
  const slots = emptySlots(INVENTORY_SLOTS);
  for (const { item, quantity } of content.config.starterKit) {
    const stack = { itemId: item, quantity };
    insert(content, slots, HOTBAR_FIRST, isPetItem(content, stack) ? { ...stack, boundTo: playerId } : stack);
  }
  return slots;
}
