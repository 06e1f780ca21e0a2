// Many languages write a field that has no value as null, and a message that has no fields as nothing at all.
import { z } from "zod";

/** Lua cannot tell an empty object from an empty list, and some clients send no bytes. */
export function payloadOrEmpty(payload: unknown): unknown {
  const isList = Array.isArray(payload) || payload instanceof Uint8Array;
  return payload === undefined || payload === null || payload === "" || (isList && payload.length === 0) ? {} : payload;
}

/** Like `safeParse`, but an empty payload reads as `{}`, and null in an optional field as absent, at any depth. */
export function parsePayload<S extends z.ZodType>(schema: S, payload: unknown): z.ZodSafeParseResult<z.output<S>> {
  const parsed = schema.safeParse(payload);
  return parsed.success ? parsed : schema.safeParse(withoutNulls(schema, payloadOrEmpty(payload)));
}

/** Null stays where the schema gives it a meaning, and among a record's values, where it is a price that went wrong. */
export function withoutNulls(schema: z.core.$ZodType, value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodNullable) {
    return withoutNulls(schema.unwrap(), value);
  }
  if (schema instanceof z.ZodUnion)
    return schema.options.reduce<unknown>((rest, option) => withoutNulls(option, rest), value);
  if (Array.isArray(value)) {
    return schema instanceof z.ZodArray ? value.map((each) => withoutNulls(schema.element, each)) : value;
  }
  if (!(schema instanceof z.ZodObject)) return value;
  const entries = Object.entries(value).flatMap(([key, each]) => {
    const field: z.ZodType | undefined = Object.hasOwn(schema.shape, key) ? schema.shape[key] : undefined;
    if (!field) return [[key, each]];
    const isAbsent = each === null && field.safeParse(undefined).success && !field.safeParse(null).success;
    return isAbsent ? [] : [[key, withoutNulls(field, each)]];
  });
  return Object.fromEntries(entries);
}
