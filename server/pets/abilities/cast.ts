// A cast, by the owner's request or the pet's own will. One that cannot act changes nothing.
import { every } from "../../../shared/rules/clock.ts";
import { positionOf } from "../../../shared/rules/space.ts";
import type { Ability, Action, Reward } from "../../content/script/tree.ts";
import type { Body } from "../body.ts";
import { begin, carryOut, fire, guarded } from "../scripts/fire.ts";
import { isSupported, landImpacts } from "../scripts/impacts.ts";
import { holds } from "../scripts/judge.ts";
import { about } from "../scripts/listeners.ts";
import { cooldownEnd, startCooldown } from "../scripts/memory.ts";
import { enemiesOf } from "../scripts/receivers.ts";
import { receiversOf } from "../scripts/rewards.ts";
import { type Run, spend } from "../scripts/state.ts";
import type { PetSystem } from "../system.ts";
import { abilitiesOf, tellOfAbility } from "./known.ts";

/** Why an ability was not cast. */
export type Hindrance = "cooling" | "unsupported" | "noTarget" | "requirements" | "mana" | "script";

/** The rewards that can find nobody to act on. */
const AIMED: readonly Reward["type"][] = ["DAMAGE", "HEAL", "TAUNT", "EFFECT"];
const SELF_CAST_EVERY_SECONDS = 1;

export function cast(system: PetSystem, body: Body, ability: Ability, by: "owner" | "pet"): Hindrance | undefined {
  const { owner, pet } = body;
  const { host, scripts } = system;
  if (cooldownEnd(owner, pet, ability) > system.now) return "cooling";
  const run = begin(system, body, { event: "PET_CAST", ability: ability.id, subject: ability.id });
  if (!run) return "script";
  run.action = ability;
  const judged = guarded(run, () => hindranceOf(run, ability) ?? "none") ?? "script";
  if (judged !== "none") return judged;
  if (ability.mana > 0 && host.effects?.spendMana?.(owner, ability.mana) === false) return "mana";

  startCooldown(run, ability);
  if (ability.cooldownPer === "player") tellOfAbility(system, owner, ability.id);
  else owner.changedPets.add(pet.id);
  run.reached = new Set();
  scripts.depth++;
  guarded(run, () => carryOut(run, { action: ability, isCooling: false, passed: true, lines: ability.rewards }));
  scripts.depth--;
  const { id, radius, shape, color } = ability;
  const targets = [...run.reached];
  const shown = { ...positionOf(body), body: body.key, ability: id, radius, shape, color, targets };
  host.announce(body, { type: "cast", ...shown }, owner);
  system.events.emit("cast", body, id, by, targets);
  fire(system, owner, { ...run.happening, only: body });
  landImpacts(system);
  return undefined;
}

/** A pet casts at most one ability a second by itself: the first that can act. */
export function petsSelfCast(system: PetSystem): void {
  for (const owner of system.owners.values()) {
    if (owner.selfCast.length === 0 || owner.afk || !owner.connected) continue;
    for (const body of owner.out) {
      if (!body.species.script || !every(system, SELF_CAST_EVERY_SECONDS, body.phase)) continue;
      if (body.species.kind === "combat" && body.pet.stance === "passive") continue;
      for (const ability of abilitiesOf(body.species, body.pet)) {
        if (owner.selfCast.includes(ability.id) && !cast(system, body, ability, "pet")) break;
      }
    }
  }
}

function hindranceOf(run: Run, ability: Ability): Hindrance | undefined {
  const { system, happening } = run;
  const [target] = enemiesOf(run);
  if (target) about(system, target, happening).subject = ability.id;
  const aimed = aimedRewards(run, ability);
  if (aimed.length > 0 && !aimed.some(({ reward }) => isSupported(system, reward))) return "unsupported";
  const acts = aimed.some(({ action, reward }) => {
    run.action = action;
    return isSupported(system, reward) && receiversOf(run, reward).length > 0;
  });
  run.action = ability;
  if (aimed.length > 0 && !acts) return "noTarget";
  return ability.requirements.every((requirement) => holds(run, requirement)) ? undefined : "requirements";
}

/** Its own, and those of the actions that it executes. */
function aimedRewards(run: Run, action: Action): { action: Action; reward: Reward }[] {
  const aimed: { action: Action; reward: Reward }[] = [];
  for (const { groups } of action.rewards) {
    for (const group of groups) {
      for (const reward of group) {
        spend(run, 1);
        const called = reward.type === "EXECUTE_ACTION" && run.script.actions.get(reward.action);
        if (called) aimed.push(...aimedRewards(run, called));
        else if (AIMED.includes(reward.type)) aimed.push({ action, reward });
      }
    }
  }
  return aimed;
}
