// An SP Pets settings.json: one number for each companion's bonus.
import { z } from "zod";
import type { Content } from "../content.ts";
import { type Fault, quote } from "../fault.ts";
import { numberIn } from "../files/spelling.ts";
import { fieldOf, fieldsOf, type MapNode } from "../files/tree.ts";
import { shippedLayer } from "../load.ts";
import { hint, type Scope } from "../resolve/conform.ts";
import { amount } from "../schemas/fields.ts";
import { acceptedValues, type ImportPlan, type Values } from "./plan.ts";

const SP_PETS_FORMAT = 1;
const KEYS = ["format", "zombieHealth", "bonuses"];

/** Each companion with a number under `bonuses` counts as one. */
export function spPetsKeys(root: MapNode): string[] {
  const bonuses = fieldsOf(fieldOf(root, "bonuses")?.node).filter(({ node }) => numberIn(node) !== undefined);
  const companions = bonuses.filter(({ key }) =>
    shippedLayer().drafts["pet-types"].has(`companion/${key.toLowerCase()}`),
  );
  return [...KEYS.filter((key) => fieldOf(root, key)), ...companions.map(({ key }) => key)];
}

export function planSpPets(root: MapNode, content: Content, scope: Scope): ImportPlan | Fault {
  const attributes = new Map<string, string>();
  for (const { kind, shortName, powers } of content.species.values()) {
    const bonus = powers.find((power) => power.source === "bonus");
    if (kind === "companion" && bonus) attributes.set(shortName, bonus.attribute);
  }
  const [format, zombie, bonuses] = KEYS.map((key) => fieldOf(root, key));
  if (format && numberIn(format.node) !== SP_PETS_FORMAT) {
    return { ...format.node.place, cause: `Only format ${SP_PETS_FORMAT} of SP Pets' settings is known.` };
  }
  for (const field of root.fields) {
    if (field === format || field === zombie || (field === bonuses && field.node.kind === "map")) continue;
    const cause = field === bonuses ? "bonuses must be keys and values in { }." : `Unknown key ${quote(field.key)}.`;
    scope.faults.push({ ...field.place, cause: cause + (field === bonuses ? "" : hint(field.key, KEYS)) });
  }

  const files = new Map<string, Values>();
  for (const field of [...(zombie ? [zombie] : []), ...fieldsOf(bonuses?.node)]) {
    const name = field === zombie ? "zombie" : field.key.toLowerCase();
    const path = `pet-types/companion/${name}`;
    const attribute = attributes.get(name);
    if (!attribute || files.has(path)) {
      const unknown = `No companion named ${quote(field.key)} has a bonus.${hint(name, [...attributes.keys()])}`;
      scope.faults.push({ ...field.place, cause: attribute ? "The zombie's bonus is zombieHealth." : unknown });
      continue;
    }
    const schema = z.strictObject({ [field.key]: amount.optional() });
    const value = acceptedValues(name, { ...root, fields: [field] }, schema, scope)[field.key];
    if (value !== undefined) files.set(path, { bonuses: { [attribute]: value } });
  }
  return { format: "SP Pets", files, notes: scope.faults };
}
