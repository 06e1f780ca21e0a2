// The one place where what people typed is brought into the form that a schema asks for.
import { z } from "zod";
import { type Fault, type Place, quote } from "../fault.ts";
import { booleanIn, choiceIn, numberIn } from "../files/spelling.ts";
import { type Field, isNull, type MapNode, plainValue, type TreeNode } from "../files/tree.ts";
import { didYouMean, misspeltName, mobLike } from "../names.ts";
import { type Referent, references, singles } from "../schemas/fields.ts";

export interface Scope {
  faults: Fault[];
  /** The ids that a reference may name, by their lower case. A kind of id that is absent goes unchecked. */
  ids: Partial<Record<Referent, ReadonlyMap<string, string>>>;
  /** In lower case: ids that are not worth a fault, because the file that may define them has one already. */
  unread: ReadonlySet<string>;
  /** As `Content.hasOwnIds`. */
  hasOwnIds?: boolean;
  /** Every reference met so far. */
  mentioned: { referent: Referent; typed: string; id: string }[];
}

type Schema = z.core.$ZodType;

export function unwrap(schema: Schema): Schema {
  const wraps = schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault;
  return wraps ? unwrap(schema.unwrap()) : schema;
}

/** Reports unknown keys and ids. Any other misfit is passed on as it is, for the schema to refuse. */
export function conform(node: TreeNode, wrapped: Schema, scope: Scope): unknown {
  const schema = unwrap(wrapped);
  if (node.kind === "map" && (schema instanceof z.ZodObject || schema instanceof z.ZodRecord)) {
    return conformMap(node, schema, scope);
  }
  if (node.kind === "list" && schema instanceof z.ZodArray) {
    return node.items.map((item) => conform(item, schema.element, scope));
  }
  if (node.kind !== "scalar" || node.value === null) return plainValue(node);
  if (schema instanceof z.ZodArray && singles.has(schema)) return [conform(node, schema.element, scope)];
  if (schema instanceof z.ZodNumber) return numberIn(node) ?? node.value;
  if (schema instanceof z.ZodBoolean) return booleanIn(node) ?? node.value;
  if (schema instanceof z.ZodEnum) return choiceIn(node.text, schema.options.map(String)) ?? node.value;
  if (schema instanceof z.ZodString) return conformText(node.text.trim(), node.place, schema, scope);
  return node.value;
}

function conformText(text: string, place: Place, schema: Schema, scope: Scope): string {
  const { ids, unread, mentioned, faults } = scope;
  const { to: referent, mayBeGames } = references.get(schema) ?? {};
  const known = referent && ids[referent];
  if (!referent || !known) return text;
  const id = known.get(text.toLowerCase());
  if (id === undefined && mayBeGames && scope.hasOwnIds) {
    const meant = misspeltName(text, known.values());
    const cause = `${quote(text)} is taken for a monster of the game's own. Did you mean "${meant}"?`;
    if (meant) faults.push({ ...place, cause, isWarning: true });
    mentioned.push({ referent, typed: text.toLowerCase(), id: text.toLowerCase() });
    return text.toLowerCase();
  }
  if (id === undefined && !unread.has(text.toLowerCase())) {
    faults.push({ ...place, cause: `There is no ${referent} ${quote(text)}.${hint(text, [...known.values()])}` });
  }
  mentioned.push({ referent, typed: text.toLowerCase(), id: id ?? text });
  return id ?? text;
}

function conformMap(map: MapNode, schema: z.ZodObject | z.ZodRecord, scope: Scope): Record<string, unknown> {
  const values = new Map<string, unknown>();
  for (const field of map.fields) {
    const slot = slotFor(field, schema, scope);
    // As in JSON Merge Patch, null takes a shipped value away.
    if (!slot || isNull(field.node)) continue;
    const mobs = field.ifUnknown && references.get(unwrap(slot.schema))?.to === "mob" && scope.ids.mob;
    if (mobs && field.node.kind === "scalar") {
      const mob = mobLike(field.node.text, mobs.values());
      const cause = `No mob here is like ${quote(field.node.text)}, so this ${field.ifUnknown}. Give the pet a "look".`;
      if (mob) values.set(slot.key, conformText(mob, field.node.place, unwrap(slot.schema), scope));
      else scope.faults.push({ ...field.node.place, cause, isWarning: true });
      continue;
    }
    if (values.has(slot.key)) scope.faults.push({ ...field.place, cause: `"${slot.key}" is given twice.` });
    values.set(slot.key, conform(field.node, slot.schema, scope));
  }
  return Object.fromEntries(values);
}

function slotFor({ key, place, ifUnknown }: Field, parent: z.ZodObject | z.ZodRecord, scope: Scope) {
  const { named, otherKey, otherValue } = keysOf(parent);
  const names = Object.keys(named);
  const name = names.find((each) => each === key) ?? names.find((each) => each.toLowerCase() === key.toLowerCase());
  if (name !== undefined) return { key: name, schema: named[name] as Schema };
  if (otherValue && key !== "__proto__") return { key: conformText(key, place, otherKey, scope), schema: otherValue };
  if (ifUnknown && !misspeltName(key, names)) {
    scope.faults.push({
      ...place,
      cause: `The key ${quote(key)} ${ifUnknown}.${didYouMean(key, names)}`,
      isWarning: true,
    });
  } else scope.faults.push({ ...place, cause: `Unknown key ${quote(key)}.${hint(key, names)}` });
  return undefined;
}

const anyKey = z.string();

function keysOf(schema: z.ZodObject | z.ZodRecord): {
  named: Record<string, Schema>;
  otherKey: Schema;
  otherValue?: Schema;
} {
  if (schema instanceof z.ZodObject) {
    const { catchall } = schema.def;
    return { named: schema.shape, otherKey: anyKey, otherValue: catchall instanceof z.ZodNever ? undefined : catchall };
  }
  const { keyType, valueType } = schema.def;
  if (!(keyType instanceof z.ZodEnum)) return { named: {}, otherKey: keyType, otherValue: valueType };
  return { named: Object.fromEntries(keyType.options.map((option) => [option, valueType])), otherKey: anyKey };
}

/** The likely name, or failing that all of them if they are few. */
export function hint(typed: string, names: readonly string[]): string {
  const few = names.length > 0 && names.length <= 16 ? ` The choices are: ${names.join(", ")}.` : "";
  return didYouMean(typed.slice(0, 100), names) || few;
}
