// Another game's monsters, as combat pets see them, and the fights that the game reports.
import type { Position } from "../../shared/rules/space.ts";
import { markActive } from "../pets/afk.ts";
import type { Body } from "../pets/body.ts";
import type { CombatPart, Monster, Strike } from "../pets/host.ts";
import { blowLanded, creditKill, monsterAttacked, ownerAttacked, petHurt } from "../pets/host-reports.ts";
import type { Owner } from "../pets/owner.ts";
import { fire } from "../pets/scripts/fire.ts";
import { about } from "../pets/scripts/listeners.ts";
import type { PetSystem } from "../pets/system.ts";
import { type Border, checkAmount, checkText, yesOrNo } from "./border.ts";
import type { FightReport, PetsOptions, RoomMonster } from "./options.ts";
import { Sightings } from "./sightings.ts";

type Options = NonNullable<PetsOptions["combat"]>;

/** How far from its victim or attacker a reported monster is looked for. */
const REPORT_BLOCKS = 48;
/** What a monster counts as having if neither the game nor the content says. */
const USUAL_HEALTH = 20;

export class RoomCombatPart implements CombatPart {
  readonly sightings: Sightings<RoomMonster, Monster>;
  readonly taunt: CombatPart["taunt"];
  readonly #options: Options;
  readonly #border: Border;
  readonly #system: () => PetSystem;
  /** A game may go on showing a corpse, which must not be killed again. */
  readonly #killed = new WeakSet<Monster>();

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
    const outcome = this.#border.ask("combat.hurt", () => {
      const answer = this.#options.hurt(owner.key, monster.key, amount, { body: body.key, type, ranged });
      return yesOrNo(answer)
        ? { dealt: checkAmount(answer?.dealt, "dealt"), killed: Boolean(answer?.killed) }
        : undefined;
    });
    if (!outcome) return;
    if (outcome.killed) this.#killed.add(monster);
    blowLanded(this.#system(), owner, body, monster, outcome.dealt);
    if (outcome.killed) creditKill(this.#system(), owner, body, monster);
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

  #isLiving(monster: Monster): boolean {
    return monster.health > 0 && !this.#killed.has(monster);
  }

  #read(monster: RoomMonster): Monster {
    const { x, y, z } = this.#border.position(monster);
    const id = checkText(monster.type, "type");
    const usual = this.#system().content.mobs.get(id.toLowerCase())?.health ?? USUAL_HEALTH;
    const health = checkAmount(Math.max(0, monster.health ?? usual), "health");
    const whole = checkAmount(monster.maxHealth ?? Math.max(health, usual), "maxHealth");
    const kind = { id, health: whole, temper: monster.hostile === false ? "neutral" : "hostile" } as const;
    return { type: "mob", key: checkText(monster.key, "key"), x, y, z, health, kind };
  }
}
