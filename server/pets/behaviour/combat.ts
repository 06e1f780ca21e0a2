// Combat pets. A target is always a mob, by its type, so no pet can ever hit a player or another pet.
import { valueAtLevel } from "../../../shared/rules/powers.ts";
import { flatDistance } from "../../../shared/rules/space.ts";
import { standStill, walk } from "../../navigation/walking.ts";
import { canStrike, deliver, windUp } from "../../survival/attack.ts";
import { isAlive, type Mob } from "../../survival/entities.ts";
import { every } from "../../survival/world.ts";
import { gainXp, givesXp } from "../growth/progress.ts";
import type { Body, Game, Owner } from "../system.ts";
import { giveUpOn, hasGivenUpOn } from "./giving-up.ts";

/** The owner's own attack turns the pet from any other fight; an attack on either of them does not. */
export function provoke(game: Game, owner: Owner, mob: Mob, cause: "ordered" | "attacked"): void {
  const body = owner.out.get("combat");
  if (!body || !isWilling(game, body) || flatDistance(mob, body.master) > body.species.aggroRange) return;
  if (cause === "ordered" || (!body.target && !hasGivenUpOn(game, body, mob))) takeOn(body, mob);
}

export function wantsToFight(game: Game, body: Body): boolean {
  const { target, master, species } = body;
  const willing = isWilling(game, body);
  if (target && (!willing || !isAlive(target) || flatDistance(target, master) > species.leashRange)) {
    body.target = undefined;
  }
  if (!body.target && willing && body.pet.stance === "guard" && every(game, 0.5, body.phase)) {
    const isThreat = (mob: Mob) => mob.kind.temper === "hostile" && !hasGivenUpOn(game, body, mob);
    const threat = game.mobs.nearest(master, species.aggroRange, isThreat, body);
    if (threat) takeOn(body, threat);
  }
  return body.target !== undefined;
}

export function chase(game: Game, body: Body): void {
  const { target, species } = body;
  if (!target) return;
  if (canStrike(game, body, target, species.attackRange)) standStill(game, body);
  else if (walk(game, body, { goal: target, speed: species.speed, within: 0.8 }) !== "walking") {
    // Either there is no way there, or it is there and still cannot strike.
    giveUpOn(game, body, target);
    body.target = undefined;
  }
}

export function petsStrike(game: Game): void {
  for (const body of game.bodies.values()) {
    const { target, species } = body;
    if (!target || !isAlive(target) || game.tick < body.attackReadyTick) continue;
    if (!canStrike(game, body, target, species.attackRange)) continue;
    windUp(game, body, target, species.animationDuration, species.attackCooldownSeconds);
    body.master.allyReadyTick = body.attackReadyTick;
    const base = valueAtLevel({ base: species.baseDamage, perLevel: species.damagePerLevel }, body.pet.level);
    const blow = {
      amount: base * (1 + body.attributes.damage),
      type: species.attackType,
      unmitigated: !game.settings.combatBalance.useDamageSystem,
    };
    deliver(game, body, target, blow, species.attackType !== "melee");
  }
}

/** XP for a blow that `striker` landed, if the XP mode counts it. With `xpOnlyOnKill`, a kill is worth the mob's health. */
export function rewardBlow(game: Game, owner: Owner, striker: object, mob: Mob, dealt: number | "kill"): void {
  const { xpOnlyOnKill, xpFromOwnerHit } = game.content.config;
  if (xpOnlyOnKill !== (dealt === "kill") || dealt === 0 || !givesXp(game, mob.kind)) return;
  for (const body of owner.out.values()) {
    if (striker !== (xpFromOwnerHit ? owner.player : body)) continue;
    const { xpPerHit, xpSources } = body.species;
    gainXp(game, body, xpPerHit ?? xpSources.damageDealt * (dealt === "kill" ? mob.kind.health : dealt));
  }
}

function isWilling(game: Game, { species, pet, master }: Body): boolean {
  const resting = master.afk && game.settings.combatBalance.afkProtection;
  return species.attacksMobs && (pet.stance === "assist" || pet.stance === "guard") && !resting;
}

function takeOn(body: Body, mob: Mob): void {
  if (body.target === mob) return;
  body.target = mob;
  body.route = undefined;
  body.stuckUntilTick = 0;
}
