// The real world host and the real store's thread, stepped by hand on a clock of their own.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { bundledGame } from "../../server/bundled-game.ts";
import { formatFault, loadContentFrom } from "../../server/content/load.ts";
import type { WorldHost } from "../../server/hosting/world-host.ts";
import { WorldRegistry } from "../../server/hosting/world-registry.ts";
import { createLog } from "../../server/ops/log.ts";
import { type Store, storeOver } from "../../server/store/store.ts";
import { openThreadedStore } from "../../server/store/threaded-store.ts";
import { worldOf } from "../../server/survival/pet-host.ts";
import type { World } from "../../server/survival/world.ts";
import { TICK_MS } from "../../shared/rules/time.ts";
import { dataFiles, WORLD_ID } from "../workload.ts";

const START_MS = Date.UTC(2030, 0, 1);

export interface Stage {
  readonly registry: WorldRegistry;
  readonly host: WorldHost;
  readonly world: World;
  /** In ms since the world opened, at 50 a tick. */
  now(): number;
  /** Runs a tick and returns the ms that it took. Then it waits for the store, so no run depends on the disk's pace. */
  step(publish?: () => void): Promise<number>;
  /** Steps until `work` is done. */
  during<T>(work: Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export async function openStage(
  owners: number,
  seed: number,
  moreFiles: Record<string, object> = {},
  worldId = WORLD_ID,
): Promise<Stage> {
  const files = Object.entries({ ...dataFiles(owners), ...moreFiles }).map(([path, file]) => [
    path,
    JSON.stringify(file),
  ]);
  const loaded = loadContentFrom(Object.fromEntries(files));
  const settings = loaded.ok && loaded.content.worlds.get(worldId);
  if (!loaded.ok || !settings) throw new Error(loaded.ok ? "No world." : loaded.faults.map(formatFault).join("\n"));
  const folder = mkdtempSync(join(tmpdir(), "menagerie-bench-"));
  const discard = () => rmSync(folder, { recursive: true, force: true });
  process.once("exit", discard);
  const threaded = await openThreadedStore({ file: join(folder, "pets.db") });
  // The store answers in order, so it is idle once its last call is answered.
  let lastCall: Promise<unknown> = Promise.resolve();
  const store: Store = storeOver((method, args) => {
    lastCall = Reflect.apply(threaded[method], threaded, args);
    return lastCall;
  });

  let now = 0;
  const registry = new WorldRegistry({
    store,
    log: createLog("error"),
    content: loaded.content,
    loadContent: () => loaded,
    now: () => START_MS + now,
    elapsed: () => now,
    newSeed: () => seed,
    ...bundledGame(),
    run: async () => {},
  });
  const host = await registry.world(settings);

  const world = worldOf(host.pets) as World;

  const step = async (publish = () => void world.announcements.splice(0)) => {
    now += TICK_MS;
    const start = performance.now();
    host.step(publish);
    const ms = performance.now() - start;
    for (let awaited: unknown; awaited !== lastCall; await nextTurn()) {
      awaited = lastCall;
      await awaited;
    }
    return ms;
  };
  const during = async <T>(work: Promise<T>) => {
    let done = false;
    const finish = () => {
      done = true;
    };
    work.then(finish, finish);
    while (!done) await step();
    return work;
  };
  const close = async () => {
    const saved = await during(registry.close());
    await threaded.close();
    process.off("exit", discard);
    discard();
    if (!saved) throw new Error("The world stopped on a fault.");
  };
  return { registry, host, world, now: () => now, step, during, close };
}
