// Finding things by the names that people type.
import { distance } from "fastest-levenshtein";

/** The entry with this id, in any letter case. */
export function lookUp<T>(entries: ReadonlyMap<string, T>, id: string): T | undefined {
  const exact = entries.get(id);
  if (exact !== undefined) return exact;
  const wanted = id.toLowerCase();
  for (const [key, entry] of entries) if (key.toLowerCase() === wanted) return entry;
  return undefined;
}

/** ` Did you mean "x"?` if one of `names` is a near miss, and otherwise nothing. */
export function didYouMean(typed: string, names: Iterable<string>): string {
  const best = nearestName(typed, names);
  return best === undefined ? "" : ` Did you mean "${best}"?`;
}

export function nearestName(typed: string, names: Iterable<string>): string | undefined {
  let best: string | undefined;
  let fewestEdits = Math.max(2, Math.floor(typed.length / 3)) + 1;
  const wanted = typed.toLowerCase();
  for (const name of names) {
    if (Math.abs(name.length - wanted.length) >= fewestEdits) continue;
    const edits = distance(wanted, name.toLowerCase());
    if (edits < fewestEdits) [best, fewestEdits] = [name, edits];
  }
  return best;
}

/**
 * The name that `typed` is a slip of the finger from: one letter wrong, two swapped, or two wrong in a long word.
 * Stricter than a hint, because it tells a mistake from another game's name: BOOK is not a misspelt BONE.
 */
export function misspeltName(typed: string, names: Iterable<string>): string | undefined {
  const wanted = typed.toLowerCase();
  const letters = (text: string) => [...text].sort().join("");
  const slips = [...names].filter((name) => {
    const edits = distance(wanted, name.toLowerCase());
    if (edits !== 2) return edits < 2;
    const words = name.toLowerCase().split("_");
    const isLong = wanted.split("_").some((word) => word.length >= 9 && !words.includes(word));
    return isLong || letters(wanted) === letters(name.toLowerCase());
  });
  return nearestName(typed, slips);
}

/** The mob for another game's entity: `Bear_Polar` is `polar_bear`, and `Wolf_Black` is at least a `wolf`. */
export function mobLike(entity: string, mobs: Iterable<string>): string | undefined {
  const wordsOf = (name: string) =>
    name
      .trim()
      .toLowerCase()
      .split(/[\s_-]+/);
  const ids = [...mobs];
  const sorted = wordsOf(entity).sort().join();
  return ids.find((id) => wordsOf(id).sort().join() === sorted) ?? ids.find((id) => id === wordsOf(entity)[0]);
}

/** "polar_bear" reads as "Polar Bear". */
export function nameFromId(id: string): string {
  const words = id.split("_").filter(Boolean);
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(" ") || id;
}
