// The forms are drawn from the content's JSON Schemas, so a new field needs nothing here.
import type { FieldPath } from "../../../../shared/protocol/editing.ts";

export interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: string[];
  /** Suggestions: other values may be right too. */
  examples?: string[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  $ref?: string;
  $defs?: Record<string, Schema>;
}

export function schemaAt(root: Schema, path: FieldPath): Schema {
  const resolve = (schema: Schema): Schema => ({
    ...root.$defs?.[schema.$ref?.split("/").at(-1) ?? ""],
    ...schema,
    // Where one line may stand for a list of one, the form shows the list.
    ...(schema.items && { type: "array" }),
  });
  return path.reduce<Schema>(({ items, properties = {}, additionalProperties: other }, step) => {
    const named = Object.hasOwn(properties, step) ? properties[step] : undefined;
    return resolve(items ?? named ?? (typeof other === "object" ? other : {}));
  }, root);
}
