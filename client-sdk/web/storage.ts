// What the page keeps between visits. A browser may refuse storage, and the game then works without it.

export function recall(name: string): string | undefined {
  try {
    return localStorage.getItem(`menagerie.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(`menagerie.${name}`, value);
  } catch {
    // It lasts for this visit only.
  }
}
