// What a world's ground and blocks may make and destroy. The server's events are only claims here: every amount is
// taken from the drops and blocks themselves or from an operator's order, and held to the rules and the content.
import type { Job } from "../../server/pets/requests/request.ts";
import type { Drop, Player } from "../../server/survival/entities.ts";
import type { World } from "../../server/survival/world.ts";
import type { Stack } from "../../shared/rules/slots.ts";
import type { Position } from "../../shared/rules/space.ts";
import { ticksIn } from "../../shared/rules/time.ts";
import { type Amounts, Violation } from "./books.ts";
import { plotsOf, veinsOf } from "./places.ts";
import { count, type Scene } from "./scene.ts";
import { CAPS, COUNTED, NEVER_DOUBLED, PET_ITEMS, VEIN } from "./stage.ts";

/** What the auditor has seen of one drop. */
interface Mark {
  stack: Stack;
  /** No player has had it, and none of it has been taken. */
  natural: boolean;
  /** The tick at which it came or last grew lies between these. They differ once its world has reopened. */
  since: { earliest: number; latest: number };
}

/** Their drops are booked from the order. */
const DROP_ORDERS = ["spawnDrop", "report"];
const BLOCK_ORDERS = ["setBlock", "fillBlocks", "resetBlocks"];
/** Fortune and More Drops at their caps, both rounded up. */
const RICHEST_VEIN = Math.ceil((1 + Math.ceil(CAPS.fortune)) * (1 + CAPS.drops));

export class Ground {
  readonly #scene: Scene;
  readonly #game: World;
  readonly #marks = new Map<string, Mark>();
  /** The last that left the ground, until a pickup or a despawn accounts for it. */
  #taken: Mark | undefined;
  readonly #veins: { at: Position; isThere: boolean }[];
  /** In this tick: what has appeared with no order, and what the veins that were broken allow. */
  #found = { amount: 0, least: 0, most: 0 };

  constructor(scene: Scene, game: World) {
    this.#scene = scene;
    this.#game = game;
    this.#veins = veinsOf(game).map((at) => ({ at, isThere: this.#blockAt(at) === VEIN.block }));
    for (const { key, stack, handled } of game.drops) {
      const since = { earliest: scene.auditor.dropTicks.get(key) ?? game.tick, latest: game.tick };
      this.#marks.set(key, { stack: { ...stack }, natural: !handled, since });
    }
    game.events.on("dropChanged", (drop) => this.#look(drop));
    game.events.on("expired", (stack) => this.#judgeDespawn(stack));
    game.events.on("blockBroken", (player) => this.#lookAtVeins(player));
    game.pets.events.on("fetched", (_body, _stack, _natural, extra) => this.#judgeLuck(extra));
  }

  beforeTick(): void {
    for (const job of this.#game.pets.jobs) {
      if (job.command.name === "spawnDrop" || BLOCK_ORDERS.includes(job.command.name)) this.#follow(job);
    }
  }

  /** Before the tick's save. */
  afterTick(): void {
    const { fullId: id, tick, settings } = this.#game;
    this.#taken = undefined;
    this.#lookAtVeins();
    const { amount, least, most } = this.#found;
    if (amount < least || amount > most) {
      throw new Violation(`${amount} ${VEIN.drops} appeared in ${id}, where mining allows ${least} to ${most}.`);
    }
    if (amount > 0) {
      this.#book({ [VEIN.drops]: amount });
      this.#found = { amount: 0, least: 0, most: 0 };
    }
    // The server looks for old drops once a second.
    const overdue = tick - ticksIn(settings.dropSeconds + 1);
    for (const { stack, since } of this.#marks.values()) {
      if (since.latest < overdue) throw new Violation(`A drop of ${stack.itemId} in ${id} has outlived its time.`);
    }
  }

  /** An order to a world has no receipt, so it is booked in the tick that carries it out. */
  #follow({ work, payload }: Job): void {
    if (work.on !== "world") return;
    const { run } = work;
    const { item, quantity = 0, block } = payload as { item?: string; quantity?: number; block?: string };
    work.run = (...call) => {
      const plots = plotsOf(this.#game).map((at) => ({ at, before: this.#blockAt(at) }));
      const outcome = run(...call);
      if (item && "ok" in outcome && outcome.ok) this.#book({ [item]: quantity });
      for (const { at, before } of plots) {
        if (this.#blockAt(at) === before) continue;
        this.#book({ [before]: -1 });
        if (block) this.#book({ [block]: 1 });
      }
      return outcome;
    };
  }

  #look(drop: Drop): void {
    const { fullId: id, tick, drops, pets } = this.#game;
    const { key, stack } = drop;
    const known = this.#marks.get(key);
    const now = { earliest: tick, latest: tick };
    const mark = known ?? { stack: { ...stack, quantity: 0 }, natural: !drop.handled, since: now };
    const left = drops.get(key) ? stack.quantity : 0;
    const growth = left - mark.stack.quantity;
    if (growth < 0) this.#taken = { ...mark, stack: { ...mark.stack, quantity: -growth } };
    if (!known) this.#scene.auditor.dropTicks.set(key, tick);
    if (left === 0) this.#marks.delete(key);
    else {
      const [natural, since] = [mark.natural && growth >= 0, growth > 0 ? now : mark.since];
      this.#marks.set(key, { stack: { ...mark.stack, quantity: left }, natural, since });
    }

    const isOrdered = DROP_ORDERS.includes(pets.currentJob?.command.name ?? "");
    if (growth <= 0 || !mark.natural || isOrdered || !COUNTED.includes(stack.itemId)) return;
    if (stack.itemId !== VEIN.drops) throw new Violation(`${stack.itemId} lies in ${id} as if nobody had had it.`);
    this.#found.amount += growth;
  }

  #lookAtVeins(miner?: Player): void {
    for (const vein of this.#veins) {
      const wasThere = vein.isThere;
      vein.isThere = this.#blockAt(vein.at) === VEIN.block;
      if (!wasThere || vein.isThere) continue;
      count(this.#scene, "veinsMined");
      this.#found.least++;
      this.#found.most += miner?.owner.out.size ? RICHEST_VEIN : 1;
    }
  }

  #judgeLuck(extra: number): void {
    const { stack, natural } = this.#account("A pet has fetched");
    const mayDouble = natural && !stack.petId && !PET_ITEMS.includes(stack.itemId) && stack.itemId !== NEVER_DOUBLED;
    if (extra !== 0 && extra !== (mayDouble ? stack.quantity : 0)) {
      const what = `${stack.quantity} ${stack.itemId}${mayDouble ? "" : " that it may not double"}`;
      throw new Violation(`Loot Luck has given ${extra} more for ${what}.`);
    }
    if (mayDouble) this.#scene.auditor.sawLuck(extra > 0);
    if (extra === 0) return;
    count(this.#scene, "lootLuck");
    this.#book({ [stack.itemId]: stack.quantity });
  }

  #judgeDespawn(claim: Stack): void {
    const { fullId: id, tick, settings } = this.#game;
    const { stack, since } = this.#account("A despawn has taken");
    const { itemId, quantity, petId, generation } = stack;
    if (claim.itemId !== itemId || claim.quantity !== quantity || claim.petId !== petId) {
      throw new Violation(`${claim.quantity} ${claim.itemId} despawned in ${id}, where ${quantity} ${itemId} lay.`);
    }
    const isOld = tick >= since.earliest + ticksIn(settings.dropSeconds);
    const isCrowdedOut = this.#marks.size + 1 >= settings.maxDrops && !petId && !PET_ITEMS.includes(itemId);
    if (!isOld && !isCrowdedOut) throw new Violation(`${quantity} ${itemId} despawned in ${id} before their time.`);
    count(this.#scene, isOld ? "despawns" : "evictions");
    if (petId === undefined) this.#book({ [itemId]: -quantity });
    else this.#scene.auditor.sawDespawn(petId, generation);
  }

  #account(what: string): Mark {
    const taken = this.#taken;
    this.#taken = undefined;
    if (!taken) throw new Violation(`${what} nothing that lay in ${this.#game.fullId}.`);
    return taken;
  }

  #blockAt({ x, y, z }: Position): string {
    return this.#game.terrain.blockAt(x, y, z);
  }

  #book(amounts: Amounts): void {
    this.#scene.auditor.saw(this.#game, amounts);
  }
}
