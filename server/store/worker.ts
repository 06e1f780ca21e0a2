// The store's thread. SQLite answers calls in the order that they were made, and PostgreSQL as they finish.
import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../errors.ts";
import { DatabaseLost } from "./file-watch.ts";
import type { BlockingStore, Store } from "./store.ts";

/** A SQLite file, or a PostgreSQL URL. */
export type StoreLocation = { file: string } | { url: string };

export interface Call {
  id: number;
  method: keyof BlockingStore;
  args: unknown[];
}

/** The reply with the id 0 says whether the database opened. After an error that `isFinal`, no call can succeed. */
export type Reply = { id: number } & ({ value: unknown } | { error: string; isFinal?: boolean });

/** An idle server makes no calls, which would otherwise notice that the file has gone. */
const CHECK_FILE_MS = 500;
const UNASKED = -1;

async function open(location: StoreLocation): Promise<BlockingStore | Store> {
  if ("url" in location) return (await import("./postgres/store.ts")).openPostgresStore(location.url);
  const store = (await import("./sqlite-store.ts")).openSqliteStore(location.file);
  setInterval(() => store.db.$client.open && reply(UNASKED, store.checkFile), CHECK_FILE_MS).unref();
  return store;
}

async function reply(id: number, work: () => unknown): Promise<void> {
  try {
    parentPort?.postMessage({ id, value: await work() } satisfies Reply);
  } catch (error) {
    parentPort?.postMessage({ id, error: messageOf(error), isFinal: error instanceof DatabaseLost } satisfies Reply);
  }
}

await reply(0, async () => {
  const store = await open(workerData);
  parentPort?.on("message", async ({ id, method, args }: Call) => {
    await reply(id, () => Reflect.apply(store[method], store, args));
    if (method === "close") parentPort?.close();
  });
});
