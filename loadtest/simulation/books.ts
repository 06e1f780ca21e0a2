// Accounts kept from the database's rows and from what clients asked and were told. No code of the server's is used.

import { FindingBook } from "./finding-book.ts";
import { GrowthBook, setsProgress } from "./growth.ts";
import { Lineage } from "./lineage.ts";
import type { LedgerRow, PetRow, PlacedItem, Progress, Rows } from "./rows.ts";

export type Amounts = Record<string, number>;

/** What the content says that things cost. */
export interface Prices {
  counted: readonly string[];
  starterKit: Amounts;
  /** How often one pet may breed. */
  maxBreedings?: number;
  /** What was used up for this to enter the ledger. */
  costOf(event: string, detail: string): Amounts;
}

/** What a client was told has happened for good. With no `petId`, only that the request was carried out. */
export interface Confirmation {
  requestId: string;
  petId?: string;
  /** The pet's owner after it. */
  owner?: string;
}

/** What several steps in one commit leave behind, if they leave anything. */
export interface Footprint {
  /** How many rows of the ledger. */
  entries: number;
  /** The pet whose data they set, and that data as JSON. */
  sets?: { petId: string; data: string } | undefined;
}

/** A broken guarantee. */
export class Violation extends Error {}

export class Books {
  /** As of the last check. */
  pets = new Map<string, PetRow>();
  items: PlacedItem[] = [];
  readonly finding = new FindingBook();
  readonly #prices: Prices;
  /** Created minus destroyed, starter kits aside. */
  readonly #balance = new Map<string, number>();
  /** By request id: the items that it creates if it is carried out. */
  readonly #orders = new Map<string, Amounts>();
  readonly #carriedOut = new Set<string>();
  readonly #ledger: LedgerRow[] = [];
  /** By pet id: its owner by the ledger; null once it was removed. */
  readonly #owners = new Map<string, string | null>();
  /** By request id and pet id: the owner that its entry names. */
  readonly #entries = new Map<string, string>();
  /** Request id, pet id and event of each entry. */
  readonly #events = new Set<string>();
  /** By request id, until they are found whole. `found` counts their entries. */
  readonly #transactions = new Map<string, Footprint & { found: number }>();
  /** By pet id: the data that was last set. */
  readonly #data = new Map<string, string>();
  readonly #growth = new GrowthBook();
  readonly #lineage = new Lineage();
  /** The pets whose level or XP an operator has set since the check before the last. */
  readonly #justSet = new Set<string>();
  #lastReceipt = 0;

  constructor(prices: Prices) {
    this.#prices = prices;
  }

  ordered(requestId: string, creates: Amounts, footprint?: Footprint): void {
    this.#orders.set(requestId, creates);
    if (footprint) this.#transactions.set(requestId, { ...footprint, found: 0 });
  }

  /** Items were created, or destroyed if `sign` is -1, in a change that has been saved. */
  book(amounts: Amounts, sign = 1): void {
    for (const [item, amount] of Object.entries(amounts)) {
      this.#balance.set(item, (this.#balance.get(item) ?? 0) + sign * amount);
    }
  }

  check(rows: Rows): void {
    const [pets, items] = [rows.pets(), rows.items()];
    this.#readReceipts(rows);
    this.#readLedger(rows);
    this.#checkCounts(items, rows.savedPlayers());
    this.#checkOwners(pets);
    const misbred = this.#lineage.faultIn(pets.values(), this.#prices.maxBreedings);
    if (misbred) throw new Violation(misbred);
    this.#checkTransactions(pets);
    checkPetItems(pets, items);
    const misgrown = this.#growth.faultIn(pets, items);
    if (misgrown) throw new Violation(misgrown);
    const tooLucky = this.finding.faultIn(pets);
    if (tooLucky) throw new Violation(tooLucky);
    for (const [id, before] of this.pets) this.checkProgress(pets.get(id), before, "an earlier save");
    this.pets = pets;
    this.items = items;
  }

  /** As of the last check. */
  checkConfirmed({ requestId, petId, owner }: Confirmation): void {
    const entry = this.#entries.get(`${requestId} ${petId}`);
    const found =
      petId === undefined ? this.#carriedOut.has(requestId) : entry !== undefined && entry === (owner ?? entry);
    if (!found) throw new Violation(`Request ${requestId} was confirmed, but is not in the database.`);
  }

  /** As of the last check. Only an operator's edit takes a level or XP from a pet, and nothing takes its counts. */
  checkProgress(row: PetRow | undefined, seen: Progress, where: string): void {
    if (!row) return;
    const isKept = (row.level - seen.level || row.xp - seen.xp) >= 0 || this.#justSet.has(row.id);
    if (isKept && row.kills >= seen.kills && row.itemsCollected >= seen.itemsCollected) return;
    const show = ({ level, xp, kills, itemsCollected }: Progress) =>
      JSON.stringify({ level, xp, kills, itemsCollected });
    throw new Violation(`Pet ${row.id} is saved with ${show(row)}, but had ${show(seen)} in ${where}.`);
  }

  /** Reads the whole ledger again, where a check reads only what is new. */
  checkLedgerKept(rows: Rows): void {
    const kept = rows.ledgerAfter(0).slice(0, this.#ledger.length);
    if (JSON.stringify(kept) !== JSON.stringify(this.#ledger)) throw new Violation("The ledger's past has changed.");
  }

  #readReceipts(rows: Rows): void {
    for (const receipt of rows.receiptsAfter(this.#lastReceipt)) {
      this.#lastReceipt = receipt.id;
      const requestId = bare(receipt.requestId);
      if (this.#carriedOut.has(requestId)) throw new Violation(`Request ${requestId} was carried out twice.`);
      this.#carriedOut.add(requestId);
      this.book(this.#orders.get(requestId) ?? {});
    }
  }

  #readLedger(rows: Rows): void {
    this.#justSet.clear();
    for (const entry of rows.ledgerAfter(this.#ledger.at(-1)?.id ?? 0)) {
      const { petId, event, playerId, requestId } = entry;
      this.#ledger.push(entry);
      this.#lineage.read(entry);
      // Lost bait concerns no pet.
      if (event !== "baitLost" && this.#owners.get(petId) !== null)
        this.#owners.set(petId, event === "removed" ? null : playerId);
      this.book(this.#prices.costOf(event, entry.detail), -1);
      this.#growth.read(entry);
      if (setsProgress(entry)) this.#justSet.add(petId);
      this.finding.read(entry);
      if (requestId === null) continue;
      const key = `${bare(requestId)} ${petId}`;
      if (this.#events.has(`${key} ${event}`))
        throw new Violation(`Request ${bare(requestId)} was carried out twice on ${petId}.`);
      this.#events.add(`${key} ${event}`);
      this.#entries.set(key, playerId);
      const transaction = this.#transactions.get(bare(requestId));
      if (transaction) transaction.found++;
      if (transaction?.sets?.petId === petId) this.#data.set(petId, transaction.sets.data);
    }
  }

  #checkCounts(items: PlacedItem[], savedPlayers: number): void {
    const held = new Map<string, number>();
    for (const { itemId, quantity, petId, place, holder, boundTo } of items) {
      if (!Number.isInteger(quantity) || quantity < 1)
        throw new Violation(`There are ${quantity} ${itemId} in ${place}.`);
      if (boundTo && holder && holder !== boundTo)
        throw new Violation(`${boundTo}'s starter ${itemId} is in ${place}.`);
      if ((petId ?? boundTo) && place.startsWith("the backpack")) throw new Violation(`${itemId} is in ${place}.`);
      if (petId === undefined) held.set(itemId, (held.get(itemId) ?? 0) + quantity);
    }
    for (const item of this.#prices.counted) {
      const due = (this.#balance.get(item) ?? 0) + savedPlayers * (this.#prices.starterKit[item] ?? 0);
      const found = held.get(item) ?? 0;
      if (found !== due) throw new Violation(`${found} ${item} are held, but created minus destroyed is ${due}.`);
    }
  }

  #checkTransactions(pets: Map<string, PetRow>): void {
    for (const [requestId, { entries, found }] of this.#transactions) {
      const due = this.#carriedOut.has(requestId) ? entries : 0;
      if (found !== due) throw new Violation(`Request ${requestId} has ${found} entries in the ledger, not ${due}.`);
      if (this.#carriedOut.has(requestId)) this.#transactions.delete(requestId);
    }
    for (const [id, data] of this.#data) {
      const saved = pets.get(id)?.data ?? data;
      if (saved !== data) throw new Violation(`Pet ${id} has the data ${saved}, but was given ${data}.`);
    }
  }

  #checkOwners(pets: Map<string, PetRow>): void {
    for (const id of pets.keys()) if (!this.#owners.has(id)) throw new Violation(`Pet ${id} is not in the ledger.`);
    for (const [id, recorded] of this.#owners) {
      const owner = pets.get(id)?.ownerId ?? null;
      if (owner === recorded) continue;
      throw new Violation(`Pet ${id} belongs to ${owner ?? "nobody"}, but by the ledger to ${recorded ?? "nobody"}.`);
    }
  }
}

function checkPetItems(pets: Map<string, PetRow>, items: PlacedItem[]): void {
  const places = new Map<string, string>();
  for (const { petId, generation = 0, quantity, place, holder } of items) {
    const pet = pets.get(petId ?? "");
    if (!pet || generation < pet.generation) continue;
    const other = places.get(pet.id) ?? (quantity > 1 ? place : undefined);
    if (other) throw new Violation(`Pet ${pet.id} has two valid items: in ${other}, and in ${place}.`);
    if (holder && holder !== pet.ownerId) {
      throw new Violation(`Pet ${pet.id} belongs to ${pet.ownerId}, but its item is in ${place}.`);
    }
    places.set(pet.id, place);
  }
  for (const { id, binding, lost } of pets.values()) {
    if (places.has(id) === (binding === "item" && !lost)) continue;
    throw new Violation(places.has(id) ? `Pet ${id} has an item that it should not.` : `Pet ${id} has no valid item.`);
  }
}

/** The store may put the sender's name on a line before it. */
function bare(requestId: string): string {
  return requestId.slice(requestId.lastIndexOf("\n") + 1);
}
