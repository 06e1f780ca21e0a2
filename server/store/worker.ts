// The store's thread. SQLite answers calls in the order that they were made, and PostgreSQL as they finish.
import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../errors.ts";
import type { BlockingStore, Store } from "./store.ts";

/** A SQLite file, or a PostgreSQL URL. */
export type StoreLocation = { file: string } | { url: string };

export interface Call {
  id: number;
  method: keyof BlockingStore;
  args: unknown[];
}

/** The reply with the id 0 says whether the database opened. */
export type Reply = { id: number } & ({ value: unknown } | { error: string });

async function open(location: StoreLocation): Promise<BlockingStore | Store> {
  if ("url" in location) return (await import("./postgres/store.ts")).openPostgresStore(location.url);
  return (await import("./sqlite-store.ts")).openSqliteStore(location.file);
}

async function reply(id: number, work: () => unknown): Promise<void> {
  try {
    parentPort?.postMessage({ id, value: await work() } satisfies Reply);
  } catch (error) {
    parentPort?.postMessage({ id, error: messageOf(error) } satisfies Reply);
  }
}

await reply(0, async () => {
  const store = await open(workerData);
  parentPort?.on("message", async ({ id, method, args }: Call) => {
    await reply(id, () => Reflect.apply(store[method], store, args));
    if (method === "close") parentPort?.close();
  });
});
