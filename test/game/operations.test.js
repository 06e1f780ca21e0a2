// The operator's operations through `dispatch`, as the API, the console and the command line reach them.

import { describe, expect, onTestFinished, test } from "vitest";
import { COMMANDS } from "../../server/commands/table.ts";
import { dispatch } from "../../server/hosting/dispatch.ts";
import { isForOperators } from "../../server/pets/requests/command.ts";
import { OPERATIONS } from "../../shared/protocol/operations.ts";
import { never, testRegistry, track } from "../support/registry.js";

const LUCK = { type: "loot_luck" };

/** Payloads and answers go through JSON and must be none the worse, since they cross processes. */
async function office({ online = true } = {}) {
  const rig = testRegistry({ "config.json": { roles: { helper: ["admin.kick"] } } });
  const attempt = async (name, payload = {}, sender = "operator:Kim") => {
    const result = await rig.finish(dispatch(rig.registry, sender, name, payload));
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
    return result;
  };
  const run = async (...request) => {
    const result = await attempt(...request);
    expect(result, result.text).toMatchObject({ ok: true });
    return result.data;
  };
  const ana = await rig.join("Ana");
  const { pet } = await run("givePet", { player: "Ana", species: "fox", level: 3 });
  await rig.seconds(0.5);
  if (!online) await rig.finish(rig.registry.sessions.leave(ana.session));
  const log = async (query) => (await run("auditLog", query)).entries;
  const view = () => run("viewPlayer", { player: "Ana" });
  return { rig, ana, pet, petId: pet.id, attempt, run, log, view };
}

const notices = ({ owner }) => owner.outbox.filter(({ type }) => type === "notice").map(({ text }) => text);

describe.each([true, false])("with the player online: %s", (online) => {
  test.each([
    ["setLevel", { level: 20 }, { level: 20, xp: 0 }],
    ["setXp", { xp: 7 }, { level: 3, xp: 7 }],
    ["addXp", { amount: 9 }, { level: 3, xp: 9 }],
    ["maxOut", {}, { level: 50 }],
    ["setStats", { stats: [LUCK] }, { stats: [LUCK] }],
  ])("%s is saved, with its audit entry, by the time that it is answered", async (operation, payload, expected) => {
    const { rig, petId, run, log, view } = await office({ online });
    expect((await run(operation, { petId, ...payload })).pet).toMatchObject(expected);
    rig.crash();
    expect((await view()).pets).toMatchObject([expected]);
    const [entry, earlier] = await log();
    expect(entry).toMatchObject({ actor: "operator:Kim", operation, payload: { petId, ...payload }, player: "Ana" });
    expect(rig.clock.now - entry.at).toBeLessThan(5000);
    expect([earlier.operation, rig.faults()]).toEqual(["givePet", []]);
  });

  test("maxOut does not lower a pet that is above its species' maximum", async () => {
    const { rig, pet, petId, run } = await office({ online });
    await run("setLevel", { petId, level: 20 });
    const { progression } = rig.registry.content.species.get(pet.species);
    const { maxLevel } = progression;
    onTestFinished(() => Object.assign(progression, { maxLevel }));
    progression.maxLevel = 10;
    expect((await run("maxOut", { petId })).pet.level).toBe(20);
  });

  test("a pet is created as chosen, rerolled and removed, and its history tells of each", async () => {
    const { rig, run, view } = await office({ online });
    const range = rig.registry.content.species.get("collector/duck").stats.pool.loot_luck;
    const stats = [{ ...LUCK, base: range.maxBase, perLevel: range.minPerLevel }];
    const { pet } = await run("givePet", { player: "ana", species: "duck", level: 2, stats });
    const petId = pet.id;
    expect(pet).toMatchObject({ level: 2, stats: [{ ...LUCK, value: range.maxBase + range.minPerLevel }] });
    expect((await run("rerollPet", { petId })).pet.stats).not.toEqual(pet.stats);

    await run("removePet", { petId });
    const { pets, inventory } = await view();
    expect([pets, inventory]).toMatchObject([[{ name: "Fox" }], [{ itemId: "Pet_Egg_Fox" }]]);
    const { history } = await run("petHistory", { petId });
    expect(history.map(({ event }) => event)).toEqual(["given", "edited", "removed"]);
    expect(rig.faults()).toEqual([]);
  });

  test("a restore gives a new item that works, and the older one is stale", async () => {
    const { rig, petId, run, view } = await office({ online });
    expect((await run("inspectHand", { player: "Ana" })).stale).toBe(false);
    await run("restorePet", { player: "Ana", pet: petId });
    rig.crash();
    const ana = await rig.join("Ana");
    await rig.seconds(0.5);
    expect((await view()).inventory).toMatchObject([{ petId }, { petId }]);
    expect((await run("inspectHand", { player: "Ana" })).stale).toBe(true);
    expect([(await ana.try("/pet summon fox")).ok, rig.faults()]).toEqual([true, []]);
  });

  test("a repeated request id gives items once, and is logged once", async () => {
    const { run, view, log } = await office({ online });
    for (const _ of [1, 2]) await run("give", { player: "Ana", item: "Dirt", quantity: 5, requestId: "a" });
    expect(await view()).toMatchObject({ online, inventory: [{}, { itemId: "Dirt", quantity: 5 }] });
    expect((await log()).map(({ operation }) => operation)).toEqual(["give", "givePet"]);
  });

  test("a ban outlasts a crash, and ends when it is lifted or runs out", async () => {
    const { rig, ana, run, attempt } = await office({ online });
    await run("ban", { player: "Ana", reason: "Spam" });
    expect([ana.evictions, ana.host.pets.owners.size]).toEqual([online ? ["banned"] : [], 0]);
    rig.crash();
    await expect(rig.join("Ana")).rejects.toThrow("You are banned from this server. Reason: Spam");
    await run("unban", { player: "Ana" });
    expect(await attempt("unban", { player: "Ana" })).toMatchObject({ ok: false, text: "Ana is not banned." });
    await rig.join("Ana");

    await run("ban", { player: "Ana", minutes: 0.05 });
    await expect(rig.join("Ana")).rejects.toThrow("until");
    await rig.seconds(3);
    expect((await rig.join("Ana")).owner.name).toBe("Ana");
  });

  test("a granted role allows its operations and no others, until it is revoked", async () => {
    const { rig, ana: first, run, attempt, log } = await office({ online });
    await run("grantRole", { player: "Ana", role: "helper" });
    const { session } = online ? first : await rig.join("Ana");
    await rig.join("Ben");
    expect((await attempt("ban", { player: "Ben" }, session)).code).toBe("forbidden");
    await run("kick", { player: "Ben" }, session);
    expect(await log({ player: "Ben" })).toMatchObject([{ actor: "Ana", operation: "kick", player: "Ben" }]);
    await run("revokeRole", { player: "Ana", role: "helper" });
    expect((await attempt("kick", { player: "Ben" }, session)).code).toBe("forbidden");
  });

  test("refusals and queries change nothing, and leave no audit entry", async () => {
    const { petId, run, attempt, log, view } = await office({ online });
    const before = [(await view()).pets, await log()];
    for (const [name, payload, text] of [
      ["setLevel", { petId, level: 51 }, "up to level 50"],
      ["setXp", { petId, xp: 1e9 }, "XP is under"],
      ["setStats", { petId, stats: [{ ...LUCK, base: 99 }] }, "stats.0: base must be from"],
      ["setStats", { petId, stats: [{ type: "mount_jump" }] }, "stats.0: the species Fox can have"],
      [
        "givePet",
        { player: "Ana", species: "fox", stats: [LUCK, LUCK] },
        "stats.1: a level 1 Fox has room for 1 stat.",
      ],
      ["givePet", { player: "Nobody", species: "fox" }, "Nobody"],
      ["revivePet", { petId }, "needs no revival"],
      ["grantRole", { player: "Ana", role: "helpr" }, 'Did you mean "helper"?'],
      ["revokeRole", { player: "Ana", role: "helper" }, "was not granted"],
      ["unban", { player: "Ana" }, "not banned"],
      ["save", { world: "nowhere" }, "nowhere"],
    ]) {
      expect(await attempt(name, payload)).toMatchObject({ ok: false, text: expect.stringContaining(text) });
    }
    await run("restorePet", { player: "Ana" });
    expect((await run("roles")).roles.helper).toEqual(["admin.kick"]);
    expect([(await view()).pets, await log()]).toEqual(before);
  });

  test("a recovering pet is revived", async () => {
    const { rig, ana: first, run } = await office({ online });
    const ana = online ? first : await rig.join("Ana");
    const { pet } = await run("givePet", { player: "Ana", species: "hound" });
    await rig.seconds(0.5);
    const hound = ana.owner.pets.get(pet.id);
    hound.recoversAt = rig.clock.now + 3_600_000;
    await run("addXp", { petId: pet.id, amount: 1 });
    expect((await ana.try("/pet summon hound")).code).toBe("recovering");
    if (!online) await rig.finish(rig.registry.sessions.leave(ana.session));
    await run("revivePet", { petId: pet.id });
    expect((await (online ? ana : await rig.join("Ana")).try("/pet summon hound")).ok).toBe(true);
  });
});

test("every operation has a handler, and a player without a role may use none", async () => {
  const { rig, ana } = await office();
  const forOperators = COMMANDS.filter(isForOperators);
  expect(forOperators.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(OPERATIONS)));
  const allowed = (await ana.try("/help")).data.commands.map(({ help }) => help);
  expect(forOperators.filter(({ help }) => allowed.includes(help))).toEqual([]);
  for (const line of ["/petadmin drain", "/petadmin log", "/petadmin save", "/petadmin grant Ana operator"]) {
    expect((await ana.try(line)).code).toBe("forbidden");
  }
  expect(rig.registry.draining).toBe(false);
});

test("a change whose commit is lost in a crash has no audit entry either", async () => {
  const { rig, petId, log, view } = await office();
  rig.onCommit = never;
  const answer = track(dispatch(rig.registry, "operator", "maxOut", { petId }));
  await rig.seconds(1);
  rig.crash();
  expect([answer.settled, (await view()).pets[0].level, (await log()).length]).toEqual([false, 3, 1]);
});

test("a kick, a teleport, an effect and a game mode need the player online", async () => {
  const { rig, ana, run, attempt, view } = await office();
  const requests = [
    ["teleport", { x: 5, y: 0, z: -6 }],
    ["effect", { name: "speed" }],
    ["gameMode", { mode: "spectator" }],
    ["kick", { reason: "Lunch" }],
  ].map(([name, payload]) => [name, { player: "Ana", ...payload }]);
  for (const request of requests.slice(0, -1)) await run(...request);
  expect([ana.owner.avatar.spectating, ana.owner.avatar.effects.has("speed")]).toEqual([true, true]);
  await run(...requests.at(-1));
  expect([ana.evictions, notices(ana).at(-1)]).toEqual([["kicked"], expect.stringContaining("Reason: Lunch")]);
  expect(await view()).toMatchObject({ online: false, position: { x: 5, z: -6 } });
  for (const request of requests) expect((await attempt(...request)).code).toBe("offline");
  await rig.join("Ana");
});

test("players are found by part of a name, taken literally, or by what they are", async () => {
  const { rig, run } = await office({ online: false });
  for (const name of ["Banana", "100%", "a_b"]) await rig.join(name);
  await run("ban", { player: "100%" });
  await run("grantRole", { player: "a_b", role: "helper" });
  const found = async (query) => (await run("findPlayers", query)).players.map(({ name }) => name);
  expect(await found({ query: "ANA" })).toEqual(["Ana", "Banana"]);
  expect(await found({ query: "ana", limit: 1 })).toEqual(["Ana"]);
  expect(await found({ query: "%" })).toEqual(["100%"]);
  expect(await found({ query: "_" })).toEqual(["a_b"]);
  expect(await found({ query: "user:Banana" })).toEqual(["Banana"]);
  expect(await found({ only: "online" })).toEqual(["a_b", "Banana"]);
  expect(await found({ only: "banned" })).toEqual(["100%"]);
  expect(await found({ only: "staff" })).toEqual(["a_b"]);
});

test("a broadcast reaches every open world, or the one that it names", async () => {
  const { rig, ana, run } = await office();
  const ben = await rig.join("Ben", "overworld");
  expect((await run("broadcast", { text: "All" })).worlds.map(({ count }) => count)).toEqual([1, 1]);
  await run("broadcast", { text: "One", world: "overworld" });
  expect([notices(ana).at(-1), notices(ben).slice(-2)]).toEqual(["All", ["All", "One"]]);
});

test("the map shows where things are, and a save keeps it through a crash", async () => {
  const { rig, ana, run, view } = await office();
  await run("spawnMob", { world: "sandbox", type: "test_dummy", x: 3, y: 0, z: 4 });
  await run("spawnDrop", { world: "sandbox", item: "Dirt", quantity: 1, x: -40, y: 0, z: 40 });
  await ana.try("/pet summon fox");
  ana.owner.avatar.x = 1.26;
  expect(await run("worldMap", { world: "sandbox" })).toMatchObject({
    players: [{ name: "Ana", x: 1.3, afk: false }],
    pets: [{ kind: "collector" }],
    mobs: [{ type: "test_dummy", x: 3, z: 4 }],
    drops: [{ x: -40, z: 40 }],
  });
  await run("save");
  rig.crash();
  expect((await view()).position.x).toBeCloseTo(1.26);
});

test("a sweep removes a body that nobody has out, and no other", async () => {
  const { ana, run } = await office();
  await ana.try("/pet summon fox");
  const { bodies } = ana.host.pets;
  const [body] = bodies.values();
  bodies.set("orphan", { ...body, key: "orphan", pet: { ...body.pet, id: "gone" } });
  expect(await run("sweep")).toEqual({ worlds: [{ world: "sandbox", count: 1 }] });
  expect([...bodies.keys()]).toEqual([body.key]);
});

test("changes to the server are logged too, and the log is read a page at a time", async () => {
  const { run, log } = await office();
  for (const name of ["drain", "undrain", "reload"]) await run(name);
  const page = await log({ limit: 2 });
  const rest = await log({ before: page[1].id });
  expect([...page, ...rest].map(({ operation }) => operation)).toEqual(["reload", "undrain", "drain", "givePet"]);
});

test("a realm is not ready while it cannot save, still answers queries, and recovers by itself", async () => {
  const { rig, petId, attempt, run } = await office();
  rig.onCommit = () => Promise.reject(new Error("disk full"));
  const saved = dispatch(rig.registry, "operator", "save", {});
  await rig.seconds(8);
  expect(rig.registry.ready).toBe(false);
  expect((await attempt("maxOut", { petId })).code).toBe("unavailable");
  await run("worldMap", { world: "sandbox" });
  rig.onCommit = (commit) => commit();
  await rig.finish(saved);
  await rig.seconds(1);
  expect(rig.registry.ready).toBe(true);
});
