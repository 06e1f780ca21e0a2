// What the pets add to the protocol of another game's room.
import type { CloseReason } from "./connection.ts";
import type { GameEvents } from "./events.ts";
import type { RequestName } from "./requests.ts";

/** Comes before a request's name, as in `pets:summon`. */
export const PETS_PREFIX = "pets:";
/** An array of `PetsEvent`, at most once for each step of the room. */
export const PETS_EVENTS_MESSAGE = "pets:events";

/** A request with no payload, for a client that began to listen too late: a `welcome` and its whole state follow. */
export const PETS_RESEND_MESSAGE = "pets:resend";

/** These act on the survival game, so another game's room refuses them. */
export const SURVIVAL_REQUESTS = [
  "say",
  "travel",
  "drop",
  "craft",
  "attack",
  "mine",
  "place",
  "door",
  "touch",
  "interact",
  "openChest",
  "putInChest",
  "takeFromChest",
  "offers",
  "buy",
] as const satisfies RequestName[];

export type PetsRequestName = Exclude<RequestName, (typeof SURVIVAL_REQUESTS)[number]>;

/** These tell of the survival game. */
type Survival = "vitals" | "cell" | "mined" | "died" | "respawned" | "travel" | "explosion" | "block" | "chat";

export interface PetsEvents extends Omit<GameEvents, "welcome" | Survival | "damage" | "projectile"> {
  /** Comes first, and voids whatever the client knew of its pets. `world` is the room's name. */
  welcome: Omit<GameEvents["welcome"], "terrain" | "copy" | "instance">;
  /** The player is still in the room, but their pets are not. A `welcome` follows if they come back. */
  petsLeft: { reason: CloseReason };
}

export type PetsEventType = keyof PetsEvents;
export type PetsEvent<T extends PetsEventType = PetsEventType> = { [K in T]: { type: K } & PetsEvents[K] }[T];
