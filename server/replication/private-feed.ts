// What one connection has been told of its own player, and what it must be told next.
import { parseFullId } from "../../shared/protocol/copies.ts";
import type { Vitals } from "../../shared/protocol/details.ts";
import type { GameEvent, SentEvent } from "../../shared/protocol/events.ts";
import { TICK_MS, ticksIn } from "../../shared/rules/time.ts";
import type { Owner } from "../pets/owner.ts";
import { OwnerFeed } from "../pets/owner-feed.ts";
import { isInCombat } from "../survival/damage.ts";
import { playerOf } from "../survival/entities.ts";
import { tellMissedDeath } from "../survival/lost-connection.ts";
import type { World } from "../survival/world.ts";

const VITALS_EVERY_TICKS = ticksIn(0.25);

export class PrivateFeed {
  readonly #game: World;
  readonly #owner: Owner;
  readonly #pets: OwnerFeed;
  #vitalsDueAtTick = 0;
  #vitals: Vitals | undefined;
  #effects = "";

  constructor(game: World, owner: Owner) {
    this.#game = game;
    this.#owner = owner;
    this.#pets = new OwnerFeed(game.pets, owner);
  }

  welcome(): GameEvent {
    const { id: playerId, name } = this.#owner;
    return { type: "welcome", playerId, name, ...parseFullId(this.#game.fullId), terrain: this.#game.terrain.settings };
  }

  /** It need not be called on every tick. */
  drainInto(events: SentEvent[]): void {
    const { tick } = this.#game;
    const isDue = tick >= this.#vitalsDueAtTick;
    if (isDue) this.#vitalsDueAtTick = tick + VITALS_EVERY_TICKS - ((tick + this.#owner.phase) % VITALS_EVERY_TICKS);
    this.#pets.drainInto(events, isDue || !this.#vitals ? this.#addVitals : undefined);
  }

  readonly #addVitals = (events: SentEvent[]): void => {
    const player = playerOf(this.#owner);
    const told = this.#vitals;
    if (!told) events.push(...tellMissedDeath(player));
    const { experience, spectating } = player;
    const stamina = Math.floor(player.stamina);
    const mana = Math.floor(player.mana);
    const { food } = player.hunger;
    const inCombat = isInCombat(this.#game, player);
    const fingerprint = player.effects.size > 0 ? JSON.stringify([...player.effects]) : "";
    const same =
      told?.stamina === stamina &&
      told.mana === mana &&
      told.food === food &&
      told.experience === experience &&
      told.spectating === spectating &&
      told.inCombat === inCombat;
    if (same && fingerprint === this.#effects) return;
    const { now, tick } = this.#game;
    const effects: Vitals["effects"] = [...player.effects].map(([name, { amplifier, endsAtTick }]) => ({
      name,
      amplifier,
      ...(Number.isFinite(endsAtTick) && { endsAt: now + (endsAtTick - tick) * TICK_MS }),
    }));
    this.#vitals = { stamina, mana, food, experience, spectating, inCombat, effects };
    this.#effects = fingerprint;
    events.push({ type: "vitals", vitals: this.#vitals });
  };
}
