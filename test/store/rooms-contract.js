// What every store must do for the rooms of another game, and for private instances.
import { expect, onTestFinished, test } from "vitest";
import { roomLeaseId } from "../../server/store/store.ts";
import { noChanges } from "../../server/survival/saved.ts";

export function roomsContract(open) {
  async function twoRooms() {
    const clock = { now: 1_000_000 };
    const store = await open(() => clock.now);
    onTestFinished(() => store.close());
    const lease = async (unique) => {
      const world = roomLeaseId("dungeon", unique);
      return { world, epoch: (await store.openWorld(world, "one")).epoch };
    };
    const room = async (id) => {
      await store.register({ id, name: id, roles: [] });
      const held = await lease(id);
      const { epoch } = await store.acquirePlayer(held, id, true);
      /** Saves its player with that much dirt, and logs one line. */
      const batch = (sequence, quantity, playerEpoch = epoch) => {
        const data = { inventory: [{ itemId: "Dirt", quantity }], collection: { discovered: [], companion: null } };
        const record = { at: 1, actor: id, playerId: id, operation: "give", payload: {}, text: "" };
        const players = [{ id, epoch: playerEpoch, data, leaving: false }];
        return {
          lease: held,
          sequence,
          batch: { tick: 1, players, operations: [{ op: "audit", record, conditional: false }] },
        };
      };
      const dirt = async () => (await store.acquirePlayer(held, id, true)).data?.inventory[0].quantity;
      return { lease: held, batch, dirt };
    };
    return { clock, store, lease, ana: await room("ana"), ben: await room("ben") };
  }
  const answered = { answers: [true], mail: [] };

  test("rooms' batches are written together, and one that is sent again is not written twice", async () => {
    const { store, ana, ben } = await twoRooms();
    const [first] = await store.commitAll([ana.batch(1, 3)]);
    expect(await store.commitAll([ana.batch(1, 9), ben.batch(1, 4)])).toEqual([first, first]);
    expect(first).toEqual(answered);
    expect([await ana.dirt(), await ben.dirt(), (await store.readAudit({ limit: 9 })).length]).toEqual([3, 4, 2]);
  });

  test("a room's stale lease refuses its batch alone, and a player's undoes the whole commit", async () => {
    const { store, ana, ben } = await twoRooms();
    expect(await store.commitAll([ben.batch(1, 4), ana.batch(1, 3, 99)])).toBe("stale");
    expect(await store.readAudit({ limit: 9 })).toEqual([]);
    await store.closeWorld(ana.lease);
    expect(await store.commitAll([ana.batch(1, 3), ben.batch(1, 4)])).toEqual(["stale", answered]);
    expect(await ben.dirt()).toBe(4);
  });

  test("an instance is listed until it is closed, and only its current lease can delete its scenery", async () => {
    const { clock, store } = await twoRooms();
    const world = "end@0a1b";
    const first = { world, epoch: (await store.openWorld(world, "one")).epoch };
    await store.register({ id: "cara", name: "Cara", roles: [] });
    await store.acquirePlayer(first, "cara", true);
    expect(await store.searchPlayers({ query: "Cara", limit: 1 })).toMatchObject([{ online: true, world: "end" }]);
    const withChest = () => {
      const host = noChanges();
      host.chests.set("c", { key: "c", x: 0, y: 0, z: 0, slots: [null, { itemId: "Dirt", quantity: 1 }] });
      return { tick: 1, players: [], operations: [], host };
    };
    await store.commit(first, 1, withChest());
    // A player who joins elsewhere ends the lease of a holder that has gone silent.
    clock.now += 11_000;
    await store.acquirePlayer({ world: "end", epoch: (await store.openWorld("end", "two")).epoch }, "cara", true);
    expect(await store.heldLeases()).toContainEqual({ ...first, holder: "one", expired: true });

    const { epoch, chests } = await store.openWorld(world, "two");
    await store.commit({ world, epoch }, 1, withChest());
    await store.closeWorld(first);
    expect([chests, (await store.sceneryPage({ world, epoch }, "chests", "")).chests.length]).toEqual([[], 1]);
    await store.closeWorld({ world, epoch });
    expect((await store.heldLeases()).map((lease) => lease.world)).toEqual(["end"]);
    expect((await store.openWorld("sandbox", "two")).epoch).toBeGreaterThan(epoch);
  });

  test("a clock that jumps ahead just before a sweep ends no room that still saves", async () => {
    const { clock, store, ana, ben } = await twoRooms();
    clock.now += 3_600_000;
    const suspects = await store.sweepRooms();
    expect(await store.commitAll([ana.batch(1, 3)])).toEqual([answered]);
    clock.now += 3_600_000;
    await store.sweepRooms(suspects);
    expect(await store.commitAll([ana.batch(2, 5), ben.batch(1, 4)])).toEqual([answered, "stale"]);
  });

  test("a sweep ends only rooms that have been silent for 40 s, and their epochs are never drawn again", async () => {
    const { clock, store, lease, ana, ben } = await twoRooms();
    clock.now += 40_000;
    expect(await store.sweepRooms()).toEqual([]);
    expect(await store.leaseHolding("ben")).toMatchObject({ ...ben.lease, expired: true });
    await store.commitAll([ana.batch(1, 3)]);
    clock.now += 1;
    await store.sweepRooms(await store.sweepRooms());
    expect(await store.commitAll([ana.batch(2, 5), ben.batch(1, 4)])).toEqual([answered, "stale"]);
    const next = await lease("next");
    expect(next.epoch).toBeGreaterThan(ben.lease.epoch);
    expect(await store.acquirePlayer(next, "ben", true)).toMatchObject({ id: "ben" });
  });
}
