import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { messageOf, StartupError } from "../errors.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import { type Store, storeOver } from "./store.ts";
import type { Call, Reply, StoreLocation } from "./worker.ts";

/** The store, off the tick's thread. If that thread dies, every call fails from then on. */
export async function openThreadedStore(location: StoreLocation): Promise<Store> {
  const worker = new Worker(join(PACKAGE_ROOT, "dist/server/store/worker.js"), {
    workerData: location,
    execArgv: [],
    // Node 24 would give this thread a nursery of over 100 MB.
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });
  const waiting = new Map<number, (reply: Reply) => void>();
  let calls = 0;
  let fault: string | undefined;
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
        if ("error" in reply) reject(new Error(reply.error));
        else resolve(reply.value);
      });
    });
  await replyTo(0).catch((error) => Promise.reject(new StartupError(messageOf(error))));

  return storeOver(async (method, args) => {
    if (fault !== undefined) throw new Error(fault);
    const id = ++calls;
    worker.postMessage({ id, method, args } satisfies Call);
    return replyTo(id);
  });
}
