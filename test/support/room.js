// Another game's room with pets in it, ticked by hand on the real hosting and store. It is flat, and counts in pixels.
import { expect } from "vitest";
import { PetRooms } from "../../server/plugin/pet-rooms.ts";
import { TICK_MS, ticksIn } from "../../shared/rules/time.ts";
import { testRegistry, track } from "./registry.js";

/** Pixels in a block. */
export const TILE = 32;

/** `options` are laid over the plugin's, and `rig` shares another room's registry. */
export function testRoom({ files, config, additions, rig, name = "dungeon", ...options } = {}) {
  return new TestRoom(rig ?? testRegistry({ "config.json": config, ...files }, { additions }), name, options);
}

const PET_ROOMS = new WeakMap();

/** Each test room keeps itself up, so that a test can stop one alone. The process's timer is left in `rig.timers`. */
export function petRoomsOf(rig) {
  rig.timers ??= new Set();
  const repeat = (keepUp) => rig.timers.add(keepUp) && (() => rig.timers.delete(keepUp));
  if (!PET_ROOMS.has(rig.registry)) PET_ROOMS.set(rig.registry, new PetRooms(rig.registry, repeat));
  return PET_ROOMS.get(rig.registry);
}

const within = (things, at, radius) =>
  [...things.values()].filter(({ x, y }) => Math.hypot(x - at.x, y - at.y) <= radius);

class TestRoom {
  bodies = new Map();
  heroes = new Map();
  loot = new Map();
  monsters = new Map();
  /** Tiles, as "x,y". */
  walls = new Set();
  /** The game calls `step` unless this is set. */
  paused = false;
  #players = new Map();
  #serial = 0;

  constructor(rig, name, options) {
    this.rig = rig;
    const hero = (key) => this.#players.get(key);
    const all = {
      bodies: () => this.bodies,
      owner: (key) => this.heroes.get(key),
      space: { plane: "xy", unitsPerBlock: TILE },
      walkable: ({ x, y }) => !this.walls.has(`${Math.floor(x / TILE)},${Math.floor(y / TILE)}`),
      loot: {
        near: (at, radius) => within(this.loot, at, radius),
        take: (key, lootKey, extra) => {
          const { itemId, quantity } = this.loot.get(lootKey);
          hero(key).purse[itemId] = (hero(key).purse[itemId] ?? 0) + quantity + extra;
          return this.loot.delete(lootKey);
        },
      },
      combat: {
        near: (at, radius) => within(this.monsters, at, radius),
        hurt: (_key, monsterKey, amount) => {
          const monster = this.monsters.get(monsterKey);
          const dealt = Math.min(amount, monster.health);
          monster.health -= dealt;
          return { dealt, killed: monster.health === 0 && this.monsters.delete(monsterKey) };
        },
      },
      taming: { take: (_key, monsterKey) => this.monsters.delete(monsterKey) },
      onAttributes: (key, attributes) => Object.assign(hero(key), { attributes }),
      onRide: (key, ride) => Object.assign(hero(key), { ride }),
      onPetsLeft: (key, reason) => hero(key).petsLeft.push(reason),
      ...options,
    };
    this.pets = petRoomsOf(rig).add(name, all, {
      flush: (members) => {
        for (const [key, member] of members) hero(key).events.push(...member.drain(hero(key).connection));
      },
      remove: (key, reason) => Object.assign(hero(key), { removed: reason }),
    });
    rig.rooms.add(this);
  }

  /** What the game does in a twentieth of a second. It runs at 60 Hz. */
  tick() {
    for (let step = 0; step < 3 && !this.paused; step++) this.pets.step(TICK_MS / 3);
    this.pets.keepUp();
  }

  seconds(seconds) {
    return this.rig.seconds(seconds);
  }

  /** Ticks until `check` holds. It fails after `limit` seconds. */
  async until(check, limit = 30) {
    for (let tick = 0; !check(); tick++) {
      if (tick > ticksIn(limit)) throw new Error(`Not true within ${limit} s: ${check}`);
      await this.seconds(0);
    }
  }

  /** At the middle of a tile. The same name is the same account. */
  async join(name = "Ana", x = 0, y = 0) {
    const player = new TestHero(this, `${name}#${++this.#serial}`, name);
    this.#players.set(player.key, player);
    this.heroes.set(player.key, Object.assign(player, centreOf(x, y)));
    await this.rig.finish(this.pets.join(player.key, { id: `user:${name}`, name, roles: [] }, "en"));
    await this.seconds(0);
    return player;
  }

  drop(itemId, quantity, x, y, rest) {
    const key = `l${++this.#serial}`;
    this.loot.set(key, { key, itemId, quantity, ...centreOf(x, y), ...rest });
    return key;
  }

  monster(type, x, y, rest) {
    const monster = { key: `m${++this.#serial}`, type, health: 1000, ...centreOf(x, y), ...rest };
    this.monsters.set(monster.key, monster);
    return monster;
  }

  /** Tiles, corners included. */
  wall([x1, y1], [x2, y2]) {
    for (let x = x1; x <= x2; x++) for (let y = y1; y <= y2; y++) this.walls.add(`${x},${y}`);
  }

  async close() {
    await this.rig.finish(petRoomsOf(this.rig).remove(this.pets));
    this.rig.rooms.delete(this);
  }
}

export const centreOf = (x, y) => ({ x: (x + 0.5) * TILE, y: (y + 0.5) * TILE });

class TestHero {
  /** The game's own inventory. */
  purse = {};
  events = [];
  petsLeft = [];
  connection = 1;

  constructor(room, key, name) {
    Object.assign(this, { room, key, name });
  }

  /** Undefined while their pets are elsewhere. */
  get owner() {
    return this.room.pets.members.get(this.key)?.session?.owner;
  }

  async request(name, payload) {
    const result = await this.room.rig.finish(this.room.pets.request(this.key, name, payload));
    await this.room.seconds(0);
    return result;
  }

  try(line) {
    return this.request("command", { line });
  }

  /** It must succeed. Returns its data. */
  async do(line) {
    const result = await this.try(line);
    expect(result).toMatchObject({ ok: true });
    return result.data;
  }

  report(report) {
    return this.room.rig.finish(this.room.pets.report(this.key, report));
  }

  /** Gives them a pet with no stats unless given, and summons it. Returns its record, and its state in the room. */
  async summon(species, { level = 1, stats = [] } = {}) {
    const given = await this.room.rig.admin(`/petadmin give ${this.name} ${species} ${level}`);
    const pet = this.owner.pets.get(given.data.pet.id);
    pet.stats = stats.map(([type, base, perLevel = 0]) => ({ type, base, perLevel }));
    const { body } = (await this.do(`/pet summon ${pet.id}`)).pet;
    return { pet, key: body, state: this.room.bodies.get(body) };
  }

  /** In a straight line, through anything, at five tiles a second. */
  async walkTo(x, y) {
    const goal = centreOf(x, y);
    await this.room.until(() => {
      const share = Math.min(1, TILE / 4 / Math.hypot(goal.x - this.x, goal.y - this.y));
      Object.assign(this, { x: this.x + (goal.x - this.x) * share, y: this.y + (goal.y - this.y) * share });
      return share === 1;
    });
  }

  heard(type) {
    return this.events.filter((event) => event.type === type);
  }

  async leave() {
    this.room.heroes.delete(this.key);
    const left = track(this.room.pets.leave(this.key));
    await this.room.until(() => left.settled);
  }
}
