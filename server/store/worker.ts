// The store's thread. SQLite answers calls in the order that they were made, and PostgreSQL as they finish.
import { parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { messageOf } from "../errors.ts";
import { DatabaseLost } from "./file-watch.ts";
import type { SqliteStore, StoreCall } from "./sqlite-store.ts";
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
/** So that the first of many calls is not kept long from its answer. */
const MAX_CALLS_TOGETHER = 32;

async function reply(id: number, work: () => unknown): Promise<void> {
  try {
    parentPort?.postMessage({ id, value: await work() } satisfies Reply);
  } catch (error) {
    parentPort?.postMessage({ id, error: messageOf(error), isFinal: error instanceof DatabaseLost } satisfies Reply);
  }
}

async function answerAlone(store: BlockingStore | Store, { id, method, args }: Call): Promise<void> {
  await reply(id, () => Reflect.apply(store[method], store, args));
  if (method === "close") parentPort?.close();
}

/** The calls that came while the disk was busy share the next transaction, as those of a crowd that joins do. */
function answerWithWaiting(store: SqliteStore, first: Call): void {
  const calls = [first];
  while (parentPort && calls.length < MAX_CALLS_TOGETHER) {
    const next = receiveMessageOnPort(parentPort);
    if (!next) break;
    calls.push(next.message);
  }
  const answers = calls.length > 1 ? tryTogether(store, calls) : undefined;
  for (const [index, call] of calls.entries()) {
    void (answers ? reply(call.id, () => answers[index]) : answerAlone(store, call));
  }
}

/** Undefined if each must be made alone, and learn its own fate. */
function tryTogether(store: SqliteStore, calls: Call[]): unknown[] | undefined {
  if (!calls.every((call): call is Call & StoreCall => call.method !== "close")) return undefined;
  try {
    return store.together(calls);
  } catch {
    return undefined;
  }
}

async function serve(location: StoreLocation): Promise<void> {
  if ("url" in location) {
    const store = await (await import("./postgres/store.ts")).openPostgresStore(location.url);
    parentPort?.on("message", (call: Call) => answerAlone(store, call));
    return;
  }
  const store = (await import("./sqlite-store.ts")).openSqliteStore(location.file);
  setInterval(() => store.db.$client.open && reply(UNASKED, store.checkFile), CHECK_FILE_MS).unref();
  parentPort?.on("message", (call: Call) => answerWithWaiting(store, call));
}

await reply(0, () => serve(workerData));
