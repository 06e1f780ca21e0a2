const EVERY_MS = 1000;

/** Never two questions at once, so a slow server is asked less; and none from a hidden tab. Returns what stops it. */
export function poll<T>(ask: () => Promise<T>, take: (answer: T) => void): () => void {
  let isStopped = false;
  const turn = async () => {
    if (isStopped) return;
    const due = performance.now() + EVERY_MS;
    if (!document.hidden) {
      const answer = await ask();
      if (!isStopped) take(answer);
    }
    setTimeout(turn, Math.max(EVERY_MS / 4, due - performance.now()));
  };
  void turn();
  return () => {
    isStopped = true;
  };
}
