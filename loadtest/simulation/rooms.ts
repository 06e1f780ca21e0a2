// Another game's rooms in a simulated process. One is made when a player asks for it, and ends with its last player.
import type { Session } from "../../server/hosting/sessions.ts";
import type { WorldRegistry } from "../../server/hosting/world-registry.ts";
import type { Member } from "../../server/plugin/member.ts";
import type { PetsOptions } from "../../server/plugin/options.ts";
import type { PetRoom } from "../../server/plugin/pet-room.ts";
import { PetRooms } from "../../server/plugin/pet-rooms.ts";
import { between } from "../../shared/rules/random.ts";
import { TICK_MS } from "../../shared/rules/time.ts";
import { Violation } from "./books.ts";
import { count, type Scene, strikes } from "./scene.ts";

export const ROOM_NAMES = ["dungeon", "town"];
/** The game's own tick, which is not ours. */
const STEP_MS = 80;
const PEBBLES = 3;

/** A player's place in a world or a room. A room that has reopened after a fault gives them a new session. */
export interface Visit {
  session(): Session | undefined;
  setConnected(connected: boolean): void;
  leave(): Promise<void>;
}

export class Rooms {
  readonly #scene: Scene;
  readonly #petRooms: PetRooms;
  readonly #isAlive: () => boolean;
  readonly #joinable = new Map<string, PetRoom>();
  /** By key: what to do when that player's pets have been taken elsewhere. */
  readonly #evictions = new Map<string, () => void>();
  /** What a game's callback throws is caught at the border, so it waits here for the end of the step. */
  #overGrant: string | undefined;

  constructor(scene: Scene, registry: WorldRegistry, isAlive: () => boolean) {
    this.#scene = scene;
    this.#isAlive = isAlive;
    this.#petRooms = new PetRooms(registry, (keepUp) => this.#every(TICK_MS, keepUp));
  }

  async enter(name: string, account: { id: string; name: string }, key: string, evict: () => void): Promise<Visit> {
    const room = this.#joinable.get(name) ?? this.#make(name);
    const leave = async () => {
      this.#evictions.delete(key);
      const left = room.leave(key);
      const isLast = room.members.size === 0 && this.#joinable.get(name) === room && this.#joinable.delete(name);
      await Promise.all([left, isLast && this.#petRooms.remove(room)]);
      if (isLast) count(this.#scene, "roomsEnded");
    };
    this.#evictions.set(key, evict);
    await room.join(key, { ...account, roles: [] }, "en").catch(async (error) => {
      await leave();
      throw error;
    });
    count(this.#scene, "roomJoins");
    return {
      session: () => room.members.get(key)?.session,
      setConnected: (connected) => room.members.get(key)?.setConnected(connected),
      leave,
    };
  }

  #make(name: string): PetRoom {
    const scene = this.#scene;
    const room = this.#petRooms.add(name, this.#options(), { flush: (members) => this.#hear(members), remove() {} });
    this.#joinable.set(name, room);
    const stop = this.#every(STEP_MS, () => {
      if (this.#joinable.get(name) !== room) return stop();
      room.step(STEP_MS);
      count(scene, "roomSteps");
      if (this.#overGrant) throw new Violation(`Loot Luck has given ${this.#overGrant} in ${name}.`);
      if (strikes(scene, "tickThrows", STEP_MS / 1000)) room.host?.abort("a bug in a tick");
      if (!room.host) return;
      scene.auditor.checkBodies(room.host.pets);
      if (scene.random() < 0.1) scene.auditor.sampleProgress(room.host.pets);
    });
    return room;
  }

  /** Its loot and its monster are always there again, and are nothing that the auditor counts. */
  #options(): PetsOptions {
    const { random, clock } = this.#scene;
    const bodies = new Map();
    const spot = (side: number) => ({ key: `${side}:${Math.floor(clock.elapsed / 3000)}`, x: 4 * side, z: 2 });
    const isNatural = (key: string) => !key.endsWith("0");
    return {
      bodies: () => bodies,
      account: () => undefined,
      owner: () => ({ x: 2 * Math.sin(clock.elapsed / 1000), z: 0 }),
      loot: {
        near: () => [{ ...spot(1), itemId: "pebble", quantity: PEBBLES, natural: isNatural(spot(1).key) }],
        take: (_owner, key, extra) => {
          if (extra > 0) count(this.#scene, "roomLootLuck");
          if (extra !== 0 && extra !== (isNatural(key) ? PEBBLES : 0)) this.#overGrant ??= `${extra} more for ${key}`;
          return random() < 0.1;
        },
      },
      combat: {
        near: () => [{ ...spot(-1), type: "imp" }],
        hurt: () => ({ dealt: Math.round(between(random, 0, 8)), killed: random() < 0.3 }),
      },
      onPetsLeft: (key, reason) => (reason === "world_closed" ? undefined : this.#evictions.get(key)?.()),
    };
  }

  #hear(members: ReadonlyMap<string, Member>): void {
    for (const member of members.values()) {
      for (const { type } of member.drain(0)) if (type === "hatched") count(this.#scene, "roomHatches");
    }
  }

  /** Returns what stops it. */
  #every(ms: number, run: () => void): () => void {
    let isRunning = true;
    this.#scene.clock.repeat(
      () => ms,
      () => isRunning && this.#isAlive() && run(),
    );
    return () => {
      isRunning = false;
    };
  }
}
