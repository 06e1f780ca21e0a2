// When a species' key is valid and still does nothing. The console's page shows this too, so it imports no server code.
import type { FieldPath, Values } from "../../../shared/protocol/editing.ts";
import type { PetKind } from "../../../shared/rules/kinds.ts";

/** Facts that a scripted pet's file may spell in its own way, which then wins. */
export const SCRIPT_SPELLINGS: Record<string, string[]> = {
  maxLevel: ["upgrades", "max-level"],
  costPerLevel: ["upgrades", "cost-per-level"],
};

interface Facts {
  kind: string;
  /** Undefined where it is not known. */
  curve: unknown;
  values: Values;
  upgrades: Values;
}

type Rule = [keys: string, cause: (facts: Facts) => string | false];

const onlyFor = (wanted: PetKind, noun: string) => (facts: Facts) => facts.kind !== wanted && `it is only for ${noun}`;
const hasCost = ({ upgrades }: Facts) => "cost-per-level" in upgrades && "upgrades.cost-per-level gives the cost";

/** The first that gives a cause decides. */
const RULES: Rule[] = [
  [
    "maxLevel upgrades.max-level costPerLevel upgrades.cost-per-level baseXpPerLevel xpScaleFactor",
    ({ curve }) => curve === "none" && 'its progression is "none"',
  ],
  ["maxLevel", ({ upgrades }) => "max-level" in upgrades && `upgrades.max-level is ${upgrades["max-level"]}, and wins`],
  ["costPerLevel baseXpPerLevel xpScaleFactor", hasCost],
  ["progression", (facts) => facts.curve === "exponential" && hasCost(facts)],
  ["costPerLevel", ({ curve }) => curve === "exponential" && "its progression is exponential"],
  ["baseXpPerLevel xpScaleFactor", ({ curve }) => curve === "linear" && "its progression is linear"],
  ["xpSources.damageDealt", ({ values }) => "xpPerHit" in values && "xpPerHit takes its place"],
  ["showLevelInNameplate", ({ values }) => values.showNameplate === false && "it shows no nameplate"],
  [
    `baseDamage damagePerLevel attackType attacksMobs attackRange attackCooldownSeconds aggroRange leashRange
      baseHealth healthPerLevel deathCooldown animationDuration xpPerHit`,
    onlyFor("combat", "combat pets"),
  ],
  ["rideSpeed rideJump glides flies climbSpeed flightCeiling flightStamina", onlyFor("mount", "mounts")],
  ["pickupRadius", onlyFor("collector", "collectors")],
];

/** `usualCurve` is the species' progression for as long as `values` name none. */
export function whyOverruled(id: string, values: Values, usualCurve: unknown, path: FieldPath): string | undefined {
  const [kind = ""] = id.split("/");
  const facts = { kind, values, curve: values.progression ?? usualCurve, upgrades: { ...(values.upgrades as Values) } };
  return RULES.flatMap(([keys, cause]) => (keys.split(/\s+/).includes(path.join(".")) && cause(facts)) || [])[0];
}
