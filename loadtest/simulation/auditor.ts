// Judges a simulation. It imports the game's types, to look at its data, and none of its code.

import { surplusOf } from "../../server/pets/behaviour/party.ts";
import { bodyOf } from "../../server/pets/behaviour/summon.ts";
import type { PetSystem } from "../../server/pets/system.ts";
import type { World } from "../../server/survival/world.ts";
import type { Clock } from "../../shared/rules/clock.ts";
import { type Amounts, Books, type Prices, Violation } from "./books.ts";
import type { Rows } from "./rows.ts";
import { CAPS } from "./stage.ts";

/** Something seen in a running world. It counts once that tick is saved, and never if the world stops first. */
interface Sighting {
  tick: number;
  amounts?: Amounts;
  check?(): void;
}

/** Fair rolls reach this less than once in 2 ** 34. */
const LUCK_PROOF_BITS = 34;

export class Auditor {
  readonly books: Books;
  /** By key: the tick at which a drop first lay in its world. */
  readonly dropTicks = new Map<string, number>();
  readonly #rows: Rows;
  /** By the epoch of their world, oldest first. */
  readonly #unsaved = new Map<number, Sighting[]>();
  /** By pet id and generation. */
  readonly #despawned = new Set<string>();
  /** By player id: the account that was told that it has taken them over. */
  readonly #takeovers = new Map<string, string>();
  /** By epoch: the private instances that had a row at the last check. */
  #instances = new Map<number, string>();
  /** In bits: how much better twice the cap explains the latest rolls of Loot Luck than the cap does. */
  #luckEvidence = 0;

  constructor(rows: Rows, prices: Prices) {
    this.#rows = rows;
    this.books = new Books(prices);
  }

  /** Items were created or destroyed in the tick that has just run. */
  saw(game: Clock, amounts: Amounts): void {
    this.#sight(game, { amounts });
  }

  sawDespawn(petId: string, generation = 0): void {
    this.#despawned.add(`${petId}/${generation}`);
  }

  /** A pet has fetched something that Loot Luck may double. */
  sawLuck(doubled: boolean): void {
    const cap = CAPS.lootLuck;
    this.#luckEvidence = Math.max(0, this.#luckEvidence + Math.log2(doubled ? 2 : (1 - 2 * cap) / (1 - cap)));
    if (this.#luckEvidence >= LUCK_PROOF_BITS) throw new Violation("Loot Luck doubles more often than its cap allows.");
  }

  checkTakeover(playerId: string, account: string): void {
    const told = this.#takeovers.get(playerId) ?? account;
    this.#takeovers.set(playerId, told);
    const saved = this.#rows.signInOf(playerId);
    if (told === account && saved === account) return;
    throw new Violation(`${account} was told that it has taken ${playerId} over, who signs in as ${saved}.`);
  }

  get instances(): string[] {
    return [...this.#instances.values()];
  }

  /**
   * Call when a world's lease is taken or given up. What was left in an instance that has ended is destroyed, but for
   * the pets' items. Returns how many of those there were.
   */
  checkLeases(): number {
    const instances = this.#rows.instances();
    const ended = [...this.#instances].flatMap(([epoch, id]) => (instances.has(epoch) ? [] : id));
    this.#instances = instances;
    const left = this.books.items.filter(({ world = "" }) => ended.includes(world));
    for (const { itemId, quantity, petId } of left) if (!petId) this.books.book({ [itemId]: quantity }, -1);
    if (ended.length > 0) this.checkDatabase();
    return left.filter(({ petId }) => petId).length;
  }

  /** Call after every commit: each is a moment that a crash could leave behind. */
  checkDatabase(): void {
    const savedTicks = this.#rows.savedTicks();
    const saved: Sighting[] = [];
    for (const [epoch, sightings] of this.#unsaved) {
      const tick = savedTicks.get(epoch);
      if (tick === undefined) this.#unsaved.delete(epoch);
      else saved.push(...sightings.splice(0, sightings.findLastIndex((each) => each.tick <= tick) + 1));
    }
    for (const { amounts } of saved) if (amounts) this.books.book(amounts);
    this.books.check(this.#rows);
    for (const { check } of saved) check?.();
    for (const { id, generation, lost } of this.books.pets.values()) {
      if (lost && !this.#despawned.has(`${id}/${generation}`)) throw new Violation(`Pet ${id} is lost for no reason.`);
    }
  }

  checkAtEnd(): void {
    this.checkDatabase();
    this.books.checkLedgerKept(this.#rows);
    if (this.#instances.size > 0) throw new Violation(`${this.instances} is still stored after a shutdown.`);
    for (const [playerId, account] of this.#takeovers) this.checkTakeover(playerId, account);
  }

  /** Call after every tick. Only our own worlds have `players`. */
  checkBodies({ id, bodies, owners }: PetSystem, players?: World["players"]): void {
    let out = 0;
    for (const owner of owners.values()) {
      out += owner.out.size;
      if (surplusOf(owner).length > 0) throw new Violation(`${owner.name} has more pets out in ${id} than they may.`);
    }
    for (const body of bodies.values()) {
      const { key, owner, pet } = body;
      const owned = owners.get(owner.id) === owner && (!players || players.get(owner.key) === owner.avatar);
      if (!owned || owner.pets.get(pet.id) !== pet || bodyOf(owner, pet) !== body) {
        throw new Violation(`Body ${key} of pet ${pet.id} in ${id} has no owner.`);
      }
    }
    if (out !== bodies.size) throw new Violation(`${out} pets are out in ${id}, but it has ${bodies.size} bodies.`);
  }

  /** Across all the worlds and rooms that are running. */
  checkHolders(games: PetSystem[]): void {
    const seen = new Map<string, string>();
    const once = (what: string, where: string) => {
      if (seen.has(what)) throw new Violation(`${what} is both ${seen.get(what)} and ${where}.`);
      seen.set(what, where);
    };
    for (const game of games) {
      for (const player of game.owners.values()) {
        once(player.id, `in ${game.id}`);
        for (const { id, generation, ownerId, binding } of player.pets.values()) {
          once(`Pet ${id}/${generation}`, `with ${player.id}`);
          const proven = binding === "account" || player.bag.slots.some((item) => item?.petId === id);
          if (!proven || ownerId !== player.id) throw new Violation(`${player.id} has pet ${id} with no right to it.`);
        }
      }
    }
  }

  /** What pets have earned by now must be in the save that covers this tick, whoever has them by then. */
  sampleProgress(game: PetSystem): void {
    for (const { pets } of game.owners.values()) {
      for (const { id, generation, level, xp, kills, itemsCollected } of pets.values()) {
        const check = () => {
          const row = this.books.pets.get(id);
          if (row?.generation === generation)
            this.books.checkProgress(row, { level, xp, kills, itemsCollected }, game.id);
        };
        this.#sight(game, { check });
      }
    }
  }

  #sight({ epoch, tick }: Clock, what: Omit<Sighting, "tick">): void {
    const sightings = this.#unsaved.get(epoch) ?? [];
    sightings.push({ tick, ...what });
    this.#unsaved.set(epoch, sightings);
  }
}
