// The store's thread. It answers calls one at a time, in the order that they were made.
import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../errors.ts";
import { openSqliteStore } from "./sqlite-store.ts";
import type { BlockingStore } from "./store.ts";

export interface Call {
  method: keyof BlockingStore;
  args: unknown[];
}

export type Reply = { value: unknown } | { error: string };

function reply(work: () => unknown): void {
  try {
    parentPort?.postMessage({ value: work() } satisfies Reply);
  } catch (error) {
    parentPort?.postMessage({ error: messageOf(error) } satisfies Reply);
  }
}

// The first reply says whether the database opened.
reply(() => {
  const store = openSqliteStore(String(workerData));
  parentPort?.on("message", ({ method, args }: Call) => {
    reply(() => Reflect.apply(store[method], store, args));
    if (method === "close") parentPort?.close();
  });
});
