/**
 * Ignores case. Without `*` the pattern may stand anywhere in the id; with `*` it must cover the whole id.
 * Each piece is searched for once, left to right, so no pattern can make this backtrack.
 */
export function matchesPattern(pattern: string, itemId: string): boolean {
  const id = itemId.toLowerCase();
  const [first = "", ...pieces] = pattern.toLowerCase().split("*");
  const last = pieces.pop();
  if (last === undefined) return id.includes(first);
  if (!id.startsWith(first)) return false;
  let from = first.length;
  for (const piece of pieces) {
    const found = id.indexOf(piece, from);
    if (found < 0) return false;
    from = found + piece.length;
  }
  return id.length - last.length >= from && id.endsWith(last);
}
