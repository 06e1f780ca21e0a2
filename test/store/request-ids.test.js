// Retries of what operators ask, and ids that are used twice.
import { expect, test } from "vitest";
import { commandRunner } from "../../server/embedding/commands.ts";
import { dispatch, runRequest } from "../../server/hosting/dispatch.ts";
import { requestFrom } from "../../server/pets/requests/request.ts";
import { MAX_RECEIPTS } from "../../server/pets/saving/records.ts";
import { worldOf } from "../../server/survival/pet-host.ts";
import { testRegistry } from "../support/registry.js";
import { scene } from "../support/scenes.js";
import { succeeded } from "../support/server.js";

const MOB = { world: "sandbox", type: "test_dummy", x: 9, y: 0, z: 9, requestId: "order-7" };

async function rigWithAna() {
  const rig = testRegistry();
  const ana = await rig.join("Ana");
  const ask = (name, payload, sender = "operator") => dispatch(rig.registry, sender, name, payload);
  const operate = (...request) => rig.finish(ask(...request));
  return Object.assign(rig, { ana, ask, operate, world: worldOf(ana.host.pets) });
}

test.each([
  ["spawnMob", MOB, ({ world }) => world.mobs.size],
  [
    "spawnDrop",
    { world: "sandbox", item: "Dirt", quantity: 1, x: 9, y: 0, z: 9 },
    ({ world }) => [...world.drops].reduce((sum, { stack }) => sum + stack.quantity, 0),
  ],
  ["broadcast", { text: "Hello" }, ({ ana }) => ana.owner.outbox.filter(({ text }) => text === "Hello").length],
  ["command", { line: "/spawn mob sandbox test_dummy 9 0 9" }, ({ world }) => world.mobs.size],
])("%s is done and logged once, whether its retry comes before the answer or after", async (name, fields, count) => {
  const rig = await rigWithAna();
  const payload = { ...fields, requestId: "order-7" };
  const [first, early] = await rig.finish(Promise.all([1, 2].map(() => rig.ask(name, payload))));
  succeeded(first);
  expect([early, await rig.operate(name, payload)]).toEqual([first, first]);
  await rig.seconds(1.1);
  expect([count(rig), succeeded(await rig.operate("auditLog", {})).entries.length]).toEqual([1, 1]);
});

test("a late retry does not undo what was done since", async () => {
  const rig = await rigWithAna();
  const box = { world: "sandbox", x1: 5, y1: 0, z1: 5, x2: 14, y2: 9, z2: 14 };
  const party = { world: "sandbox", players: ["Ana"], requestId: "party-1" };
  const { id } = succeeded(await rig.operate("openInstance", party)).instance;
  const changes = async () => [
    await rig.operate("fillBlocks", { ...box, block: "Stone", requestId: "a" }),
    await rig.operate("endInstance", { instance: id, requestId: "b" }),
    await rig.operate("drain", { requestId: "c" }),
  ];
  const first = await changes();
  expect(first).toMatchObject([{ data: { changed: 1000 } }, { data: { ended: true } }, { ok: true }]);
  succeeded(await rig.operate("resetBlocks", box));
  succeeded(await rig.operate("undrain", {}));
  succeeded(await rig.operate("openInstance", party));

  expect(await changes()).toEqual(first);
  const { draining, hosts } = rig.registry;
  expect([rig.world.terrain.blockAt(5, 0, 5), hosts.get(id)?.state, draining]).toEqual(["Air", "open", false]);
});

test("an id is refused for another change, unless its own was refused or it is another sender's", async () => {
  const rig = await rigWithAna();
  expect((await rig.operate("spawnMob", { ...MOB, type: "unicorn" })).ok).toBe(false);
  succeeded(await rig.operate("spawnMob", MOB));
  for (const [name, payload] of [
    ["spawnMob", { ...MOB, x: 10 }],
    ["spawnMob", { ...MOB, world: "end" }],
    ["drain", { requestId: MOB.requestId }],
  ]) {
    expect(await rig.operate(name, payload)).toMatchObject({ code: "id_reused" });
  }
  succeeded(await rig.operate("spawnMob", MOB, "operator:Kim"));
  expect(succeeded(await rig.operate("worldMap", { world: "sandbox", requestId: MOB.requestId })).mobs).toHaveLength(2);
});

test("a world knows a retry that another process passes on", async () => {
  const rig = await rigWithAna();
  const first = await rig.operate("spawnMob", MOB);
  const retry = await rig.finish(runRequest(rig.registry, { ...requestFrom("operator", "spawnMob", MOB), hops: 1 }));
  expect([retry, rig.world.mobs.size]).toEqual([first, 1]);
});

test("only the last 1,000 ids are kept", async () => {
  const rig = testRegistry();
  const ask = (name, id) => dispatch(rig.registry, "operator", name, { requestId: String(id) });
  for (let id = 0; id <= 1000; id++) await ask("drain", id);
  expect([(await ask("undrain", 1)).code, (await ask("undrain", 0)).ok]).toEqual(["id_reused", true]);
});

test.each(["kick", "ban"])("a late retry of %s leaves a player who is back alone", async (name) => {
  const rig = await rigWithAna();
  const first = await rig.operate(name, { player: "Ana", requestId: "a" });
  await rig.operate("unban", { player: "Ana" });
  const back = await rig.join("Ana");
  expect(await rig.operate(name, { player: "Ana", requestId: "a" })).toEqual(first);
  expect([rig.ana.evictions.length, back.evictions.length]).toEqual([1, 0]);
});

test.each([
  ["teleport", { x: 30, y: 0, z: 0 }, "/tp Ana 0 0 0", ({ x }) => x === 30],
  ["effect", { name: "speed" }, "/effect Ana clear", ({ effects }) => effects.has("speed")],
  ["gameMode", { mode: "spectator" }, "/gamemode Ana survival", ({ spectating }) => spectating],
])("a retry of %s does nothing more after the player has joined again", async (name, fields, undo, isDone) => {
  const rig = await rigWithAna();
  const payload = { player: "Ana", ...fields, requestId: "a" };
  const first = await rig.operate(name, payload);
  expect(isDone(rig.ana.owner.avatar)).toBe(true);
  succeeded(await rig.admin(undo));
  const back = await rig.join("Ana");
  expect([await rig.operate(name, payload), isDone(back.owner.avatar)]).toEqual([first, false]);
});

test("no number of a player's own requests makes a shop's retry pay again, nor ordinary ones their own valuable retry", () => {
  const { world, ana } = scene();
  const pet = ana.give([...world.content.species.values()].find(({ backpack }) => backpack).id, { level: 30 }).id;
  const order = () =>
    world.answer(world.submit(undefined, "give", { player: "Ana", item: "Dirt", requestId: "order-7" }));
  const put = (requestId) => ana.request("putInBackpack", { pet, slot: ana.slotOf("Dirt"), requestId });
  const take = (requestId) => ana.request("takeFromBackpack", { pet, requestId });
  const paid = order();
  put("put");
  const taken = take("take");
  expect([paid.ok, taken.ok]).toEqual([true, true]);

  for (let round = 0; round <= MAX_RECEIPTS; round++) ana.request("hold", { slot: 1, requestId: `hold${round}` });
  expect([order(), take("take")]).toEqual([paid, taken]);
  for (let round = 0; round < MAX_RECEIPTS; round++)
    expect([put(`p${round}`).ok, take(`t${round}`).ok]).toEqual([true, true]);
  expect(order()).toEqual(paid);
  world.crash();
  const back = world.join("Ana");
  expect([order(), back.count("Dirt")]).toEqual([paid, 1]);
});

test("nor do the steps that the game takes for a player's commands", async () => {
  const rig = await rigWithAna();
  const order = () => rig.operate("give", { player: "Ana", item: "Dirt", requestId: "order-7" }, "extension");
  const fish = { run: ({ transact }) => transact([{ type: "giveItems", items: { Mud: 1 } }]) };
  const run = commandRunner(rig.registry, new Map([["fish", fish]]));
  succeeded(await order());
  for (let cast = 0; cast < MAX_RECEIPTS; cast++) {
    succeeded(
      await rig.finish(run(rig.ana.session, { command: { name: "fish" }, requestId: `cast${cast}`, fingerprint: "f" })),
    );
  }
  succeeded(await order());
  expect(rig.ana.owner.bag.slots.find((stack) => stack?.itemId === "Dirt").quantity).toBe(1);
});
