// Another game's room as a host of pets.
import { VIEW_CELLS } from "../../shared/protocol/connection.ts";
import type { GameEvent } from "../../shared/protocol/events.ts";
import { type Seed, seededRandom } from "../../shared/rules/random.ts";
import { CELL_BLOCKS, flatDistance, type Position } from "../../shared/rules/space.ts";
import type { Content } from "../content/content.ts";
import type { Game } from "../hosting/game.ts";
import { standStill, type WalkGoal, type WalkProgress } from "../navigation/walking.ts";
import type { Body } from "../pets/body.ts";
import type { Avatar, EffectsPart, PetHost, TamingPart } from "../pets/host.ts";
import type { Owner } from "../pets/owner.ts";
import { createPetSystem, type PetSystem, type PetSystemOptions, swapPetContent } from "../pets/system.ts";
import { admitAndRelease, type Lap, runRequests, settleBags, tickPets } from "../pets/tick.ts";
import { type Border, yesOrNo } from "./border.ts";
import type { FightReport, PetsOptions } from "./options.ts";
import { avatarOf, followAvatar, newAvatar } from "./room-avatar.ts";
import { RoomCombatPart } from "./room-combat.ts";
import { RoomLootPart } from "./room-loot.ts";
import { RoomMap } from "./room-map.ts";

/** Fights that one player can have waiting for the next tick. Any more are left out. */
const MAX_WAITING_FIGHTS = 16;
const HEARING_BLOCKS = (VIEW_CELLS + 1) * CELL_BLOCKS;

export type RoomSetup = Omit<PetSystemOptions, "host" | "random" | "balance"> & { seed: Seed };

export class RoomHost implements PetHost, Game {
  readonly pets: PetSystem;
  readonly ground: PetHost["ground"];
  readonly gameUnits: Border;
  readonly loot: RoomLootPart | undefined;
  readonly combat: RoomCombatPart | undefined;
  readonly effects: EffectsPart | undefined;
  readonly taming: TamingPart | undefined;
  /** While the game does not step its pets, they stand still, and only requests and saves go on. */
  paused = false;
  /** Those whose attributes were derived afresh, until the game has been told. */
  readonly rederived = new Set<Owner>();
  readonly #options: PetsOptions;
  readonly #border: Border;
  readonly #map: RoomMap;
  /** Players' ids, by each name that the game may know them by. */
  readonly #playerIds = new Map<string, string>();
  readonly #fights = new Map<Owner, FightReport[]>();

  constructor(options: PetsOptions, border: Border, { seed, ...setup }: RoomSetup) {
    this.#options = options;
    this.#border = border;
    this.#map = new RoomMap(options, border);
    this.gameUnits = border;
    this.ground = this.#map.terrain;
    this.loot = options.loot && new RoomLootPart(options.loot, border, this.#playerIds);
    this.combat = options.combat && new RoomCombatPart(options.combat, border, () => this.pets);
    this.effects = options.effects && effectsOf(options.effects, border);
    this.taming = options.taming && tamingOf(options.taming, border, this.combat);
    const balance = setup.content.config.combatBalance;
    this.pets = createPetSystem({ ...setup, host: this, random: seededRandom(seed), balance });
  }

  tick(now: number, lap?: Lap): void {
    const { pets } = this;
    this.#map.beginTick(pets.tick + 1, pets.bodies.size);
    this.loot?.sightings.beginTick();
    this.combat?.sightings.beginTick();
    for (const owner of pets.owners.values()) followAvatar(pets, avatarOf(owner), this.#options, this.#border);
    if (this.paused) {
      runRequests(pets, now);
      settleBags(pets);
      admitAndRelease(pets);
      return;
    }
    if (this.#fights.size > 0) this.#hearFights();
    tickPets(pets, now, lap);
  }

  useContent(content: Content): void {
    swapPetContent(this.pets, content, content.config.combatBalance);
  }

  /** It waits for the next tick, since the game may be in the middle of one of ours. */
  reportFight(owner: Owner, report: FightReport): void {
    const waiting = this.#fights.get(owner) ?? [];
    if (waiting.length < MAX_WAITING_FIGHTS) this.#fights.set(owner, [...waiting, report]);
  }

  enter(owner: Owner): Avatar {
    for (const name of namesOf(owner)) this.#playerIds.set(name, owner.id);
    const avatar = newAvatar(owner);
    followAvatar(this.pets, avatar, this.#options, this.#border);
    return avatar;
  }

  leave(owner: Owner): void {
    for (const name of namesOf(owner)) this.#playerIds.delete(name);
    this.#fights.delete(owner);
  }

  isPresent(owner: Owner): boolean {
    return avatarOf(owner).present;
  }

  isHidden(owner: Owner): boolean {
    return avatarOf(owner).hidden;
  }

  attributesChanged(owner: Owner): void {
    this.rederived.add(owner);
  }

  walk(body: Body, goal: WalkGoal): WalkProgress {
    return this.#map.walk(body, goal);
  }

  standStill(body: Body): void {
    standStill(this.#map, body);
  }

  inSight(from: Position, to: Position): boolean {
    return this.#map.inSight(from, to);
  }

  /** An event's own place and radius, if it has them, are put into the game's units. */
  announce(at: Position, event: GameEvent, doer: Owner): void {
    const told = "x" in event ? { ...event, ...this.#border.point(event) } : event;
    if (told.type === "cast") told.radius = this.#border.units(told.radius);
    for (const { avatar, outbox } of this.isHidden(doer) ? [doer] : this.pets.owners.values()) {
      if (flatDistance(avatar, at) <= HEARING_BLOCKS) outbox.push(told);
    }
  }

  #hearFights(): void {
    const fights = [...this.#fights];
    this.#fights.clear();
    for (const [owner, reports] of fights) for (const report of reports) this.combat?.hear(owner, report);
  }
}

/** Their key, and the id that `account` gave. */
function namesOf({ key, id, account = id }: Owner): string[] {
  return [key, account.replace(/^user:/, "")];
}

function effectsOf(options: NonNullable<PetsOptions["effects"]>, border: Border): EffectsPart {
  const ask = (name: string, call: () => unknown) => border.ask(`effects.${name}`, () => yesOrNo(call())) ?? false;
  return {
    apply({ type, key }, effect, from) {
      const target = type === "player" ? { owner: key } : { monster: key };
      return ask("apply", () => options.apply?.(target, { ...effect, from: from.key }));
    },
    restore({ key }, stamina, mana) {
      if (stamina + mana > 0) border.tell("effects.restore", () => options.restore?.(key, stamina, mana));
    },
    isWounded: ({ key }) =>
      options.heal !== undefined && ask("isWounded", () => !options.isWounded || options.isWounded(key)),
    heal: ({ key }, amount) => border.tell("effects.heal", () => options.heal?.(key, amount)),
    spendMana: ({ key }, amount) => !options.spendMana || ask("spendMana", () => options.spendMana?.(key, amount)),
    isAlly: (owner, other) => !options.isAlly || ask("isAlly", () => options.isAlly?.(owner.key, other.key)),
  };
}

function tamingOf(options: NonNullable<PetsOptions["taming"]>, border: Border, combat?: RoomCombatPart): TamingPart {
  return {
    take(owner, { key }) {
      combat?.sightings.changed();
      return border.ask("taming.take", () => yesOrNo(options.take(owner.key, key))) ?? false;
    },
  };
}
