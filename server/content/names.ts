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
  for (const name of names) {
    const edits = distance(typed.toLowerCase(), name.toLowerCase());
    if (edits < fewestEdits) [best, fewestEdits] = [name, edits];
  }
  return best;
}

/** "polar_bear" reads as "Polar Bear". */
export function nameFromId(id: string): string {
  const words = id.split("_").filter(Boolean);
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(" ") || id;
}
