// When a species' key is valid and still does nothing. The console's page shows this too, so it imports no server code.
import type { FieldPath, Values } from "../../../shared/protocol/editing.ts";
import { whyNotForKind } from "../../../shared/rules/kind-keys.ts";

/** Facts that a scripted pet's file may spell in its own way, which then wins. */
export const SCRIPT_SPELLINGS: Record<string, string[]> = {
  maxLevel: ["upgrades", "max-level"],
  costPerLevel: ["upgrades", "cost-per-level"],
};

interface Facts {
  /** Undefined where it is not known. */
  curve: unknown;
  values: Values;
  upgrades: Values;
}

type Rule = [keys: string, cause: (facts: Facts) => string | false];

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
];

/** `usualCurve` is the species' progression for as long as `values` name none. */
export function whyOverruled(id: string, values: Values, usualCurve: unknown, path: FieldPath): string | undefined {
  const [kind = ""] = id.split("/");
  const key = path.join(".");
  const facts = { values, curve: values.progression ?? usualCurve, upgrades: { ...(values.upgrades as Values) } };
  const causes = RULES.flatMap(([keys, cause]) => (keys.split(" ").includes(key) && cause(facts)) || []);
  return causes[0] ?? whyNotForKind(key, kind);
}
