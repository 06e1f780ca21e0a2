// An entry's values, which are never changed in place.
import { type FieldPath, isValues, pathsIn, type Values } from "../../../../shared/protocol/editing.ts";

export function valueAt(values: unknown, path: FieldPath): unknown {
  const step = (value: unknown, key: string | number) =>
    typeof value === "object" && value !== null && Object.hasOwn(value, key) ? (value as Values)[key] : undefined;
  return path.reduce(step, values);
}

/** Undefined removes the key, or the list's entry. */
export function withValue(values: unknown, [key, ...rest]: FieldPath, value: unknown): unknown {
  if (key === undefined) return value;
  const part = withValue(valueAt(values, [key]), rest, value);
  if (Array.isArray(values)) return values.toSpliced(Number(key), 1, ...(part === undefined ? [] : [part]));
  const next = { ...(isValues(values) && values), [key]: part };
  return Object.fromEntries(Object.entries(next).filter(([, each]) => each !== undefined));
}

export function isSame(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((each, at) => isSame(each, b[at]));
  return isValues(a) && isValues(b) ? pathsIn(patchBetween(a, b)).length === 0 : a === b;
}

/** A JSON Merge Patch. */
export function patchBetween(old: Values, next: Values): Values {
  const changes = Object.keys({ ...old, ...next }).flatMap((key): [string, unknown][] => {
    const [before, after] = [valueAt(old, [key]), valueAt(next, [key])];
    if (isSame(before, after)) return [];
    return [[key, isValues(before) && isValues(after) ? patchBetween(before, after) : (after ?? null)]];
  });
  return Object.fromEntries(changes);
}
