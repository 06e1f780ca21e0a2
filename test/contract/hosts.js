// One driver over both hosts of pets: our survival world, and another game's room. Both are flat and ticked by hand.
// A place is the middle of a block, [x, z]. Every action is awaited. When a test ends, its database must pass the audit.
import { describe, expect, onTestFinished } from "vitest";
import { countOf } from "../../server/pets/bag/stacks.ts";
import { applyBuffs } from "../../server/pets/growth/buffs.ts";
import { ticksIn } from "../../shared/rules/time.ts";
import { centreOf, TILE, testRoom } from "../support/room.js";
import { dataOf, testWorld } from "../support/world.js";

/** Monsters that stay where they are put. A room knows only their type, health and temper. */
const MOBS = {
  post: { temper: "still", health: 1000 },
  straw: { temper: "still", health: 5 },
  lurker: { temper: "hostile", health: 1000, speed: 0.001, sightRange: 1, attack: { damage: 1, range: 1 } },
  brawler: { temper: "still", health: 1000, attack: { damage: 10, range: 8 } },
  ogre: { temper: "still", health: 1000, attack: { damage: 5000, range: 8 } },
};

/** Runs `suite(open)` for each host. `await open({config, files})` gives `{game, ana}`, with Ana at [0, 0]. */
export function onBothHosts(title, suite) {
  for (const [where, Game] of Object.entries({ "in our world": WorldGame, "in another game's room": RoomGame })) {
    describe(`${title} ${where}`, () =>
      suite(async ({ config, files } = {}) => {
        const game = new Game({ config, files: { "mobs/contract.json": MOBS, ...files } });
        return { game, ana: await game.join("Ana") };
      }));
  }
}

export const apart = ([x1, z1], [x2, z2]) => Math.hypot(x1 - x2, z1 - z2);

class Game {
  async until(check, limit = 30) {
    for (let tick = 0; !check(); tick++) {
      if (tick > ticksIn(limit)) throw new Error(`Not true within ${limit} s: ${check}`);
      await this.seconds(0);
    }
  }

  /** An operator's command, which must succeed. Returns its data. */
  async admin(line) {
    return dataOf(await this.tryAdmin(line));
  }
}

class Player {
  /** `own` is the host's own test player. */
  constructor(game, own) {
    Object.assign(this, { game, own, name: own.name, owner: own.owner });
  }

  async try(line) {
    return this.own.try(line);
  }

  async do(line) {
    return dataOf(await this.try(line));
  }

  heard(type) {
    return this.own.heard(type);
  }

  inBag(itemId) {
    return countOf(this.owner.bag.slots, itemId);
  }

  /** By item id, or by the id of the pet that the item stands for. */
  slotOf(id) {
    return this.owner.bag.slots.findIndex((stack) => stack?.itemId === id || stack?.petId === id);
  }

  /** Returns the pet's live record. `stats` replaces what it rolled: [type, base, perLevel = 0]. */
  async give(species, { level = 1, stats } = {}) {
    const pet = this.owner.pets.get((await this.game.admin(`/petadmin give ${this.name} ${species} ${level}`)).pet.id);
    if (stats) pet.stats = stats.map(([type, base, perLevel = 0]) => ({ type, base, perLevel }));
    applyBuffs(this.game.system, this.owner);
    return pet;
  }

  /** Gives and summons a pet, with no stats unless given. `at()` is where clients see it, while it is out. */
  async summon(species, { level, stats = [] } = {}) {
    const pet = await this.give(species, { level, stats });
    const key = (await this.do(`/pet summon ${pet.id}`)).pet.body;
    return { pet, key, body: this.game.system.bodies.get(key), at: () => this.game.placeOf(key) };
  }

  async leave() {
    await this.own.leave();
  }
}

class WorldGame extends Game {
  constructor(options) {
    super();
    this.world = testWorld(options);
  }

  get system() {
    return this.world.game.pets;
  }

  async seconds(seconds) {
    this.world.tick(Math.max(1, ticksIn(seconds)));
  }

  async tryAdmin(line) {
    return this.world.tryAdmin(line);
  }

  async join(name, at = [0, 0]) {
    const player = new WorldPlayer(this, this.world.join(name));
    await player.teleport(at);
    return player;
  }

  /** Forgets what is not in the database, and opens again with nobody in it. */
  async crash() {
    this.world.crash();
  }

  /** Too high to climb. Corners are included. */
  wall([x1, z1], [x2, z2]) {
    this.world.fill("Stone", [x1, 0, z1], [x2, 3, z2]);
  }

  async drop(itemId, quantity, [x, z]) {
    this.world.drop(itemId, quantity, x + 0.5, 0, z + 0.5);
  }

  /** Returns something with a `key` and a live `health`. */
  async monster(type, [x, z]) {
    return this.world.mob(type, x + 0.5, 0, z + 0.5);
  }

  /** One blow of the monster's at a pet. */
  async maul(monster, { body }) {
    const { health } = body;
    monster.target = body;
    await this.until(() => body.health < health || !this.system.bodies.has(body.key), 2);
    monster.target = undefined;
  }

  placeOf(key) {
    const body = this.system.bodies.get(key);
    return body && [body.x - 0.5, body.z - 0.5];
  }
}

class WorldPlayer extends Player {
  at() {
    return [this.own.player.x - 0.5, this.own.player.z - 0.5];
  }

  async teleport([x, z]) {
    await this.game.admin(`/tp ${this.name} ${x + 0.5} 0 ${z + 0.5}`);
  }

  /** Along +z, at the host's own pace. */
  async walk(blocks) {
    const goal = this.at()[1] + blocks;
    this.own.input = { moveZ: 1 };
    await this.game.until(() => this.at()[1] >= goal);
    this.own.input = undefined;
  }

  /** One blow of 5, at a monster within reach. */
  async attack(monster) {
    this.own.player.attackReadyTick = 0;
    await this.do(`/attack ${monster.key}`);
  }

  /** How many they have of what pets fetch, in wherever the host keeps it. */
  fetched(itemId) {
    return this.inBag(itemId);
  }

  /** The names of the effects that the host has put on them. */
  effects() {
    return [...this.own.player.effects.keys()];
  }
}

class RoomGame extends Game {
  effects = [];

  constructor(options) {
    super();
    this.options = { ...options, effects: { apply: (target, { name }) => this.effects.push({ ...target, name }) > 0 } };
    this.room = testRoom(this.options);
    onTestFinished(async () => {
      await this.room.close();
      expect([this.room.rig.faults(), this.room.rig.logged.filter(({ level }) => level >= 50)]).toEqual([[], []]);
    });
  }

  get system() {
    return this.room.pets.host.pets;
  }

  seconds(seconds) {
    return this.room.seconds(seconds);
  }

  tryAdmin(line) {
    return this.room.rig.admin(line);
  }

  async join(name, at = [0, 0]) {
    return new RoomPlayer(this, await this.room.join(name, ...at));
  }

  async crash() {
    const { rig } = this.room;
    rig.rooms.clear();
    rig.crash();
    this.room = testRoom({ ...this.options, rig });
  }

  wall(from, to) {
    this.room.wall(from, to);
  }

  async drop(itemId, quantity, at) {
    this.room.drop(itemId, quantity, ...at);
  }

  async monster(type, at) {
    const { health, temper } = this.system.content.mobs.get(type);
    return this.room.monster(type, ...at, { health, maxHealth: health, hostile: temper === "hostile" });
  }

  async maul(monster, { body }) {
    const { damage } = MOBS[monster.type].attack;
    dataOf(await this.room.pets.report(body.owner.key, { hurtBy: monster.key, body: body.key, damage }));
    await this.seconds(0);
  }

  placeOf(key) {
    const state = this.room.bodies.get(key);
    return state && [state.x / TILE - 0.5, state.y / TILE - 0.5];
  }
}

class RoomPlayer extends Player {
  at() {
    return [this.own.x / TILE - 0.5, this.own.y / TILE - 0.5];
  }

  async teleport(at) {
    Object.assign(this.own, centreOf(...at));
    await this.game.seconds(0);
  }

  async walk(blocks) {
    const [x, z] = this.at();
    await this.own.walkTo(x, z + blocks);
  }

  async attack(monster) {
    const damage = Math.min(5, monster.health);
    monster.health -= damage;
    dataOf(await this.own.report({ attacked: monster.key, damage }));
    if (monster.health === 0 && this.game.room.monsters.delete(monster.key)) {
      dataOf(await this.own.report({ killed: monster.type }));
    }
    await this.game.seconds(0);
  }

  fetched(itemId) {
    return this.own.purse[itemId] ?? 0;
  }

  effects() {
    return this.game.effects.filter(({ owner }) => owner === this.own.key).map(({ name }) => name);
  }
}
