// The real hosting, saver and store on a clock that the test moves, with a store that can be slowed or broken.
import pino from "pino";
import { onTestFinished } from "vitest";
import { bundledGame } from "../../server/bundled-game.ts";
import { dispatch } from "../../server/hosting/dispatch.ts";
import { WorldRegistry } from "../../server/hosting/world-registry.ts";
import { audit } from "../../server/store/audit.ts";
import { openSqliteStore } from "../../server/store/sqlite-store.ts";
import { isRoom, storeOver } from "../../server/store/store.ts";
import { parseFullId } from "../../shared/protocol/copies.ts";
import { TICK_MS, ticksIn } from "../../shared/rules/time.ts";
import { contentWith } from "./world.js";

/** Set `onCommit` to stand between the saver and the store: it gets the real commit to call, or not, and the batch. */
export function testRegistry(files = {}, { additions, record } = {}) {
  const clock = { now: Date.UTC(2030, 0, 1) };
  const sqlite = openSqliteStore(":memory:", () => clock.now);
  onTestFinished(() => sqlite.close());
  const logged = [];
  const store = storeOver(async (method, args) => {
    rig.calls.push(method);
    const call = () => structuredClone(sqlite[method](...structuredClone(args)));
    return method === "commit" ? rig.onCommit(call, args[2], args[0]) : call();
  });
  const newRegistry = () =>
    new WorldRegistry({
      store,
      log: pino({}, { write: (line) => logged.push(JSON.parse(line)) }),
      content: contentWith(files, additions),
      ...bundledGame(record),
      gather: setImmediate,
      loadContent: () => ({ ok: true, content: contentWith(files, additions) }),
      now: () => clock.now,
      elapsed: () => clock.now,
      newSeed: () => 1,
      run: async () => {},
    });

  const rig = {
    clock,
    sqlite,
    logged,
    /** The name of each call to the store. */
    calls: [],
    /** Other games' rooms, which step themselves. */
    rooms: new Set(),
    registry: newRegistry(),
    onCommit: (commit) => commit(),
    faults: () => audit(sqlite.db).faults,
    rows: (sql) => sqlite.db.$client.prepare(sql).all(),

    async seconds(seconds) {
      for (let tick = 0; tick < Math.max(1, ticksIn(seconds)); tick++) {
        clock.now += TICK_MS;
        for (const host of rig.registry.hosts.values()) if (!isRoom(host.lease.world)) host.step();
        for (const room of rig.rooms) room.tick();
        await new Promise(setImmediate);
      }
    },
    /** Ticks until the promise settles. */
    async finish(promise, limit = 30) {
      const outcome = track(promise);
      for (let tick = 0; !outcome.settled; tick++) {
        if (tick > ticksIn(limit)) throw new Error(`Not settled within ${limit} s`);
        await rig.seconds(0);
      }
      return promise;
    },
    async enter(name, world = "sandbox") {
      const { id } = sqlite.register({ id: `user:${name}`, name, roles: [] });
      const { registry } = rig;
      const { world: worldId, copy, instance } = parseFullId(world);
      const host = registry.hosts.get(instance) ?? (await registry.world(registry.content.worlds.get(worldId), copy));
      const evictions = [];
      const session = await registry.sessions.take(id, host, `${name}@${clock.now}`, (reason) =>
        evictions.push(reason),
      );
      const send = (line, requestId) => dispatch(registry, session, "command", { line, requestId });
      return { session, host, owner: session.owner, evictions, send, try: (...args) => rig.finish(send(...args)) };
    },
    join: (name, world) => rig.finish(rig.enter(name, world)),
    admin: (line) => rig.finish(dispatch(rig.registry, "operator", "command", { line })),
    /** The process dies, and another starts on the same database. */
    crash() {
      sqlite.db.$client.exec("update worlds set leasedUntil = 0");
      rig.registry = newRegistry();
      rig.onCommit = (commit) => commit();
    },
  };
  return rig;
}

/** Lets a test look at a promise without waiting for it. */
export function track(promise) {
  const outcome = { settled: false, value: undefined };
  const settle = (value) => Object.assign(outcome, { settled: true, value });
  promise.then(settle, settle);
  return outcome;
}

export const never = () => new Promise(() => {});
