import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { messageOf, StartupError } from "../errors.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import { type Store, storeOver } from "./store.ts";
import type { Call, Reply } from "./worker.ts";

/** The SQLite store, off the tick's thread. If that thread dies, every call fails from then on. */
export async function openThreadedStore(file: string): Promise<Store> {
  const worker = new Worker(join(PACKAGE_ROOT, "dist/server/store/worker.js"), { workerData: file, execArgv: [] });
  const waiting: ((reply: Reply) => void)[] = [];
  let fault: string | undefined;
  worker.on("message", (reply: Reply) => waiting.shift()?.(reply));
  worker.on("error", (error) => {
    fault = messageOf(error);
  });
  worker.on("exit", () => {
    fault ??= "the store is closed";
    for (const settle of waiting.splice(0)) settle({ error: fault });
  });

  const nextReply = () =>
    new Promise<unknown>((resolve, reject) => {
      waiting.push((reply) => ("error" in reply ? reject(new Error(reply.error)) : resolve(reply.value)));
    });
  await nextReply().catch((error) => Promise.reject(new StartupError(messageOf(error))));

  return storeOver(async (method, args) => {
    if (fault !== undefined) throw new Error(fault);
    worker.postMessage({ method, args } satisfies Call);
    return nextReply();
  });
}
