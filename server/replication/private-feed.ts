// What one connection has been told of its own player, and what it must be told next.
import { listSlots, type Vitals } from "../../shared/protocol/details.ts";
import type { GameEvent } from "../../shared/protocol/events.ts";
import type { Language } from "../../shared/protocol/languages.ts";
import type { Attributes } from "../../shared/rules/attributes.ts";
import { TICK_MS } from "../../shared/rules/time.ts";
import { readerOf } from "../content/text.ts";
import { describePet } from "../pets/ownership/details.ts";
import type { Game, Owner } from "../pets/system.ts";
import { tableOf, viewOf } from "../pets/trade/trade-table.ts";
import { isInCombat } from "../survival/damage.ts";
import { every } from "../survival/world.ts";

const VITALS_EVERY_SECONDS = 0.25;

export class PrivateFeed {
  readonly #game: Game;
  readonly #owner: Owner;
  #inventoryVersion = -1;
  #attributes: Attributes | undefined;
  #vitals: Omit<Vitals, "effects"> | undefined;
  #effects = "";
  #language: Language | undefined;

  constructor(game: Game, owner: Owner) {
    this.#game = game;
    this.#owner = owner;
    for (const petId of owner.pets.keys()) owner.changedPets.add(petId);
  }

  welcome(): GameEvent {
    const { id: playerId, name } = this.#owner.player;
    return { type: "welcome", playerId, name, world: this.#game.id, terrain: this.#game.terrain.settings };
  }

  /** State goes before the events that speak of it. Nothing goes while a valuable operation awaits its commit. */
  drainInto(events: GameEvent[]): void {
    const owner = this.#owner;
    const { player } = owner;
    if (owner.locked) return;
    if (this.#language !== player.language) {
      this.#language = player.language;
      events.push({ type: "language", language: player.language });
    }
    const openTrade = this.#inventoryVersion < 0 && tableOf(owner);
    if (openTrade) events.push({ type: "trade", trade: viewOf(this.#game, openTrade) });
    if (this.#inventoryVersion !== player.inventoryVersion) {
      this.#inventoryVersion = player.inventoryVersion;
      events.push({ type: "inventory", slots: listSlots(player.slots), held: player.held });
    }
    if (this.#attributes !== player.attributes) {
      const same = JSON.stringify(this.#attributes) === JSON.stringify(player.attributes);
      this.#attributes = player.attributes;
      if (!same) events.push({ type: "attributes", attributes: player.attributes });
    }
    if (!this.#vitals || every(this.#game, VITALS_EVERY_SECONDS, player.phase)) this.#drainVitals(events);
    if (owner.changedPets.size > 0) this.#drainPets(events);
    if (player.outbox.length > 0) events.push(...player.outbox.splice(0));
  }

  #drainPets(events: GameEvent[]): void {
    const owner = this.#owner;
    const { player } = owner;
    for (const petId of owner.changedPets) {
      const pet = owner.pets.get(petId);
      events.push(
        pet
          ? { type: "pet", pet: describePet(this.#game, owner, pet, readerOf(this.#game, player)) }
          : { type: "petGone", petId },
      );
    }
    owner.changedPets.clear();
  }

  #drainVitals(events: GameEvent[]): void {
    const { player } = this.#owner;
    const { now, tick } = this.#game;
    const numbers = {
      stamina: Math.floor(player.stamina),
      mana: Math.floor(player.mana),
      food: player.hunger.food,
      experience: player.experience,
      spectating: player.spectating,
      inCombat: isInCombat(this.#game, player),
    };
    const fingerprint = player.effects.size > 0 ? JSON.stringify([...player.effects]) : "";
    const told = this.#vitals;
    const same =
      told?.stamina === numbers.stamina &&
      told.mana === numbers.mana &&
      told.food === numbers.food &&
      told.experience === numbers.experience &&
      told.spectating === numbers.spectating &&
      told.inCombat === numbers.inCombat;
    if (same && fingerprint === this.#effects) return;
    this.#vitals = numbers;
    this.#effects = fingerprint;
    const effects: Vitals["effects"] = [...player.effects].map(([name, { amplifier, endsAtTick }]) => ({
      name,
      amplifier,
      ...(Number.isFinite(endsAtTick) && { endsAt: now + (endsAtTick - tick) * TICK_MS }),
    }));
    events.push({ type: "vitals", vitals: { ...numbers, effects } });
  }
}
