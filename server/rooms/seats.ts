// Who may enter one copy or instance. A seat is held from matchmaking until its socket arrives, so that of many who
// ask at once, those who would not fit are sent elsewhere rather than turned away at the door.
import { isInstance, parseFullId } from "../../shared/protocol/copies.ts";
import type { WorldHost } from "../hosting/world-host.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import { worldOf } from "../survival/pet-host.ts";
import type { World } from "../survival/world.ts";
import { noSuchCopy, noSuchInstance, serverFault, tooBusy, worldFull } from "./admission.ts";

/** When a thousand join at once, a socket queues behind all their sign-ins. */
export const HOLD_SECONDS = 30;

interface Seat {
  /** There are two while a second sign-in replaces the first. */
  connections: number;
  heldUntil: number;
}

export class Seats {
  readonly #registry: WorldRegistry;
  readonly #host: WorldHost;
  readonly #isOverloaded: () => boolean;
  /** By player id. */
  readonly #seats = new Map<string, Seat>();

  constructor(registry: WorldRegistry, host: WorldHost, isOverloaded: () => boolean) {
    this.#registry = registry;
    this.#host = host;
    this.#isOverloaded = isOverloaded;
  }

  /** Throws a refusal unless the player may enter. */
  hold(playerId: string): void {
    this.#seatFor(playerId).heldUntil = this.#registry.deps.elapsed() + HOLD_SECONDS * 1000;
    this.#host.markInUse();
  }

  /** Checks again, since a client that joins by room id holds no seat here. */
  take(playerId: string): void {
    const seat = this.#seatFor(playerId);
    seat.connections++;
    seat.heldUntil = 0;
  }

  free(playerId: string): void {
    const seat = this.#seats.get(playerId);
    if (seat && --seat.connections === 0 && seat.heldUntil === 0) this.#seats.delete(playerId);
  }

  /** Whoever has a seat may join again, however full or busy it is. */
  #seatFor(playerId: string): Seat {
    const { fullId, settings } = worldOf(this.#host.pets) as World;
    if (isInstance(fullId) && !this.#registry.instances.admits(fullId, playerId)) throw noSuchInstance();
    if (!this.#host.pets.canSave) throw serverFault();
    const now = this.#registry.deps.elapsed();
    const isLapsed = ({ connections, heldUntil }: Seat) => connections === 0 && heldUntil <= now;
    const own = this.#seats.get(playerId);
    if (own && !isLapsed(own)) return own;

    for (const [id, seat] of this.#seats) if (isLapsed(seat)) this.#seats.delete(id);
    const { copy = 1 } = parseFullId(fullId);
    if (copy > settings.maxCopies) throw noSuchCopy(settings, copy);
    if (this.#seats.size >= settings.maxPlayers) throw worldFull(fullId, this.#seats.size, settings.maxPlayers);
    if (this.#isOverloaded()) throw tooBusy(fullId);
    const seat = { connections: 0, heldUntil: 0 };
    this.#seats.set(playerId, seat);
    return seat;
  }
}
