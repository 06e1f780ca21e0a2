// A real game on a real in-memory database, ticked by hand. Every tick that someone waits on is committed at once.
import { expect, onTestFinished } from "vitest";
import { tableFor } from "../../server/commands/table.ts";
import { formatFault, loadContentFrom } from "../../server/content/load.ts";
import { countOf } from "../../server/pets/bag/stacks.ts";
import { applyBuffs } from "../../server/pets/growth/buffs.ts";
import { acceptRequest } from "../../server/pets/requests/parse.ts";
import { actingOn, requestFrom } from "../../server/pets/requests/request.ts";
import { takeBatch } from "../../server/pets/saving/journal.ts";
import { audit } from "../../server/store/audit.ts";
import { openSqliteStore } from "../../server/store/sqlite-store.ts";
import { openWorld, swapContent } from "../../server/survival/open.ts";
import { tick } from "../../server/survival/tick.ts";
import { NO_INPUT } from "../../shared/rules/movement.ts";
import { TICK_MS, ticksIn } from "../../shared/rules/time.ts";

/** Loading takes longer than most tests do, and a game never changes its content. */
const loadedContent = new Map();

/** `files` are data-folder files, as objects or text. Players start with nothing unless config.json has a starterKit. */
export function contentWith(files = {}, additions = undefined) {
  const all = { ...files, "config.json": { starterKit: [], ...files["config.json"] } };
  const texts = Object.entries(all).map(([path, file]) => [
    path,
    typeof file === "string" ? file : JSON.stringify(file),
  ]);
  const key = JSON.stringify([texts, additions]);
  const loaded = loadedContent.get(key) ?? loadContentFrom(Object.fromEntries(texts), additions);
  loadedContent.set(key, loaded);
  if (!loaded.ok) throw new Error(loaded.faults.map(formatFault).join("\n"));
  return loaded.content;
}

/** When the test ends, the world is saved and its database must pass the audit. */
export function testWorld({ world = "sandbox", config, files = {}, seed = 1 } = {}) {
  const clock = { now: Date.UTC(2030, 0, 1) };
  const store = openSqliteStore(":memory:", () => clock.now);
  const first = new TestWorld({
    id: world,
    content: contentWith({ "config.json": config, ...files }),
    store,
    clock,
    seed,
  });
  onTestFinished(() => {
    first.save();
    expect(audit(store.db).faults).toEqual([]);
    store.close();
  });
  return first;
}

class TestWorld {
  /** Every event that was announced to those nearby. */
  announced = [];
  /** While true, nothing is committed. */
  savingPaused = false;
  #sequence = 0;
  #players = new Map();

  constructor(options) {
    Object.assign(this, options);
    this.#open();
  }

  /** Another world on the same database and clock. */
  neighbour(id) {
    const { content, store, clock, seed } = this;
    return new TestWorld({ id, content, store, clock, seed: seed + 1 });
  }

  tick(count = 1) {
    for (let done = 0; done < count; done++) {
      this.clock.now += TICK_MS;
      for (const player of this.#players.values()) player.beforeTick();
      tick(this.game, this.clock.now);
      this.announced.push(...this.game.announcements.splice(0).map(({ event }) => event));
      const wanted = this.game.pets.journal.waiters.size > 0 || this.game.tick % 100 === 0;
      if (wanted && !this.savingPaused) this.save();
    }
  }

  seconds(seconds) {
    this.tick(ticksIn(seconds));
  }

  /** Ticks until `check` holds, and returns the seconds that it took. It fails after `limit` seconds. */
  until(check, limit = 30) {
    const start = this.game.tick;
    while (!check()) {
      if (this.game.tick - start >= ticksIn(limit)) throw new Error(`Not true within ${limit} s: ${check}`);
      this.tick();
    }
    return (this.game.tick - start) / ticksIn(1);
  }

  save() {
    const { batch, committed } = takeBatch(this.game.pets, true);
    const commit = this.store.commit(this.lease, ++this.#sequence, structuredClone(batch));
    expect(commit).not.toBe("stale");
    committed(commit);
  }

  /** Forgets everything that is not in the database, and opens again with nobody in it. */
  crash() {
    this.store.closeWorld(this.lease);
    this.#open();
  }

  restart() {
    this.save();
    this.crash();
  }

  reload(files) {
    this.content = contentWith(files);
    swapContent(this.game, this.content);
  }

  /** The same name is the same account. */
  join(name = "Ana", { roles = [] } = {}) {
    const { id } = this.store.register({ id: `user:${name}`, name, roles });
    const loaded = this.store.acquirePlayer(this.lease, id, true);
    expect(loaded).toBeTypeOf("object");
    let player;
    const arrived = (owner) => {
      player = new TestPlayer(this, owner);
    };
    this.game.pets.arrivals.push({ loaded, key: `${name}@${this.game.tick}`, arrived });
    this.tick();
    this.#players.set(id, player);
    return player;
  }

  /**
   * Queues a request without ticking, as `dispatch` would: with its permission checked, its sender's epoch, and its
   * entry for the audit log. The returned object gets a `result` once it is answered.
   */
  submit(sender, name, payload) {
    const job = acceptRequest(tableFor, this.content, requestFrom(sender?.owner ?? "operator", name, payload));
    if (job.ok === false) return { result: job };
    const { work, request, requestId } = job;
    // It needs no world, and its answer is a promise.
    if (work.on === "once")
      return { result: work.run({ accounts: this.store, content: this.content }, () => true, request) };
    const playerId = {
      sender: () => request.actor,
      player: () => this.store.findPlayer(work.name).id,
      owner: () => this.store.findPetOwner(work.petId, requestId),
      world: () => undefined,
    }[work.on]();
    const pending = { result: undefined };
    this.game.pets.jobs.push({ ...actingOn(playerId, job), done: (result) => Object.assign(pending, { result }) });
    return pending;
  }

  answer(pending) {
    this.until(() => pending.result, 1);
    return pending.result;
  }

  /** An operator's command on someone or something in this world. Returns its result. */
  tryAdmin(line) {
    return this.answer(this.submit(undefined, "command", { line }));
  }

  /** The same, but it must succeed. Returns its data. */
  admin(line) {
    return dataOf(this.tryAdmin(line));
  }

  mob(type, x, y, z) {
    const { key } = this.admin(`/spawn mob ${this.id} ${type} ${x} ${y} ${z}`);
    return this.game.mobs.get(key);
  }

  /** Returns the drop's key. */
  drop(item, quantity, x, y, z) {
    return this.admin(`/spawn drop ${this.id} ${item} ${quantity} ${x} ${y} ${z}`).key;
  }

  /** Fills a box with a block, corners included, as if the terrain had been made so. */
  fill(block, [x1, y1, z1], [x2, y2, z2] = [x1, y1, z1]) {
    for (let x = x1; x <= x2; x++) {
      for (let y = y1; y <= y2; y++) for (let z = z1; z <= z2; z++) this.game.terrain.change({ x, y, z, block });
    }
  }

  #open() {
    const loaded = this.store.openWorld(this.id);
    const { content, seed } = this;
    const settings = content.worlds.get(this.id);
    this.game = openWorld(loaded, { content, settings, commands: tableFor, now: this.clock.now, seed });
    this.lease = { world: this.id, epoch: loaded.epoch };
    this.#sequence = 0;
    this.#players.clear();
  }
}

class TestPlayer {
  /** While set, it is sent once a tick. */
  input = undefined;
  /** Inputs that have arrived and are not yet used. */
  inputs = [];

  constructor(world, owner) {
    Object.assign(this, { world, owner, player: owner.avatar, name: owner.name });
    this.player.inputs = { next: () => this.inputs.shift() };
  }

  beforeTick() {
    if (this.input) this.inputs.push({ ...NO_INPUT, ...this.input });
  }

  /** Sends `input` for that long, and then nothing. */
  move(input, seconds) {
    this.input = input;
    this.world.seconds(seconds);
    this.input = undefined;
  }

  request(name, payload) {
    return this.world.answer(this.world.submit(this, name, payload));
  }

  /** A chat line. Returns its result. */
  try(line) {
    return this.request("command", { line });
  }

  /** The same, but it must succeed. Returns its data. */
  do(line) {
    return dataOf(this.try(line));
  }

  /** Gives them a pet, and returns its live record. `stats` replaces what it rolled: [type, base, perLevel = 0]. */
  give(species, { level, stats } = {}) {
    const pet = this.owner.pets.get(this.world.admin(`/petadmin give ${this.name} ${species}`).pet.id);
    if (level) this.world.admin(`/petadmin level ${pet.id} ${level}`);
    if (stats) pet.stats = stats.map(([type, base, perLevel = 0]) => ({ type, base, perLevel }));
    applyBuffs(this.world.game.pets, this.owner);
    return pet;
  }

  /** Gives them a pet and summons it. Returns its body, whose `pet` is the record. It has no stats unless given. */
  summon(species, { level, stats = [] } = {}) {
    const pet = this.give(species, { level, stats });
    return this.world.game.pets.bodies.get(this.do(`/pet summon ${pet.id}`).pet.body);
  }

  count(itemId) {
    return countOf(this.owner.bag.slots, itemId);
  }

  /** By item id, or by the id of the pet that the item stands for. */
  slotOf(id) {
    return this.owner.bag.slots.findIndex((stack) => stack?.itemId === id || stack?.petId === id);
  }

  /** Their private events of one type, since they joined. */
  heard(type) {
    return this.owner.outbox.filter((event) => event.type === type);
  }

  /** As their room reports a lost connection, and their return. */
  connect(connected) {
    this.world.game.pets.connectionChanges.set(this.owner.id, connected);
    this.world.tick();
  }

  leave() {
    let saved = false;
    this.world.game.pets.departures.set(this.owner.id, () => {
      saved = true;
    });
    this.world.until(() => saved, 1);
  }
}

export function dataOf(result) {
  expect(result).toMatchObject({ ok: true });
  return result.data;
}
