// What one connection has been told of its own player, and what it must be told next.
import type { Vitals } from "../../shared/protocol/details.ts";
import type { GameEvent } from "../../shared/protocol/events.ts";
import { every } from "../../shared/rules/clock.ts";
import { TICK_MS } from "../../shared/rules/time.ts";
import type { Owner } from "../pets/owner.ts";
import { OwnerFeed } from "../pets/owner-feed.ts";
import { isInCombat } from "../survival/damage.ts";
import { playerOf } from "../survival/entities.ts";
import { tellMissedDeath } from "../survival/lost-connection.ts";
import type { World } from "../survival/world.ts";

const VITALS_EVERY_SECONDS = 0.25;

export class PrivateFeed {
  readonly #game: World;
  readonly #owner: Owner;
  readonly #phase: number;
  readonly #pets: OwnerFeed;
  #vitals: Omit<Vitals, "effects"> | undefined;
  #effects = "";

  constructor(game: World, owner: Owner) {
    this.#game = game;
    this.#owner = owner;
    this.#phase = owner.phase;
    this.#pets = new OwnerFeed(game.pets, owner);
  }

  welcome(): GameEvent {
    const { id: playerId, name } = this.#owner;
    return { type: "welcome", playerId, name, world: this.#game.id, terrain: this.#game.terrain.settings };
  }

  drainInto(events: GameEvent[]): void {
    const isDue = !this.#vitals || every(this.#game, VITALS_EVERY_SECONDS, this.#phase);
    this.#pets.drainInto(events, isDue ? this.#addVitals : undefined);
  }

  readonly #addVitals = (events: GameEvent[]): void => {
    if (!this.#vitals) events.push(...tellMissedDeath(playerOf(this.#owner)));
    this.#drainVitals(events);
  };

  #drainVitals(events: GameEvent[]): void {
    const player = playerOf(this.#owner);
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
