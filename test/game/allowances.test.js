import { addExtension, pack } from "msgpackr";
import { describe, expect, test, vi } from "vitest";
import { allPets } from "../../client-sdk/pages.ts";
import { Allowances, REQUEST_LIMITS } from "../../server/hosting/allowances.ts";
import { dispatch, dispatchPacked } from "../../server/hosting/dispatch.ts";
import { OwnerFeed, PETS_PER_FRAME } from "../../server/pets/owner-feed.ts";
import { MAX_RECEIPTS } from "../../server/pets/saving/records.ts";
import { testRegistry } from "../support/registry.js";
import { scene } from "../support/scenes.js";
import { addPets } from "../support/whale.js";
import { dataOf } from "../support/world.js";

const codesOf = (answers) => answers.map(({ code }) => code ?? "ok");

async function withWhale() {
  const rig = testRegistry();
  const first = await rig.join("Whale");
  await rig.admin("/petadmin give Whale duck");
  addPets(first.host.pets, first.owner, 1999);
  return { rig, whale: await rig.join("Whale") };
}

describe("a player's allowance", () => {
  test("is not refilled by joining again, and is theirs alone", async () => {
    const rig = testRegistry();
    const [ana, bo] = [await rig.join("Ana"), await rig.join("Bo")];
    const flood = (who) => rig.finish(Promise.all(Array.from({ length: 150 }, () => who.send("/inventory"))));
    const served = async (who) => (await flood(who)).filter(({ ok }) => ok).length;
    const startedAt = rig.clock.now;
    expect(await served(ana)).toBe(REQUEST_LIMITS.burst);
    const back = await rig.join("Ana", "overworld");
    const regained = ((rig.clock.now - startedAt) / 1000) * REQUEST_LIMITS.perSecond;
    expect([await served(back), await served(bo)]).toEqual([Math.floor(regained), REQUEST_LIMITS.burst]);
  });

  test("is forgotten once it is whole again", () => {
    const allowances = new Allowances();
    allowances.of("idle", 0).requests.charge(50);
    allowances.of("in debt", 0).requests.charge(5000);
    allowances.of("waiting", 0).pending++;
    expect([allowances.of("in debt", 60_000).requests.allows(60_000), allowances.size]).toEqual([false, 2]);
  });
});

/** How many of a burst of one line are served, from a whole allowance. */
async function servedOf(rig, who, line) {
  rig.clock.now += 60_000;
  const answers = await rig.finish(Promise.all(Array.from({ length: 120 }, () => who.send(line))));
  return answers.filter(({ code }) => code !== "rate_limited").length;
}

const servedAt = (cost) => Math.ceil(REQUEST_LIMITS.burst / cost);

describe("a request is charged", () => {
  test("for each 25 players who hear of it, and not for those who are far away", async () => {
    const rig = testRegistry();
    const ana = await rig.join("Ana");
    await rig.finish(Promise.all(Array.from({ length: 75 }, (_, index) => rig.enter(`Bystander${index}`))));
    for (const line of ["hello", "/door 0 0 2"]) expect(await servedOf(rig, ana, line)).toBe(servedAt(1 + 3));
    await rig.admin("/tp Ana 100 0 0");
    expect(await servedOf(rig, ana, "hello")).toBe(servedAt(1));
  });

  test("for each 5 pets on a trade's table", async () => {
    const rig = testRegistry();
    const [ana, bo] = [await rig.join("Ana"), await rig.join("Bo")];
    await rig.admin("/petadmin give Ana combat/mole");
    addPets(ana.host.pets, ana.owner, 9);
    await ana.try("/trade invite Bo");
    await bo.try("/trade accept Ana");
    for (const id of ana.owner.pets.keys()) dataOf(await ana.try(`/trade pet ${id}`));
    for (const line of ["/trade", "/trade confirm 1"]) expect(await servedOf(rig, bo, line)).toBe(servedAt(1 + 2));
  });

  test("for each 500 pets, if it looks through them all", async () => {
    const { rig, whale } = await withWhale();
    const [id] = whale.owner.pets.keys();
    const lines = [
      "/pet selfcast on nothing",
      "/companion search nothing",
      `/pet breeding ${id} x`,
      `/pet breed ${id} x`,
    ];
    for (const line of lines) expect(await servedOf(rig, whale, line), line).toBe(servedAt(1 + 4));
  });

  async function costOf(rig, who, line) {
    const { requests } = rig.registry.sessions.allowances.of(who.owner.id, rig.clock.now);
    const charged = vi.spyOn(requests, "charge");
    const { code = "ok" } = await who.try(line);
    const cost = charged.mock.calls.reduce((sum, [units]) => sum + units, 1);
    charged.mockRestore();
    return [code, cost];
  }

  test("for an unknown name, and for asking the store unless it then changes something", async () => {
    const rig = testRegistry();
    const [ana] = [await rig.join("Ana"), await rig.join("Bo")];
    for (const species of ["fox", "duck"]) await rig.admin(`/petadmin give Ana ${species}`);
    for (const [line, code, cost] of [
      ["/pet info fox", "ok", 1],
      ["/pet transfer Bo hound", "not_owned", 1],
      ["/pet transfer Bo nothing", "unknown_species", 1 + 4],
      ["/pte list", "unknown_command", 1 + 4],
      ["/pet history fox", "ok", 1 + 4],
      ["/pet transfer Ana fox", "invalid_request", 1 + 4],
      ["/pet transfer Nobody fox", "unknown_player", 1 + 4 + 4],
      ["/pet transfer Bo fox", "ok", 1],
    ]) {
      expect(await costOf(rig, ana, line), line).toEqual([code, cost]);
    }
  });

  test("for each 256 bytes of its payload, which is not decoded once the allowance is spent", async () => {
    const rig = testRegistry();
    const { session } = await rig.join("Ana");
    const decoded = vi.fn();
    addExtension({ type: 77, unpack: decoded });
    const packed = Buffer.concat([Buffer.from([0x92, 0xd4, 77, 0]), pack("x".repeat(3 * 256))]);
    const send = (bytes) => dispatchPacked(rig.registry, session, "say", bytes);
    expect(await send(Buffer.from([0x92]))).toMatchObject({ code: "invalid_request" });
    await rig.finish(Promise.all(Array.from({ length: 120 }, () => send(packed))));
    expect(decoded).toHaveBeenCalledTimes(servedAt(1 + 3));
  });

  test("so that asking the store on every tick makes the world commit on one tick in three", async () => {
    const rig = testRegistry();
    const ana = await rig.join("Ana");
    await rig.admin("/petadmin give Ana fox");
    const pester = async (ticks) => {
      const before = ana.host.saver.saves;
      for (let tick = 0; tick < ticks; tick++) {
        void ana.send("/pet history fox");
        await rig.seconds(0);
      }
      return ana.host.saver.saves - before;
    };
    expect(await pester(20)).toBeGreaterThan(15);
    await pester(80);
    // Six a second at a cost of five, and the routine one.
    expect(await pester(200)).toBeLessThanOrEqual(10 * (6 + 1) + 1);
  });
});

test("the store keeps fewer than twice 256 receipts of a player who never leaves, and a retry is still harmless", () => {
  const { world, ana } = scene();
  const species = [...world.content.species.values()].find(({ backpack }) => backpack);
  const pet = ana.give(species.id, { level: 30 }).id;
  world.admin("/give Ana Dirt 1");
  const put = (who, round) => who.request("putInBackpack", { pet, slot: who.slotOf("Dirt"), requestId: `put${round}` });
  const take = (who, round) => who.request("takeFromBackpack", { pet, requestId: `take${round}` });
  for (let round = 0; round < MAX_RECEIPTS + 10; round++) for (const move of [put, take]) move(ana, round);
  const stored = world.store.db.$client.prepare("select count(*) from receipts").pluck().get();
  expect(stored).toBe(MAX_RECEIPTS + 20);
  world.crash();
  expect(take(world.join("Ana"), MAX_RECEIPTS / 2 + 10).ok).toBe(true);
});

describe("with 2,000 pets", () => {
  test("the whole list is still given, but once in a burst, and at most 600 pets a second", async () => {
    const { rig, whale } = await withWhale();
    const burst = await rig.finish(Promise.all([whale.send("/pet list"), whale.send("/pet list")]));
    expect([codesOf(burst), burst[0].data.pets.length]).toEqual([["ok", "rate_limited"], 2000]);
    const answers = [];
    for (let tick = 0; tick < 200; tick++) {
      answers.push(whale.send("/pet list"));
      await rig.seconds(0);
    }
    const lists = (await rig.finish(Promise.all(answers))).filter(({ ok }) => ok).length;
    expect(lists).toBeGreaterThan(0);
    expect(lists * 2000).toBeLessThanOrEqual(10 * 600);
  });

  test("the whole list is described 200 to a tick, ahead of the next request for that player", async () => {
    const { rig, whale } = await withWhale();
    await rig.seconds(1);
    let described = 0;
    for (const pet of whale.owner.pets.values()) {
      const { stance } = pet;
      Object.defineProperty(pet, "stance", { get: () => ++described && stance });
    }
    void whale.send("/pet list");
    void dispatch(rig.registry, "operator", "command", { line: "/tp Whale 50 0 1" });
    const perTick = [];
    for (let tick = 0; tick < 20; tick++, described = 0) {
      await rig.seconds(0);
      if (described > 0) perTick.push([described, whale.owner.avatar.x === 50]);
    }
    expect(perTick).toEqual([...Array(9).fill([200, false]), [200, true]]);
  });

  test("the SDK reads the list page by page, and is never refused", async () => {
    const { rig, whale } = await withWhale();
    const sizes = [];
    vi.spyOn(globalThis, "setTimeout").mockImplementation((then, ms) => rig.seconds(ms / 1000).then(then));
    const answer = await allPets(async (page) => {
      const part = await rig.finish(dispatch(rig.registry, whale.session, "pets", { page }));
      sizes.push(part.data?.pets.length);
      return part;
    });
    vi.restoreAllMocks();
    expect(sizes).toEqual(Array(20).fill(100));
    expect(answer.data.pets.map(({ id }) => id)).toEqual([...whale.owner.pets.keys()]);
    expect(answer.text.split("\n")).toHaveLength(2000);
    expect((await whale.try("/pet list 21")).data).toEqual({ pets: [], pages: 20 });
  });

  test("joining again and again is refused for a while, and the session that is open stays", async () => {
    const { rig } = await withWhale();
    const outcomes = [];
    for (let join = 0; join < 6; join++) outcomes.push(await rig.join("Whale").catch((error) => error));
    expect(outcomes.at(-1).code).toBe(429);
    expect(outcomes.findLast(({ session }) => session).evictions).toEqual([]);
    await rig.seconds(10);
    expect((await rig.join("Whale")).owner.pets.size).toBe(2000);
  });

  test.each([
    ["a change of language", (_world, ana) => ana.do("/kslang de")],
    ["a reload", (world) => world.reload({})],
  ])("a join and %s describe every pet, a few in each frame, and the one that is out at once", (_what, change) => {
    const { world, ana } = scene();
    ana.give("duck");
    addPets(world.game.pets, ana.owner, 1998);
    const { pet } = ana.summon("fox");
    const feed = new OwnerFeed(world.game.pets, ana.owner);
    const frame = () => {
      const events = [];
      feed.drainInto(events);
      return events.flatMap((event) => (event.type === "pet" ? event.pet.id : []));
    };
    for (const size of [PETS_PER_FRAME.first, PETS_PER_FRAME.later]) {
      const [first, ...rest] = Array.from({ length: 100 }, frame);
      expect([first.length, first[0]]).toEqual([size, pet.id]);
      expect(Math.max(...rest.map(({ length }) => length))).toBe(PETS_PER_FRAME.later);
      expect([...first, ...rest.flat()].sort()).toEqual([...ana.owner.pets.keys()].sort());
      change(world, ana);
    }
  });
});

describe("AFK", () => {
  test.each([
    ...["/kslang", "/kslang de", "/stop", "/move 0 0", "/hold 0", "/say hello", "/touch 0 -1 0"].map((line) => [
      line,
      true,
    ]),
    ...["/pet summon duck", "/pet filter preset pick_all", "/pet rename duck Duck"].map((line) => [line, true]),
    ...["/move 0 5", "/hold 1", "/drop 0", "/pet dismiss", "/pet rename duck Quack", "/door 0 0 2"].map((line) => [
      line,
      false,
    ]),
  ])("after %s the player is still AFK: %s", (line, afk) => {
    const { world, ana } = scene({ config: { combatBalance: { afkSeconds: 1 } } });
    ana.summon("duck");
    ana.do("/pet filter clear");
    ana.do("/pet rename duck Duck");
    world.fill("Door", [0, 0, 2]);
    world.seconds(1);
    ana.do(line);
    expect(ana.owner.afk).toBe(afk);
  });

  test.each([
    ["walking", { moveZ: 1 }, false],
    ["walking into a wall", { moveX: 1 }, true],
    ["a step too small to move them", { moveZ: 1e-9 }, true],
    ["keeping the jump key down", { jump: true }, true],
  ])("after 2 s of %s the player is AFK: %s", (_, input, afk) => {
    const { world, ana } = scene({ config: { combatBalance: { afkSeconds: 1 } } });
    world.fill("Stone", [1, 0, -1], [1, 3, 1]);
    ana.move(input, 2);
    expect(ana.owner.afk).toBe(afk);
  });

  test("a new jump or a turn counts, and changing from one empty hand to another does not", () => {
    const { world, ana } = scene({ config: { combatBalance: { afkSeconds: 1 } } });
    const isAfkAfter = (act) => {
      world.seconds(2);
      act();
      return ana.owner.afk;
    };
    expect(isAfkAfter(() => ana.move({ jump: true }, 0.05))).toBe(false);
    expect(isAfkAfter(() => ana.move({ yaw: 1 }, 0.05))).toBe(false);
    expect(isAfkAfter(() => ana.move({ yaw: 1, jump: true }, 0.05))).toBe(false);
    ana.owner.bag.slots[0] = { itemId: "Dirt", quantity: 1 };
    expect(isAfkAfter(() => ana.do("/hold 7"))).toBe(false);
    expect(isAfkAfter(() => ana.do("/hold 8"))).toBe(true);
  });

  test("mining counts once the block breaks", () => {
    const { world, ana } = scene({ config: { combatBalance: { afkSeconds: 1 } } });
    world.fill("Stone", [0, 0, 2]);
    world.seconds(1);
    ana.do("/mine 0 0 2");
    expect(ana.owner.afk).toBe(true);
    world.until(() => ana.heard("mined").length > 0);
    expect(ana.owner.afk).toBe(false);
  });
});
