import { describe, expect, test } from "vitest";
import { dispatch } from "../../server/hosting/dispatch.ts";
import { PrivateFeed } from "../../server/replication/private-feed.ts";
import { worldOf } from "../../server/survival/pet-host.ts";
import { never, testRegistry, track } from "../support/registry.js";

const KIT = { "config.json": { starterKit: [{ item: "Pet_Egg_Fox" }] } };
const diskFull = () => Promise.reject(new Error("database or disk is full"));

/** Holds every commit until `release` is called. */
function slowDown(rig) {
  const { promise, resolve } = withResolvers();
  rig.onCommit = (commit) => promise.then(commit);
  return resolve;
}

function withResolvers() {
  let resolve;
  const promise = new Promise((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

describe("a valuable operation", () => {
  test("is neither answered nor shown before its commit", async () => {
    const rig = testRegistry(KIT);
    const ana = await rig.join("Ana");
    const feed = new PrivateFeed(worldOf(ana.host.pets), ana.owner);
    feed.drainInto([]);
    const release = slowDown(rig);
    const [hatch, summon] = [track(ana.send("/use 0")), track(ana.send("/pet summon fox"))];
    await rig.seconds(1);
    const told = [];
    feed.drainInto(told);
    expect([hatch.settled, summon.settled, told]).toEqual([false, false, []]);

    release();
    await rig.seconds(0.25);
    feed.drainInto(told);
    expect([hatch.value.ok, summon.value.ok]).toEqual([true, true]);
    expect(told.map(({ type }) => type)).toEqual(expect.arrayContaining(["inventory", "pet", "hatched"]));
  });

  test("survives a crash just after its confirmation, with its ledger row and request id", async () => {
    const rig = testRegistry(KIT);
    const hatched = await (await rig.join("Ana")).try("/use 0", "first-egg");
    rig.crash();
    const ana = await rig.join("Ana");
    expect([...ana.owner.pets.keys()]).toEqual([hatched.data.pet.id]);
    expect(rig.rows("select event, requestId from ledger")).toEqual([{ event: "hatched", requestId: "first-egg" }]);
    expect(await ana.try("/use 0", "first-egg")).toEqual(hatched);
    expect(ana.owner.out.size).toBe(0);
  });

  test("is applied once when the acknowledgement of its commit is lost", async () => {
    const rig = testRegistry(KIT);
    const ana = await rig.join("Ana");
    let lost = 0;
    rig.onCommit = (commit, batch) => {
      const answer = commit();
      if (batch.operations.some(({ op }) => op === "createPet") && lost++ < 2) throw new Error("connection reset");
      return answer;
    };
    expect(await ana.try("/use 0")).toMatchObject({ ok: true });
    expect(lost).toBe(3);
    expect(rig.rows("select id from pets")).toHaveLength(1);
    expect(rig.rows("select id from ledger")).toHaveLength(1);
  });

  /** `$` is the id of the player's one pet. */
  async function afterEdit(rig, { owner }, edit, line) {
    await rig.admin(`/petadmin ${edit.replace("$", [...owner.pets.keys()][0])}`);
    return line;
  }

  const tamingAt = (chance) => ({
    files: { "pet-types/collector/fox.json": { taming: { mob: "test_dummy_stationary", item: "Dirt", chance } } },
    setUp: ["/give Ana Dirt 2", "/tp Ana 0.5 0 0.5", "/spawn mob sandbox test_dummy_stationary 2 0 0"],
    line: "/pet tame",
  });
  const OPERATIONS = {
    hatch: { setUp: ["/give Ana Pet_Egg_Cat"], line: "/use 0" },
    unlock: { setUp: ["/give Ana Pet_Fragment_Zombie 100"], line: "/companion unlock zombie" },
    reroll: { setUp: ["/petadmin give Ana fox", "/give Ana Pet_Reroll_Scroll"], line: "/pet reroll fox 0" },
    transfer: { setUp: ["/petadmin give Ana fox"], line: "/pet transfer Ben fox" },
    evolve: {
      setUp: ["/petadmin give Ana duck 9", "/give Ana Ingredient_Feather 5"],
      prepare: (ana, _ben, rig) => afterEdit(rig, ana, "bond $ 400", "/pet evolve duck"),
    },
    feed: {
      setUp: ["/petadmin give Ana duck", "/give Ana Pet_Food_Seeds 2"],
      prepare: (ana, _ben, rig) => afterEdit(rig, ana, "bond $ 250 50", "/pet feed duck"),
    },
    learnSkill: { setUp: ["/petadmin give Ana duck 2"], line: "/pet learn duck keen_nose" },
    resetSkills: {
      setUp: ["/petadmin give Ana duck 2", "/give Ana Pet_Skill_Scroll"],
      prepare: (ana) => ana.try("/pet learn duck keen_nose").then(() => "/pet resetskills duck"),
    },
    pack: { setUp: ["/petadmin give Ana camel", "/give Ana Dirt 9"], line: "/pet pack camel 1 4" },
    unpack: {
      setUp: ["/petadmin give Ana camel", "/give Ana Dirt 9"],
      prepare: (ana) => ana.try("/pet pack camel 1").then(() => "/pet unpack camel"),
    },
    "the transfer of a backpack": {
      setUp: ["/petadmin give Ana camel", "/give Ana Dirt 9"],
      prepare: (ana) => ana.try("/pet pack camel 1").then(() => "/pet transfer Ben camel"),
    },
    breed: {
      setUp: ["/petadmin give Ana fox 10", "/petadmin give Ana cat 10", "/give Ana Food_Honey 5"],
      line: "/pet breed fox cat",
    },
    mysteryEgg: { setUp: ["/give Ana Mystery_Egg 2"], line: "/use 0" },
    taming: tamingAt(1),
    failedTaming: tamingAt(0),
    transaction: {
      setUp: ["/petadmin give Ana fox", "/petadmin give Ana cat", "/give Ana Gem_Emerald 9"],
      send(rig, ana) {
        const [fox, cat] = ana.owner.pets.keys();
        const steps = [
          { type: "takeItems", items: { Gem_Emerald: 5 } },
          { type: "giveItems", items: { Dirt: 2 } },
          { type: "givePet", species: "duck" },
          { type: "setPetData", petId: fox, data: { price: 5 } },
          { type: "transferPet", petId: fox, to: "Ben" },
          { type: "removePet", petId: cat },
        ];
        return dispatch(rig.registry, "operator", "transact", { player: "Ana", steps, requestId: "order" });
      },
    },
    trade: {
      setUp: ["/petadmin give Ana fox", "/give Ben Gem_Emerald 9"],
      async prepare(ana, ben) {
        await ana.try("/trade invite Ben");
        await ben.try("/trade accept Ana");
        await ana.try("/trade pet fox");
        const line = `/trade confirm ${(await ben.try("/trade offer 0")).data.trade.revision}`;
        await ben.try(line);
        return line;
      },
    },
  };

  test.each(Object.entries(OPERATIONS))("%s is whole or absent wherever the process dies", async (_, operation) => {
    /** What is stored if the process dies after that many commits. */
    async function storedAfter(commits) {
      const rig = testRegistry(operation.files);
      const [ana, ben] = [await rig.join("Ana"), await rig.join("Ben")];
      for (const line of operation.setUp) expect(await rig.admin(line)).toMatchObject({ ok: true });
      const line = operation.line ?? (await operation.prepare?.(ana, ben, rig));
      let left = commits;
      rig.onCommit = (commit) => (left-- > 0 ? commit() : never());
      const answer = track(operation.send?.(rig, ana) ?? ana.send(line));
      await rig.seconds(1);
      expect(rig.faults()).toEqual([]);
      rig.crash();
      const players = [await rig.join("Ana"), await rig.join("Ben")];
      await rig.seconds(0.25);
      const has = players.map(({ owner }) => [owner.bag.slots.filter(Boolean), [...owner.pets.values()], owner.misses]);
      return { has: JSON.stringify(has), confirmed: answer.value?.ok };
    }
    const [before, after] = [await storedAfter(0), await storedAfter(100)];
    expect([before.confirmed, after.confirmed, before.has === after.has]).toEqual([undefined, true, false]);
    for (const commits of [1, 2, 3, 4]) {
      const { has, confirmed } = await storedAfter(commits);
      expect(confirmed ? [after.has] : [before.has, after.has]).toContain(has);
    }
  });
});

test("a crash loses at most 2 s of ordinary progress", async () => {
  const rig = testRegistry(KIT);
  const ana = await rig.join("Ana");
  await ana.try("/use 0");
  await ana.try("/pet rename fox Ember");
  await rig.admin("/tp Ana 40 0 -7");
  await rig.seconds(2);
  rig.crash();
  const { owner } = await rig.join("Ana");
  expect([owner.avatar.x, owner.avatar.z, [...owner.pets.values()][0].name]).toEqual([40, -7, "Ember"]);
});

describe("when saves fail", () => {
  test("a short outage loses nothing", async () => {
    const rig = testRegistry(KIT);
    const ana = await rig.join("Ana");
    rig.onCommit = diskFull;
    const hatch = track(ana.send("/use 0"));
    await rig.seconds(5);
    expect([hatch.settled, rig.registry.ready]).toEqual([false, false]);
    rig.onCommit = (commit) => commit();
    await rig.seconds(1);
    expect([hatch.value.ok, rig.registry.ready, rig.rows("select id from pets").length]).toEqual([true, true, 1]);
  });

  test("a database that is really full confirms only what it holds, and goes on once there is room", async () => {
    const rig = testRegistry();
    const { host } = await rig.join("Ana");
    const pages = rig.sqlite.db.$client.pragma("page_count", { simple: true });
    rig.sqlite.db.$client.pragma(`max_page_count = ${pages}`);
    const gifts = [];
    while (host.saver.failures === 0 && gifts.length < 30) {
      gifts.push(track(dispatch(rig.registry, "operator", "givePet", { player: "Ana", species: "fox" })));
      await rig.seconds(0.25);
    }
    const counts = () => [gifts.filter(({ value }) => value?.ok).length, rig.rows("select id from pets").length];
    expect(rig.logged[0].msg).toContain("disk is full");
    expect([counts(), rig.faults()]).toEqual([[gifts.length - 1, gifts.length - 1], []]);
    rig.sqlite.db.$client.pragma(`max_page_count = ${pages * 100}`);
    await rig.seconds(1);
    expect([counts(), rig.faults()]).toEqual([[gifts.length, gifts.length], []]);
  });

  test("no success is reported, the operator sees why, and the world refuses, then closes, then reopens", async () => {
    const rig = testRegistry(KIT);
    const [ana, ben] = [await rig.join("Ana"), await rig.join("Ben")];
    rig.onCommit = diskFull;
    const hatch = track(ana.send("/use 0"));
    await rig.seconds(3);
    expect(await ben.try("/use 0")).toMatchObject({ ok: false, code: "unavailable" });
    expect(await ben.try("/inventory")).toMatchObject({ ok: true });
    expect(rig.logged[0].msg).toContain("disk is full");

    await rig.seconds(13);
    expect(hatch.value).toMatchObject({ ok: false, code: "unavailable" });
    expect([ana.host.state, rig.registry.ready, rig.rows("select id from pets")]).toEqual(["stopped", false, []]);

    rig.onCommit = (commit) => commit();
    await rig.registry.recover();
    expect(rig.registry.ready).toBe(true);
    expect(await (await rig.join("Ana")).try("/use 0")).toMatchObject({ data: { action: "hatched" } });
  });
});

test("a player who changes world while the save is slow arrives with the last write", async () => {
  const rig = testRegistry(KIT);
  const ana = await rig.join("Ana");
  await ana.try("/use 0");
  const release = slowDown(rig);
  await ana.try("/pet rename fox Ember");
  const arriving = rig.enter("Ana", "end");
  const arrival = track(arriving);
  await rig.seconds(1.5);
  expect([ana.evictions, arrival.settled]).toEqual([["changed_world"], false]);
  release();
  const { owner } = await rig.finish(arriving);
  expect([...owner.pets.values()].map(({ name }) => name)).toEqual(["Ember"]);
  expect(await ana.try("/pet rename fox Ghost")).toMatchObject({ ok: false, code: "offline" });
});

test("a mailed pet that its owner parts with during a slow save does not come back as a copy", async () => {
  const rig = testRegistry();
  await rig.join("Ben");
  rig.crash();
  const ana = await rig.join("Ana");
  const { id } = (await rig.admin("/petadmin give Ana combat/wolf")).data.pet;
  await ana.try(`/pet transfer Ben ${id}`);
  const release = slowDown(rig);
  const ben = await rig.join("Ben");
  const deleted = ben.send(`/pet delete ${id}`);
  await rig.seconds(0.25);
  release();
  expect(await rig.finish(deleted)).toMatchObject({ ok: true });
  expect([ben.owner.pets.size, rig.rows("select id from pets")]).toEqual([0, []]);
});

test("shutting down waits for every world's slow save", async () => {
  const rig = testRegistry(KIT);
  const worlds = ["sandbox", "nether", "end"];
  for (const world of worlds) {
    const player = await rig.join(world, world);
    await player.try("/use 0");
    await player.try(`/pet rename fox ${world}`);
  }
  const held = [];
  rig.onCommit = (commit) =>
    new Promise((resolve) => held.push({ at: rig.clock.now + 1500, run: () => resolve(commit()) }));
  const closing = track(rig.registry.close());
  for (let tick = 0; tick < 200 && !closing.settled; tick++) {
    await rig.seconds(0);
    while (held[0]?.at <= rig.clock.now) held.shift().run();
  }
  expect(closing.value).toBe(true);
  expect(rig.rows("select name from pets").map(({ name }) => name)).toEqual(worlds);
  expect(rig.rows("select id from players where leasedTo is not null")).toEqual([]);
  expect(rig.rows("select id from worlds where leasedUntil > 0")).toEqual([]);
});

test("a bug in one tick closes that world unsaved, logs the cause, and leaves the others running", async () => {
  const rig = testRegistry();
  const [ana, ben] = [await rig.join("Ana"), await rig.join("Ben", "end")];
  await rig.admin("/give Ana Ore_Iron 5");
  const broken = ana.host.submit({
    request: { actor: "operator", language: "en" },
    work: {
      on: "store",
      run() {
        ana.owner.bag.slots[0] = { itemId: "Ore_Iron", quantity: -1 };
        throw new Error("a planted bug");
      },
    },
  });
  expect(await rig.finish(broken)).toMatchObject({ ok: false, code: "unavailable" });
  await rig.seconds(2);
  expect(rig.logged[0]).toMatchObject({ world: "sandbox", err: { message: "a planted bug" } });
  expect([ana.host.state, ben.host.state]).toEqual(["stopped", "open"]);
  expect((await rig.join("Ana")).owner.bag.slots[0]).toEqual({ itemId: "Ore_Iron", quantity: 5 });
});

test("an edit to an offline player takes their lease, and leaves where and how they were", async () => {
  const rig = testRegistry();
  const ana = await rig.join("Ana");
  await rig.admin("/tp Ana 12 0 34");
  await rig.finish(rig.registry.sessions.leave(ana.session));
  const [before] = rig.rows("select epoch, world, character from players");
  expect(await rig.admin("/petadmin give Ana fox")).toMatchObject({ ok: true });
  expect(await rig.admin("/tp Ana 0 0 0")).toMatchObject({ ok: false, code: "offline" });
  expect(rig.rows("select epoch, world, character from players")).toEqual([{ ...before, epoch: before.epoch + 2 }]);
  const { owner } = await rig.join("Ana");
  expect([owner.avatar.x, owner.pets.size]).toEqual([12, 1]);
});

test("a world that cannot be started gives its lease back, and opens at the next try", async () => {
  const rig = testRegistry();
  const { run } = rig.registry.deps;
  rig.registry.deps.run = () => Promise.reject(new Error("no room"));
  await expect(rig.join("Ana")).rejects.toThrow("no room");
  expect([rig.sqlite.heldLeases(), rig.registry.hosts.size]).toEqual([[], 0]);
  rig.registry.deps.run = run;
  expect((await rig.join("Ana")).host.state).toBe("open");
});
