// A private instance stores its scenery as any world does, so that a crash loses no pet. None of it outlives the lease.
import { returnPet } from "./operations.ts";
import { deleteScenery, loadStoredStacks } from "./scenery.ts";
import type { Steps } from "./statements.ts";
import type { WorldLease } from "./store.ts";

/** The `detail` of the "restored" entry of a pet whose item was left behind. */
const LEFT_IN_INSTANCE = "its item was left in a private instance";

/** Call with the world's row locked. The mail is posted by the transaction that deletes the items, so only once. */
export function* emptyInstance({ world, epoch }: WorldLease, at: number): Steps<void> {
  let posted = 0;
  for (const stack of yield* loadStoredStacks(world)) {
    const { petId: id, generation = 0 } = stack;
    if (id === undefined) continue;
    yield* returnPet({ id, generation, stack, mailId: `left${epoch}-${++posted}`, at }, LEFT_IN_INSTANCE);
  }
  yield* deleteScenery(world);
}
