// Lets the batches of many rooms share transactions, so that the number of commits does not grow with the rooms.
import type { Commit } from "../pets/saving/records.ts";
import type { NumberedBatch, Store } from "./store.ts";

/** Rooms tick at different moments, so a batch waits this long for the others'. */
const GATHER_MS = 25;

interface Waiting extends NumberedBatch {
  settle(commit: Commit | "stale" | Promise<Commit | "stale">): void;
}

/** One shared transaction is under way at a time, and each room has at most one batch waiting for the next. */
export function sharedCommits(
  store: Store,
  wait: (then: () => void) => unknown = (then) => setTimeout(then, GATHER_MS),
): Store["commit"] {
  let waiting: Waiting[] = [];
  let busy = false;

  async function flush(): Promise<void> {
    const taken = waiting;
    waiting = [];
    const batches = taken.map(({ lease, sequence, batch }) => ({ lease, sequence, batch }));
    const commits = await store.commitAll(batches).catch(() => undefined);
    // One room's fault has undone them all. Alone, each learns its own fate; one that was written is not written again.
    for (const [index, { lease, sequence, batch, settle }] of taken.entries()) {
      settle((Array.isArray(commits) && commits[index]) || store.commit(lease, sequence, batch));
    }
    busy = waiting.length > 0;
    if (busy) wait(flush);
  }

  return (lease, sequence, batch) =>
    new Promise((settle) => {
      waiting.push({ lease, sequence, batch, settle });
      if (!busy) wait(flush);
      busy = true;
    });
}
