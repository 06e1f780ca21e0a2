function fold(text: string): string {
  return text.toLowerCase().replaceAll("_", " ").trim().replace(/\s+/g, " ");
}

/** As `matchesSearch`, for the whole of a name. */
export function isNamed(name: string, typed: string): boolean {
  return fold(name) === fold(typed);
}

/** Ignores case, and reads underscores as spaces. */
export function matchesSearch(name: string, query: string): boolean {
  return fold(name).includes(fold(query));
}

/**
 * The companions to list, alphabetically. A query searches species' and pets' own names in every section,
 * ignoring case and reading underscores
 * as spaces; a blank one shows `section`, or all of them if none is given.
 */
export function searchCollection<T extends { name: string; section?: string; petName?: string | undefined }>(
  companions: Iterable<T>,
  { query = "", section }: { query?: string; section?: string },
): T[] {
  const wanted = fold(query);
  return [...companions]
    .filter((each) =>
      wanted
        ? [each.name, each.petName ?? ""].some((name) => matchesSearch(name, wanted))
        : !section || each.section === section,
    )
    .sort((a, b) => a.name.localeCompare(b.name, "en"));
}
