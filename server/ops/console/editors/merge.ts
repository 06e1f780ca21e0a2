// Two operators' changes to the same values, made into one. Lists merge entry by entry, as maps do.
import { type FieldPath, isValues } from "../../../../shared/protocol/editing.ts";
import { isSame, valueAt } from "./values.ts";

/** A value that both have changed, so that only mine is kept. Undefined is one that was removed. */
export interface Clash {
  /** A list's entry is given by what it is called, since its position differs between the two. */
  path: FieldPath;
  mine: unknown;
  theirs: unknown;
}

export function merge<T>(base: T, mine: T, theirs: T): { values: T; clashes: Clash[] } {
  const clashes: Clash[] = [];
  function at(path: FieldPath, base: unknown, mine: unknown, theirs: unknown): unknown {
    if (isSame(mine, base) || isSame(mine, theirs)) return theirs;
    if (isSame(theirs, base)) return mine;
    if (isValues(mine) && isValues(theirs)) {
      const entries = Object.keys({ ...theirs, ...mine }).map((key) => {
        const [old, my, their] = [base, mine, theirs].map((values) => valueAt(values, [key]));
        return [key, at([...path, key], old, my, their)];
      });
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }
    if (Array.isArray(mine) && Array.isArray(theirs)) {
      const old = keyed(Array.isArray(base) ? base : [], new Map(), "base");
      const [my, their] = [keyed(mine, old, "added"), keyed(theirs, old, "added")];
      return orderOf(old, my, their)
        .map((key) => at([...path, nameOf(my.get(key) ?? their.get(key))], old.get(key), my.get(key), their.get(key)))
        .filter((value) => value !== undefined);
    }
    clashes.push({ path, mine, theirs });
    return mine;
  }
  return { values: at([], base, mine, theirs) as T, clashes };
}

type Keyed = Map<string, unknown>;

/** A line is its text. A row is its texts, such as its type and its item, whatever its numbers and its own lists are. */
function nameOf(entry: unknown): string {
  if (!isValues(entry)) return String(entry);
  const parts = Object.values(entry).filter((part) => typeof part === "string" || isValues(part));
  return parts.map(nameOf).sort().join(" ");
}

function leavesOf(value: unknown, key = ""): string[] {
  if (typeof value !== "object" || value === null) return [`${key}=${value}`];
  return Object.entries(value).flatMap(([key, part]) => leavesOf(part, key));
}

/** In the list's order, each entry under the key of the one in `old` that it comes from, or else under a new one. */
function keyed(list: unknown[], old: Keyed, prefix: string): Keyed {
  const pairs = list.flatMap((entry, index) =>
    [...old].flatMap(([key, was]) => (nameOf(was) === nameOf(entry) ? { index, key, fit: likeness(was, entry) } : [])),
  );
  const keys: (string | undefined)[] = [];
  for (const { index, key } of pairs.sort((a, b) => b.fit - a.fit)) {
    if (keys[index] === undefined && !keys.includes(key)) keys[index] = key;
  }
  const entries: Keyed = new Map();
  for (const [index, entry] of list.entries()) {
    // The same new line from both operators is one line. Two new groups are two, unless they are alike in everything.
    const isGroup = isValues(entry) && Object.values(entry).some(Array.isArray);
    let key = keys[index] ?? `${prefix} ${isGroup ? JSON.stringify(entry) : nameOf(entry)}`;
    while (entries.has(key)) key += "\n";
    entries.set(key, entry);
  }
  return entries;
}

/** The share of their values that two entries have in common. */
function likeness(a: unknown, b: unknown): number {
  const [first, second] = [new Set(leavesOf(a)), new Set(leavesOf(b))];
  return [...first].filter((leaf) => second.has(leaf)).length / Math.max(1, new Set([...first, ...second]).size);
}

/** That of whoever has moved entries, with the other's before the entry that follows them there. */
function orderOf(old: Keyed, mine: Keyed, theirs: Keyed): string[] {
  const sharedBy = (a: Keyed, b: Keyed) => [...a.keys()].filter((key) => b.has(key));
  const [leading, other] = isSame(sharedBy(mine, old), sharedBy(old, mine)) ? [theirs, mine] : [mine, theirs];
  const order = [...leading.keys()];
  let next = order.length;
  for (const key of [...other.keys()].reverse()) {
    if (order.includes(key)) next = order.indexOf(key);
    else order.splice(next, 0, key);
  }
  return order;
}
