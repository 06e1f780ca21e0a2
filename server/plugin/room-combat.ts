// Another game's monsters, as combat pets see them, and the fights that the game reports.
import { flatDistance, type Position, positionOf } from "../../shared/rules/space.ts";
import { markActive } from "../pets/afk.ts";
import type { Body } from "../pets/body.ts";
import type { CombatPart, Monster, Strike } from "../pets/host.ts";
import { blowLanded, creditKill, monsterAttacked, ownerAttacked, petHurt } from "../pets/host-reports.ts";
import type { Owner } from "../pets/owner.ts";
import { fire } from "../pets/scripts/fire.ts";
import { about } from "../pets/scripts/listeners.ts";
import type { PetSystem } from "../pets/system.ts";
import { type Border, checkAmount, checkText, yesOrNo } from "./border.ts";
import type { FightReport, PetsOptions, RoomMonster, RoomReport } from "./options.ts";
import { Sightings } from "./sightings.ts";

type Options = NonNullable<PetsOptions["combat"]>;

/** How far from its victim or attacker a reported monster is looked for. */
const REPORT_BLOCKS = 48;
/** What a monster counts as having if neither the game nor the content says. */
const USUAL_HEALTH = 20;
/** One that is further than this from where it fell is no corpse, but has respawned under the same key. */
const CORPSE_BLOCKS = 2;

interface SeenMonster extends Monster {
  /** The game gives its health, so that alone says whether it lives. */
  hasOwnHealth?: boolean;
}

export class RoomCombatPart implements CombatPart {
  readonly sightings: Sightings<RoomMonster, SeenMonster>;
  readonly taunt: CombatPart["taunt"];
  readonly #options: Options;
  readonly #border: Border;
  readonly #system: () => PetSystem;
  /** Where each fell. A game may go on showing a corpse, which must not be killed again. */
  readonly #killed = new WeakMap<Monster, Position>();
  /** While the game's `hurt` runs. */
  #blow: { owner: Owner; monster: Monster; isKillReported: boolean } | undefined;

  constructor(options: Options, border: Border, system: () => PetSystem) {
    this.#options = options;
    this.#border = border;
    this.#system = system;
    this.taunt =
      options.taunt &&
      (({ owner, key }, monster, seconds) =>
        border.tell("combat.taunt", () => options.taunt?.(owner.key, monster.key, key, seconds)));
    this.sightings = new Sightings(
      "combat.near",
      border,
      (at, radius) => options.near(at, radius),
      (each) => this.#read(each),
    );
  }

  nearest(
    center: Position,
    radius: number,
    accept: (monster: Monster) => boolean,
    from: Position,
  ): Monster | undefined {
    return this.sightings.nearest(center, radius, (monster) => this.#isLiving(monster) && accept(monster), from);
  }

  within(center: Position, radius: number): Monster[] {
    return [...new Set(this.sightings.within(center, radius))].filter((monster) => this.#isLiving(monster));
  }

  isEnemy({ kind }: Monster): boolean {
    return kind.temper === "hostile";
  }

  isAlive(monster: Monster): boolean {
    return this.sightings.isThere(monster) && this.#isLiving(monster);
  }

  strike(body: Body, monster: Monster, { amount, type }: Strike, ranged: boolean): void {
    const { owner } = body;
    this.sightings.changed();
    const blow = { owner, monster, isKillReported: false };
    this.#blow = blow;
    const outcome = this.#border.ask("combat.hurt", () => {
      const answer = this.#options.hurt(owner.key, monster.key, amount, { body: body.key, type, ranged });
      return yesOrNo(answer) ? { dealt: checkAmount(answer?.dealt, "dealt"), killed: answer?.killed } : undefined;
    });
    this.#blow = undefined;
    const isKill = outcome?.killed || blow.isKillReported;
    if (isKill) this.#killed.set(monster, positionOf(monster));
    if (outcome) blowLanded(this.#system(), owner, body, monster, outcome.dealt);
    if (isKill) creditKill(this.#system(), owner, body, monster);
  }

  /**
   * A game often has one function for all damage, which reports it as the player's. Called from `hurt`, it would
   * credit a pet's blow twice, and keep the owner from going AFK. This gives the report less what that blow covers.
   */
  withoutOwnBlow(owner: Owner, report: RoomReport): RoomReport | undefined {
    const blow = this.#blow;
    if (blow?.owner !== owner || "hurtBy" in report) return report;
    if ("attacked" in report) return report.attacked === blow.monster.key ? undefined : report;
    const { killed, ...rest } = report;
    if (blow.isKillReported || killed !== blow.monster.kind.id) return report;
    blow.isKillReported = true;
    return Object.keys(rest).some((part) => part !== "requestId") ? rest : undefined;
  }

  /** Call inside a tick. A monster that has died since is no longer worth turning on. */
  hear(owner: Owner, report: FightReport): void {
    const system = this.#system();
    const { avatar } = owner;
    const key = "attacked" in report ? report.attacked : report.hurtBy;
    const monster = this.nearest(avatar, REPORT_BLOCKS, (each) => each.key === key, avatar);
    const { damage } = report;
    if ("attacked" in report) {
      markActive(system, owner);
      if (!monster) return;
      fire(system, owner, about(system, monster, { event: "PLAYER_ATTACK" }));
      ownerAttacked(system, owner, monster);
      if (damage !== undefined) blowLanded(system, owner, undefined, monster, damage);
      return;
    }
    if (report.body !== undefined) this.#hurtPet(owner, report.body, damage ?? 0);
    else if (monster) fire(system, owner, about(system, monster, { event: "PLAYER_ATTACKED", damage }));
    if (monster) monsterAttacked(system, owner, monster);
  }

  #hurtPet(owner: Owner, key: string, damage: number): void {
    const body = this.#system().bodies.get(key);
    if (body?.owner !== owner || body.maxHealth === 0 || damage === 0) return;
    body.health = Math.max(0, body.health - damage * (1 - body.attributes.armor));
    petHurt(this.#system(), body);
  }

  #isLiving(monster: SeenMonster): boolean {
    const fellAt = monster.hasOwnHealth ? undefined : this.#killed.get(monster);
    if (fellAt && flatDistance(fellAt, monster) <= CORPSE_BLOCKS) return false;
    if (fellAt) this.#killed.delete(monster);
    return monster.health > 0;
  }

  #read(monster: RoomMonster): SeenMonster {
    const { x, y, z } = this.#border.position(monster);
    const id = checkText(monster.type, "type");
    const usual = this.#system().content.mobs.get(id.toLowerCase())?.health ?? USUAL_HEALTH;
    const health = checkAmount(Math.max(0, monster.health ?? usual), "health");
    const whole = checkAmount(monster.maxHealth ?? Math.max(health, usual), "maxHealth");
    const hasOwnHealth = typeof monster.health === "number";
    const kind = { id, health: whole, temper: monster.hostile === false ? "neutral" : "hostile" } as const;
    return { type: "mob", key: checkText(monster.key, "key"), x, y, z, health, kind, hasOwnHealth };
  }
}
