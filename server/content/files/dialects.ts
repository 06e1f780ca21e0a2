// Other pet systems' names for our fields. They are translated file by file, before any merging.
import { STATS } from "../../../shared/rules/powers.ts";
import type { Fault } from "../fault.ts";
import { booleanIn } from "./spelling.ts";
import { distinctFields } from "./syntax.ts";
import { type Field, fieldOf, type MapNode, scalarNode } from "./tree.ts";

export const SPECIES_ALIASES = { damage: "baseDamage", pvpEnabled: "attacksMobs" };

/** Pets+ writes each of these as a switch, with its amount under `<name>Value`. The numbers are its defaults. */
export const SWITCHED_GROWTH = { damagePerLevel: 0.5, scalePerLevel: 0.01 };

export function translateSpecies(file: MapNode, faults: Fault[]): MapNode {
  let { fields } = renameKeys(file, SPECIES_ALIASES, faults);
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
  return { ...file, fields };
}

/** A cap may be named after the stat that it limits. */
export function translateConfig(file: MapNode, faults: Fault[]): MapNode {
  const caps = fieldOf(file, "statCaps");
  if (caps?.node.kind !== "map") return file;
  const translated = { ...caps, node: renameKeys(caps.node, STATS, faults) };
  return { ...file, fields: file.fields.map((field) => (field === caps ? translated : field)) };
}

function renameKeys(map: MapNode, aliases: Record<string, string>, faults: Fault[]): MapNode {
  const renamed = new Map<Field | undefined, string>(
    Object.entries(aliases).map(([alias, key]) => [fieldOf(map, alias), key]),
  );
  const fields = map.fields.map((field) => {
    const key = renamed.get(field);
    return key ? { ...field, key } : field;
  });
  // Untouched fields keep their identity, which the caller relies on.
  const kept = new Set(distinctFields(fields, faults).map((field) => field.place));
  return { ...map, fields: fields.filter((field) => kept.has(field.place)) };
}
