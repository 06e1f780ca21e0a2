/** Whoever asks while the work for that key is under way shares its outcome. */
export function onceAtATime<T>(underWay: Map<string, Promise<T>>, key: string, work: () => Promise<T>): Promise<T> {
  const outcome = underWay.get(key) ?? work().finally(() => underWay.delete(key));
  underWay.set(key, outcome);
  return outcome;
}
