function fold(text: string): string {
  return text.toLowerCase().replaceAll("_", " ").trim().replace(/\s+/g, " ");
}

/** Ignores case, and reads underscores as spaces. */
export function matchesSearch(name: string, query: string): boolean {
  return fold(name).includes(fold(query));
}

/**
 * The companions to list, alphabetically. A query searches every section, ignoring case and reading underscores
 * as spaces; a blank one shows `section`, or all of them if none is given.
 */
export function searchCollection<T extends { name: string; section?: string }>(
  companions: Iterable<T>,
  { query = "", section }: { query?: string; section?: string },
): T[] {
  const wanted = fold(query);
  return [...companions]
    .filter((each) => (wanted ? matchesSearch(each.name, wanted) : !section || each.section === section))
    .sort((a, b) => a.name.localeCompare(b.name, "en"));
}
