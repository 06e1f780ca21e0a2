import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { messageOf, StartupError, StoreError } from "../errors.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import { type Store, storeOver } from "./store.ts";
import type { Call, Reply, StoreLocation } from "./worker.ts";

export interface ThreadedStore extends Store {
  /** Resolves with the cause if the store will never work again: its file has gone, or its thread has died. */
  lost: Promise<string>;
}

/** The store, off the tick's thread. If that thread dies, every call fails from then on. */
export async function openThreadedStore(location: StoreLocation): Promise<ThreadedStore> {
  const worker = new Worker(join(PACKAGE_ROOT, "dist/server/store/worker.js"), {
    workerData: location,
    execArgv: [],
    // Node 24 would give this thread a nursery of over 100 MB.
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });
  const waiting = new Map<number, (reply: Reply) => void>();
  let calls = 0;
  let fault: string | undefined;
  const lost = new Promise<string>((resolve) => {
    worker.on("message", (reply: Reply) => "error" in reply && reply.isFinal && resolve(reply.error));
    worker.on("error", (error) => resolve(`The store's thread has died: ${messageOf(error)}`));
  });
  worker.on("message", (reply: Reply) => waiting.get(reply.id)?.(reply));
  worker.on("error", (error) => {
    fault = messageOf(error);
  });
  worker.on("exit", () => {
    fault ??= "the store is closed";
    for (const [id, settle] of waiting) settle({ id, error: fault });
  });

  const replyTo = (id: number) =>
    new Promise<unknown>((resolve, reject) => {
      waiting.set(id, (reply) => {
        waiting.delete(id);
        if ("error" in reply) reject(new StoreError(reply.error));
        else resolve(reply.value);
      });
    });
  await replyTo(0).catch((error) => Promise.reject(new StartupError(messageOf(error))));

  const store = storeOver(async (method, args) => {
    if (fault !== undefined) throw new StoreError(fault);
    const id = ++calls;
    worker.postMessage({ id, method, args } satisfies Call);
    return replyTo(id);
  });
  return { ...store, lost };
}
