/** A set of an entity table's slots, as one bit each. */
export class SlotSet {
  readonly #words: number[] = [];

  has(slot: number): boolean {
    const word = slot >> 5;
    return word < this.#words.length && ((this.#words[word] as number) & (1 << slot)) !== 0;
  }

  toggle(slot: number): void {
    const words = this.#words;
    const word = slot >> 5;
    while (words.length <= word) words.push(0);
    words[word] = (words[word] as number) ^ (1 << slot);
  }

  clear(): void {
    this.#words.fill(0);
  }

  /** What lies in those of its slots that `filter` also has. */
  pick<T>(bySlot: readonly (T | undefined)[], filter: SlotSet = this): T[] {
    const [ours, theirs] = [this.#words, filter.#words];
    const found: T[] = [];
    for (let word = Math.min(ours.length, theirs.length) - 1; word >= 0; word--) {
      for (let rest = (ours[word] as number) & (theirs[word] as number); rest !== 0; rest &= rest - 1) {
        found.push(bySlot[32 * word + 31 - Math.clz32(rest & -rest)] as T);
      }
    }
    return found;
  }
}
