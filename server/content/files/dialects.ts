// Other pet systems' names for our fields. They are translated file by file, before any merging.
import { STATS } from "../../../shared/rules/powers.ts";
import type { Fault } from "../fault.ts";
import { booleanIn } from "./spelling.ts";
import { distinctFields } from "./syntax.ts";
import { fieldOf, type MapNode, scalarNode, type TreeNode } from "./tree.ts";

export const SPECIES_ALIASES = { damage: "baseDamage", pvpEnabled: "attacksMobs" };

/** Pets+ writes each of these as a switch, with its amount under `<name>Value`. The numbers are its defaults. */
export const SWITCHED_GROWTH = { damagePerLevel: 0.5, scalePerLevel: 0.01 };

export function translateSpecies(file: MapNode, faults: Fault[]): MapNode {
  let { fields } = file;
  for (const [key, usual] of Object.entries(SWITCHED_GROWTH)) {
    const toggle = fieldOf(file, key);
    const amount = fieldOf(file, `${key}Value`);
    const isOn = toggle && booleanIn(toggle.node);
    fields = fields.filter((field) => field !== amount);
    if (toggle && isOn !== undefined) {
      const node = isOn && amount ? amount.node : scalarNode(isOn ? usual : 0, toggle.node.place);
      fields = fields.map((field) => (field === toggle ? { ...toggle, node } : field));
    } else if (amount) {
      const cause = `${key}Value needs ${key} to be true or false beside it. Or give ${key} the number itself.`;
      faults.push({ ...amount.place, cause });
    }
  }
  return renameKeys(withForeignActionKeys({ ...file, fields }), SPECIES_ALIASES, faults);
}

/** Other releases of MoPets give an action keys that we lack. The path leads to those keys; "*" is any action. */
function withForeignActionKeys<T extends TreeNode>(
  node: T,
  [step, ...rest]: string[] = ["actions", "default", "*"],
): T {
  if (node.kind !== "map") return node;
  const fields = node.fields.map((field) => {
    if (step === undefined) return { ...field, ifUnknown: "is not read here, so its action is switched off" };
    const leadsOn = step === "*" || step === field.key.toLowerCase();
    return leadsOn ? { ...field, node: withForeignActionKeys(field.node, rest) } : field;
  });
  return { ...node, fields };
}

/** A cap may be named after the stat that it limits. */
export function translateConfig(file: MapNode, faults: Fault[]): MapNode {
  const caps = fieldOf(file, "statCaps");
  if (caps?.node.kind !== "map") return file;
  const translated = { ...caps, node: renameKeys(caps.node, STATS, faults) };
  return { ...file, fields: file.fields.map((field) => (field === caps ? translated : field)) };
}

function renameKeys(map: MapNode, aliases: Record<string, string>, faults: Fault[]): MapNode {
  const names = new Map(Object.entries(aliases).map(([alias, key]) => [alias.toLowerCase(), key]));
  const fields = map.fields.map((field) => ({ ...field, key: names.get(field.key.toLowerCase()) ?? field.key }));
  return { ...map, fields: distinctFields(fields, faults) };
}
