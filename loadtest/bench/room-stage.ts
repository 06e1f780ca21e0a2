// A stand-in for somebody's own game: the real plugin, store and schema encoding, with no sockets and a clock that
// runs as fast as the work allows. Its callbacks cost the same in a room of any size.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Encoder, schema, t } from "@colyseus/schema";
import Sqlite from "better-sqlite3";
import { bundledGame } from "../../server/bundled-game.ts";
import { formatFault, loadContentFrom } from "../../server/content/load.ts";
import { WorldRegistry } from "../../server/hosting/world-registry.ts";
import { DiscordWebhook } from "../../server/ops/discord/webhook.ts";
import { InstanceGroups } from "../../server/ops/instance-groups.ts";
import { createLog } from "../../server/ops/log.ts";
import { createMetrics } from "../../server/ops/metrics.ts";
import type { Point3, RoomLoot, RoomMonster } from "../../server/plugin/options.ts";
import type { PetRoom } from "../../server/plugin/pet-room.ts";
import { PetRooms } from "../../server/plugin/pet-rooms.ts";
import { type Store, storeOver } from "../../server/store/store.ts";
import { openThreadedStore } from "../../server/store/threaded-store.ts";
import { PetState } from "../../shared/protocol/state.ts";
import { TICK_MS } from "../../shared/rules/time.ts";

const State = schema({ pets: t.map(PetState) }, "BenchState");
/** Each owner walks round a yard of their own, this many blocks from the next. */
const YARD_BLOCKS = 200;
/** Colyseus warns when a patch outgrows its buffer. */
const PATCH_BYTES_PER_OWNER = 512;
const LOOT_EVERY_TICKS = 100;
const MONSTER_EVERY_TICKS = 200;

interface Yard {
  key: string;
  index: number;
  hero: { x: number; z: number };
  loot: RoomLoot[];
  monsters: (RoomMonster & { health: number })[];
}

export interface BenchRoom {
  pets: PetRoom;
  yards: Map<string, Yard>;
  encoder: Encoder;
}

export class RoomStage {
  readonly rooms = new Set<BenchRoom>();
  readonly petRooms: PetRooms;
  readonly metrics: ReturnType<typeof createMetrics>;
  readonly totals = { ticks: 0, commits: 0, patchBytes: 0, pickups: 0, kills: 0 };
  /** The process's timer, while it runs. */
  keepUp: (() => void) | undefined;
  readonly #folder: string;
  readonly #registry: WorldRegistry;
  readonly #yards: Yard[] = [];
  #callsInFlight = 0;

  static async open(): Promise<RoomStage> {
    const folder = mkdtempSync(join(tmpdir(), "menagerie-bench-"));
    process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
    return new RoomStage(folder, await openThreadedStore({ file: join(folder, "pets.db") }));
  }

  private constructor(folder: string, store: Store) {
    this.#folder = folder;
    const loaded = loadContentFrom({});
    if (!loaded.ok) throw new Error(loaded.faults.map(formatFault).join("\n"));
    const counted = storeOver((method, args) => {
      if (method.startsWith("commit")) this.totals.commits++;
      this.#callsInFlight++;
      return Reflect.apply(store[method], store, args).finally(() => this.#callsInFlight--);
    });
    const registry = new WorldRegistry({
      store: counted,
      log: createLog("warn", []),
      content: loaded.content,
      loadContent: () => loaded,
      ...bundledGame(undefined),
      roomsOnly: true,
      gather: setImmediate,
      now: Date.now,
      elapsed: () => this.totals.ticks * TICK_MS,
      newSeed: () => 1,
      run: async () => {},
    });
    this.#registry = registry;
    this.petRooms = new PetRooms(registry, (keepUp) => {
      this.keepUp = keepUp;
      return () => {
        this.keepUp = undefined;
      };
    });
    const { petRooms } = this;
    const rooms = new WeakMap();
    const instanceGroups = new InstanceGroups(registry, rooms);
    this.metrics = createMetrics({ registry, petRooms, rooms, instanceGroups, webhook: new DiscordWebhook(registry) });
  }

  /** Owners are numbered from `first`, and each has a duck out and a hound on guard. It needs `during`. */
  async addRoom(first: number, owners: number): Promise<BenchRoom> {
    const state = new State();
    const yards = new Map<string, Yard>();
    const yardAt = ({ x }: Point3) => this.#yards[Math.round(x / YARD_BLOCKS)];
    const pets = this.petRooms.add(
      "dungeon",
      {
        bodies: () => state.pets,
        account: () => undefined,
        owner: (key) => yards.get(key)?.hero,
        walkable: () => true,
        loot: {
          near: (at) => yardAt(at)?.loot ?? [],
          take: (owner) => Boolean(yards.get(owner)?.loot.pop() && ++this.totals.pickups),
        },
        combat: {
          near: (at) => yardAt(at)?.monsters ?? [],
          hurt: (owner, _key, amount) => this.#hurt(yards.get(owner), amount),
        },
      },
      {
        flush: (members) => {
          for (const member of members.values()) member.drain(0);
        },
        remove() {},
      },
    );
    Encoder.BUFFER_SIZE = Math.max(8192, owners * PATCH_BYTES_PER_OWNER);
    const room = { pets, yards, encoder: new Encoder(state) };
    this.rooms.add(room);
    await Promise.all(Array.from({ length: owners }, (_, index) => this.#admit(room, first + index)));
    return room;
  }

  /** It needs `during`. */
  async removeRoom(room: BenchRoom): Promise<void> {
    await this.petRooms.remove(room.pets);
    this.rooms.delete(room);
  }

  /** One tick of every room, and then whatever the store was asked in it. */
  async tick(): Promise<void> {
    const tick = ++this.totals.ticks;
    for (const { pets, yards, encoder } of this.rooms) {
      for (const yard of yards.values()) play(yard, tick + yard.index);
      pets.step(TICK_MS);
      if (!encoder.hasChanges) continue;
      this.totals.patchBytes += encoder.encode().length;
      encoder.discardChanges();
    }
    this.keepUp?.();
    await new Promise(setImmediate);
    while (this.#callsInFlight > 0) await sleep(1);
  }

  /** Ticks until the work is done. */
  async during<T>(work: Promise<T>): Promise<T> {
    let isDone = false;
    const done = () => (isDone = true);
    work.then(done, done);
    while (!isDone) await this.tick();
    return work;
  }

  rowCounts(): Record<string, unknown> {
    const db = new Sqlite(join(this.#folder, "pets.db"), { readonly: true });
    const tables = db.prepare("select name from sqlite_schema where type = 'table'").pluck().all();
    const counts = tables.map((name) => [name, db.prepare(`select count(*) from "${name}"`).pluck().get()]);
    db.close();
    return Object.fromEntries(counts);
  }

  async close(): Promise<void> {
    await this.during(this.#registry.close());
    await this.#registry.deps.store.close();
  }

  async #admit({ pets, yards }: BenchRoom, index: number): Promise<void> {
    const key = `p${index}`;
    const yard = { key, index, hero: { x: index * YARD_BLOCKS, z: 0 }, loot: [], monsters: [] };
    yards.set(key, yard);
    this.#yards[index] = yard;
    await pets.join(key, { id: `user:${key}`, name: key, roles: [] }, "en");
    const isNew = pets.members.get(key)?.session?.owner.pets.size === 0;
    const hatching = isNew ? ["/use 0", "/use 1"] : [];
    for (const line of [...hatching, "/pet summon duck", "/combatpet summon hound", "/combatpet stance guard"]) {
      const result = await pets.request(key, "command", { line });
      if (!result.ok) throw new Error(`${key} ${line}: ${result.text}`);
    }
  }

  #hurt(yard: Yard | undefined, amount: number) {
    const [monster] = yard?.monsters ?? [];
    if (!yard || !monster) return undefined;
    const dealt = Math.min(amount, monster.health);
    monster.health -= dealt;
    if (monster.health === 0 && yard.monsters.pop()) this.totals.kills++;
    return { dealt, killed: monster.health === 0 };
  }
}

function play({ index, hero, loot, monsters }: Yard, tick: number): void {
  const x = index * YARD_BLOCKS;
  hero.x = x + 5 * Math.cos(tick / 25);
  hero.z = 5 * Math.sin(tick / 25);
  if (tick % LOOT_EVERY_TICKS === 0 && loot.length === 0) {
    loot.push({ key: `l${index}:${tick}`, itemId: "coin", quantity: 1, x: x + 7, z: 0 });
  }
  if (tick % MONSTER_EVERY_TICKS === 0 && monsters.length === 0) {
    monsters.push({ key: `m${index}:${tick}`, type: "blob", health: 20, x: x - 7, z: 0 });
  }
}
