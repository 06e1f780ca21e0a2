// What the server's events have told this client: the player's private state, and the terrain.
import type { CopyOrInstance } from "../shared/protocol/copies.ts";
import type { PetDetails, SlotDetails, Vitals } from "../shared/protocol/details.ts";
import type { Difference, GameEvent, SentEvent } from "../shared/protocol/events.ts";
import type { Language } from "../shared/protocol/languages.ts";
import type { PetsEvent } from "../shared/protocol/plugin.ts";
import type { TradeView } from "../shared/protocol/trade.ts";
import { type Attributes, deriveAttributes } from "../shared/rules/attributes.ts";
import { Terrain } from "../shared/rules/terrain.ts";

/** What a player has, in any room. */
export interface PetOwner {
  playerId: string;
  name: string;
  /** Of the texts that the server sends them. */
  language: Language;
  /** Only the slots that hold something. */
  inventory: readonly SlotDetails[];
  /** The hotbar slot in their hand. */
  held: number;
  /** By pet id: the pets that they have with them, summoned or not. */
  pets: ReadonlyMap<string, PetDetails>;
  attributes: Attributes;
  /** The trade that they are in. */
  trade?: TradeView | undefined;
}

export interface Owner extends PetOwner {
  vitals: Vitals;
}

export type KnownOwner = PetOwner & { pets: Map<string, PetDetails> };

export interface Knowledge extends CopyOrInstance {
  world: string;
  terrain: Terrain;
  owner: Owner & KnownOwner;
}

export function blankOwner(playerId: string, name: string): KnownOwner {
  return {
    playerId,
    name,
    language: "en",
    inventory: [],
    held: 0,
    pets: new Map(),
    attributes: deriveAttributes([], {}),
  };
}

/** The blanks are filled by the events that follow the welcome, before any listener runs. */
export function knowledgeFrom({ playerId, name, world, copy, instance, terrain }: GameEvent<"welcome">): Knowledge {
  return {
    world,
    copy,
    instance,
    terrain: new Terrain(terrain),
    owner: {
      ...blankOwner(playerId, name),
      vitals: { stamina: 0, mana: 0, food: 0, experience: 0, spectating: false, inCombat: false, effects: [] },
    },
  };
}

/** Returns the event as listeners are to hear it. */
export function learn(known: Knowledge, sent: SentEvent): GameEvent {
  const { owner, terrain } = known;
  const event = madeWhole(owner, sent);
  switch (event.type) {
    case "welcome":
      Object.assign(known, knowledgeFrom(event));
      break;
    case "vitals":
      owner.vitals = event.vitals;
      break;
    case "cell":
      terrain.forgetChanges(event.cell);
      for (const change of event.changes) terrain.change(change);
      break;
    case "block":
      terrain.change(event);
      break;
    default:
      learnOfOwner(owner, event);
  }
  return event;
}

/** A difference, as the `inventory` or `pet` that it stands for. `owner` must have learned all that came before it. */
export function madeWhole<Event extends GameEvent | PetsEvent>(
  owner: PetOwner,
  event: Event | Difference,
): Event | GameEvent<"inventory" | "pet"> {
  if (event.type === "inventoryChange") {
    const { slots, emptied = [], held } = event;
    const replaced = [...emptied, ...slots.map(({ slot }) => slot)];
    const kept = owner.inventory.filter(({ slot }) => !replaced.includes(slot));
    return { type: "inventory", slots: [...kept, ...slots].sort((a, b) => a.slot - b.slot), held };
  }
  if (event.type !== "petChange") return event;
  const pet = { ...owner.pets.get(event.petId), ...event.set };
  for (const field of event.unset ?? []) delete pet[field];
  return { type: "pet", pet: pet as PetDetails };
}

export function learnOfOwner(owner: KnownOwner, event: GameEvent | PetsEvent): void {
  switch (event.type) {
    case "language":
      owner.language = event.language;
      break;
    case "inventory":
      owner.inventory = event.slots;
      owner.held = event.held;
      break;
    case "attributes":
      owner.attributes = event.attributes;
      break;
    case "pet":
      owner.pets.set(event.pet.id, event.pet);
      break;
    case "petBond": {
      const { petId, bond, hunger, mood } = event;
      const pet = owner.pets.get(petId);
      if (pet) owner.pets.set(petId, { ...pet, bond, hunger, mood });
      break;
    }
    case "petGone":
      owner.pets.delete(event.petId);
      break;
    case "trade":
      owner.trade = event.trade;
      break;
    case "tradeEnded":
      owner.trade = undefined;
      break;
  }
}
