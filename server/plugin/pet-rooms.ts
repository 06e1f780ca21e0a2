// All of a process's rooms that have pets, on one timer.
import { createNanoEvents } from "nanoevents";
import { TICK_MS } from "../../shared/rules/time.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import type { PetsOptions } from "./options.ts";
import { PetRoom, type RoomClients } from "./pet-room.ts";
import { RoomGroup } from "./room-group.ts";

/** The key under which a `Menagerie` carries them. It is no part of the public API. */
export const PET_ROOMS = Symbol("pet rooms");

/** Calls back once a tick, and returns what stops that. */
type Repeat = (keepUp: () => void) => () => void;

const everyTick: Repeat = (keepUp) => {
  const timer = setInterval(keepUp, TICK_MS);
  return () => clearInterval(timer);
};

export class PetRooms {
  readonly registry: WorldRegistry;
  /** By room name. A group lasts from its first room to its last. */
  readonly groups = new Map<string, RoomGroup>();
  readonly events = createNanoEvents<{ began(group: RoomGroup): void; ended(group: RoomGroup): void }>();
  readonly #rooms = new Set<PetRoom>();
  readonly #repeat: Repeat;
  /** The timer runs only while there is a room. */
  #stopTimer: (() => void) | undefined;

  constructor(registry: WorldRegistry, repeat = everyTick) {
    this.registry = registry;
    this.#repeat = repeat;
  }

  add(name: string, options: PetsOptions, clients: RoomClients): PetRoom {
    const group = this.groups.get(name) ?? this.#begin(name);
    const room = new PetRoom(this.registry, name, group, options, clients);
    group.rooms++;
    this.#rooms.add(room);
    this.#stopTimer ??= this.#repeat(() => {
      for (const each of this.#rooms) each.keepUp();
      for (const { meter } of this.groups.values()) meter.endTick();
    });
    return room;
  }

  async remove(room: PetRoom): Promise<void> {
    await room.close();
    if (!this.#rooms.delete(room)) return;
    if (--room.group.rooms === 0) {
      this.groups.delete(room.name);
      this.events.emit("ended", room.group);
    }
    if (this.#rooms.size === 0) this.stop();
  }

  /** Call once every room has been saved. */
  stop(): void {
    this.#stopTimer?.();
    this.#stopTimer = undefined;
  }

  #begin(name: string): RoomGroup {
    const { roomsOnly, content } = this.registry;
    const group = new RoomGroup(!roomsOnly && content.worlds.has(name) ? `${name} (rooms)` : name);
    this.groups.set(name, group);
    this.events.emit("began", group);
    return group;
  }
}
