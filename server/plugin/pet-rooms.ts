// All of a process's rooms that have pets, on one timer.
import { TICK_MS } from "../../shared/rules/time.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import type { PetsOptions } from "./options.ts";
import { PetRoom, type RoomClients } from "./pet-room.ts";

/** The key under which a `Menagerie` carries them. It is no part of the public API. */
export const PET_ROOMS = Symbol("pet rooms");

export class PetRooms {
  readonly registry: WorldRegistry;
  readonly #rooms = new Set<PetRoom>();
  /** It runs only while there is a room. */
  #timer: NodeJS.Timeout | undefined;

  constructor(registry: WorldRegistry) {
    this.registry = registry;
  }

  add(name: string, options: PetsOptions, clients: RoomClients): PetRoom {
    const room = new PetRoom(this.registry, name, options, clients);
    this.#rooms.add(room);
    this.#timer ??= setInterval(() => {
      for (const each of this.#rooms) each.keepUp();
    }, TICK_MS);
    return room;
  }

  async remove(room: PetRoom): Promise<void> {
    await room.close();
    this.#rooms.delete(room);
    if (this.#rooms.size === 0) this.stop();
  }

  /** Call once every room has been saved. */
  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
