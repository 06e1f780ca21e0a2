// What a game's own server does for its players, on real worlds and a real store, ticked by hand.
import { describe, expect, test } from "vitest";
import { openTradingPost } from "../../examples/trading-post.ts";
import { embed } from "../../server/embedding/embed.ts";
import { dispatch } from "../../server/hosting/dispatch.ts";
import { MAX_PET_DATA_BYTES } from "../../shared/protocol/pet-data.ts";
import { embedded, MINING, offerFox } from "../support/embedding.js";
import { never, track } from "../support/registry.js";

const NO_KIT = { "config.json": { starterKit: [] } };

async function stage(files = {}) {
  const scene = await embedded({ files: { ...NO_KIT, ...files } });
  const { rig, menagerie } = scene;
  const api = Object.fromEntries(
    ["request", "pets", "transact", "admin"].map((name) => [name, (...args) => rig.finish(menagerie[name](...args))]),
  );
  const give = async (player, species, more) => (await api.admin("givePet", { player, species, ...more })).data.pet.id;
  const petsOf = async (player) => (await api.pets(player)).data.pets;
  await api.admin("addPlayer", { account: "Cy", name: "Cy" });
  return { ...scene, api, give, petsOf };
}

describe("a request made for a player", () => {
  test("acts in their world, and offline only if it needs no body", async () => {
    const { api, give, ana, petsOf } = await stage();
    await give("Ana", "fox");
    await give("Cy", "fox");
    expect(await api.request("Ana", "summon", { pet: "fox" })).toMatchObject({ data: { pet: { summoned: true } } });
    expect(ana.owner.out.size).toBe(1);
    expect((await api.request("Cy", "summon", { pet: "fox" })).code).toBe("offline");
    expect((await api.request("Cy", "rename", { pet: "fox", name: "Ember" })).ok).toBe(true);
    expect(await petsOf("Cy")).toMatchObject([{ name: "Ember" }]);
  });

  test("is done once under one id, though a client's own would keep no receipt", async () => {
    const { api, give, petsOf } = await stage();
    await give("Cy", "fox");
    const rename = (name, requestId) => api.request("Cy", "rename", { pet: "fox", name, requestId });
    const first = await rename("One", "a");
    await rename("Two", "b");
    expect([await rename("One", "a"), (await petsOf("Cy"))[0].name]).toEqual([first, "Two"]);
  });

  test.each([
    ["give", { player: "Ana", item: "Coin" }],
    ["command", { line: "/give Ana Coin" }],
    ["inspectHand", {}],
    ["rename", { pet: "fox" }],
  ])("cannot be %s %j", async (name, payload) => {
    const { api, ana } = await stage();
    expect([(await api.request("Ana", name, payload)).code, ana.count("Coin")]).toEqual(["invalid_request", 0]);
  });
});

test("an account that has never joined finds its pets when it does, and one that has is left alone", async () => {
  const { api, give, join, rig } = await stage();
  const id = await give("user:Cy", "fox");
  expect([...(await join("Cy")).owner.pets.keys()]).toEqual([id]);
  rig.sqlite.register({ id: "user:Cy", name: "Cy", roles: ["admin"] });
  expect((await api.admin("addPlayer", { account: "Cy", name: "Other" })).data).toEqual({ id: "user:Cy", name: "Cy" });
  expect(rig.sqlite.findPlayer("Cy").roles).toEqual(["admin"]);
});

test("pets are read whole and as copies, wherever their items are, a page at a time", async () => {
  const { api, give, ana, petsOf } = await stage({ "pet-types/collector/fox.json": { variables: ["mood -> calm"] } });
  const [fox, cat] = [await give("Ana", "fox", { data: { tag: 1 } }), await give("Ana", "cat")];
  const { stats } = ana.owner.pets.get(fox);
  await ana.do("/drop 0");
  const pets = await petsOf("Ana");
  expect(pets).toMatchObject([
    { id: fox, carried: false, rolls: stats, variables: { mood: "calm" }, data: { tag: 1 } },
    { id: cat, carried: true },
  ]);
  pets[1].data.changed = true;
  expect(ana.owner.pets.get(cat).data).toEqual({});
  expect((await api.pets("Ana", { offset: 1, limit: 1 })).data).toMatchObject({ total: 2, pets: [{ id: cat }] });
});

describe("a game's data on a pet", () => {
  test("follows it through a trade, a transfer and a restore, and reaches no client", async () => {
    const scene = await stage();
    const { api, petsOf, rig } = scene;
    const { ben, fox, confirm } = await offerFox(scene);
    await ben.do(confirm);
    const data = { quest: { done: [1, null], title: "秘密" } };
    await api.admin("setPetData", { petId: fox.id, data });
    expect(JSON.stringify(await ben.do("/pet list"))).not.toContain("秘密");
    await ben.do("/pet transfer Cy fox");
    expect((await rig.admin(`/petadmin restore Cy ${fox.id}`)).ok).toBe(true);
    expect(await petsOf("Cy")).toMatchObject([{ id: fox.id, data }]);

    const again = await offerFox({ ...scene, join: () => ben });
    await api.admin("setPetData", { petId: again.fox.id, data });
    await ben.do(again.confirm);
    expect(await petsOf("Ben")).toMatchObject([{ id: again.fox.id, data }]);
  });

  test("is JSON of a bounded number of bytes", async () => {
    const { api, give } = await stage();
    const petId = await give("Ana", "fox");
    const room = MAX_PET_DATA_BYTES - '{"a":""}'.length;
    const accepted = [];
    for (const a of ["x".repeat(room), "x".repeat(room + 1), "é".repeat(room), Number.NaN, 1n, new Map()]) {
      accepted.push((await api.admin("setPetData", { petId, data: { a } })).code ?? "ok");
    }
    expect(accepted).toEqual(["ok", ...Array(5).fill("invalid_request")]);
  });
});

describe("a transaction", () => {
  test("does every step in one commit, is in the ledger, and answers a retry after a crash", async () => {
    const { api, give, ana, rig, petsOf } = await stage();
    const [fox, cat] = [(await ana.summon("fox")).id, await give("Ana", "cat")];
    await rig.admin("/give Ana Coin 5");
    const steps = [
      { type: "takeItems", items: { Coin: 3 } },
      { type: "giveItems", items: { Geode: 2 } },
      { type: "setPetData", petId: fox, data: { from: "Ana" } },
      { type: "transferPet", petId: fox, to: "Cy" },
      { type: "removePet", petId: cat },
      { type: "givePet", species: "duck", level: 3, data: { gift: true } },
    ];
    const done = await api.transact("Ana", steps, "order");
    expect([ana.count("Coin"), ana.count("Geode"), ana.owner.out.size]).toEqual([2, 2, 0]);
    expect(await petsOf("Ana")).toMatchObject([
      { id: done.data.petIds[0], level: 3, carried: true, data: { gift: true } },
    ]);
    expect(await petsOf("Cy")).toMatchObject([{ id: fox, data: { from: "Ana" } }]);

    rig.crash();
    expect(await rig.finish(embed(rig.registry, MINING).transact("user:Ana", steps, "order"))).toEqual(done);
    const events = rig.rows("select event from ledger where requestId like '%order'").map(({ event }) => event);
    expect([events, rig.faults()]).toEqual([["edited", "transferred", "removed", "given"], []]);
  });

  test.each([
    ["missing_items", () => ({ type: "takeItems", items: { Coin: 3 } })],
    ["no_room", () => ({ type: "giveItems", items: { Geode: 10_000 } })],
    ["unknown_species", () => ({ type: "givePet", species: "nothing" })],
    ["already_owned", () => ({ type: "givePet", species: "gnome" })],
    ["not_owned", ({ sent }) => ({ type: "removePet", petId: sent })],
    ["not_owned", ({ dropped }) => ({ type: "removePet", petId: dropped })],
    ["invalid_request", ({ kept }) => ({ type: "transferPet", petId: kept, to: "Ana" })],
    ["data_changed", ({ kept }) => ({ type: "setPetData", petId: kept, data: {}, ifData: { other: 1 } })],
  ])("changes nothing if its last step is refused with %s", async (code, last) => {
    const { api, give, ana, rig } = await stage();
    const pets = { dropped: await give("Ana", "duck"), sent: await give("Ana", "fox"), kept: await give("Ana", "cat") };
    await rig.admin("/give Ana Coin 5");
    await ana.do("/drop 0");
    const state = () => structuredClone([ana.owner.bag.slots, ana.owner.pets, rig.rows("select * from ledger")]);
    const before = state();
    const steps = [
      { type: "takeItems", items: { Coin: 3 } },
      { type: "givePet", species: "gnome" },
      { type: "transferPet", petId: pets.sent, to: "Cy" },
      last(pets),
    ];
    expect(await api.transact("Ana", steps)).toMatchObject({ code, step: 3 });
    expect(state()).toEqual(before);
  });

  test("reaches a pet that waits in the mail of a full inventory", async () => {
    const { api, give, rig, petsOf } = await stage();
    const petId = await give("Ana", "fox");
    while ((await rig.admin("/give Cy Pet_Egg_Cat")).ok);
    await api.transact("Ana", [{ type: "transferPet", petId, to: "Cy" }]);
    expect(await petsOf("Cy")).toMatchObject([{ carried: false }]);
    await api.transact("Cy", [
      { type: "setPetData", petId, data: { back: true } },
      { type: "transferPet", petId, to: "Ana" },
    ]);
    await rig.seconds(2);
    expect([await petsOf("Ana"), rig.faults()]).toMatchObject([[{ carried: true, data: { back: true } }], []]);
  });
});

describe("the example of a trading post", () => {
  async function foxForSale() {
    const scene = await stage();
    const { rig, menagerie, join } = scene;
    const post = await rig.finish(openTradingPost(menagerie));
    const [ben] = [await join("Ben"), await join("Di")];
    for (const name of ["Ana", "Ben", "Di"]) await rig.admin(`/give ${name} Gem_Emerald 8`);
    const [petId] = (await rig.finish(post.adopt("Ana", "order-1"))).data.petIds;
    await rig.finish(post.adopt("Ana", "order-1"));
    await rig.finish(post.sell("Ana", petId, 7, "sale-1"));
    const books = () => ({
      owner: rig.rows("select ownerId from pets").map(({ ownerId }) => ownerId),
      emeralds: rig
        .rows("select inventory from players where name in ('Ana', 'Ben', 'Di') order by name")
        .map(({ inventory }) => JSON.parse(inventory).find((stack) => stack?.itemId === "Gem_Emerald")?.quantity),
    });
    return { ...scene, post, petId, ben, books };
  }
  const SOLD_TO_BEN = { owner: ["user:Ben"], emeralds: [8 - 5 + 7, 8 - 7, 8] };

  test("sells a pet to one of two who want it at once, after one who cannot pay", async () => {
    const { rig, post, petId, books } = await foxForSale();
    expect((await rig.finish(post.buy("Cy", petId))).code).toBe("missing_items");
    const answers = await rig.finish(Promise.all([post.buy("Ben", petId), post.buy("Di", petId)]));
    expect([answers.map(({ ok }) => ok), books()]).toEqual([[true, false], SOLD_TO_BEN]);
  });

  test.each([0, 1, 2, 3])("finishes a purchase whose process died after %i of its transactions", async (saved) => {
    const { rig, post, petId, books } = await foxForSale();
    let left = saved;
    rig.onCommit = (commit, { operations }) =>
      operations.some(({ op }) => op === "audit") && left-- <= 0 ? never() : commit();
    const cutShort = track(post.buy("Ben", petId));
    await rig.seconds(3);
    rig.crash();
    const reopened = await rig.finish(openTradingPost(embed(rig.registry, MINING)));
    expect([cutShort.settled, (await rig.finish(reopened.buy("Ben", petId))).ok]).toEqual([false, true]);
    expect([books(), rig.faults()]).toEqual([SOLD_TO_BEN, []]);
  });
});

test("a game hears of blows and kills, by its player and by their pet", async () => {
  const { ana, hear, rig, api, report } = await stage();
  const heard = hear("dealt", "killed");
  await report({ killed: "rock_crab" });
  const hound = await ana.summon("hound");
  const { x, y, z } = ana.owner.avatar;
  const { key } = (await api.admin("spawnMob", { world: "sandbox", type: "rock_crab", x: x + 1, y, z })).data;
  await api.request("Ana", "attack", { mob: key });
  await rig.seconds(10);
  const [reported, ...fight] = heard;
  expect(reported).toMatchObject({
    name: "killed",
    player: { name: "Ana" },
    pet: undefined,
    monster: { type: "rock_crab" },
  });
  expect(fight[0]).toMatchObject({ name: "dealt", pet: undefined, monster: { key } });
  expect(fight.at(-1)).toMatchObject({ name: "killed", pet: { id: hound.id }, monster: { key } });
  expect(fight.reduce((sum, { amount = 0 }) => sum + amount, 0)).toBeCloseTo(12);
});

describe("a request id", () => {
  test("that was used for another operation or payload is refused, also after a crash", async () => {
    const { rig, report } = await stage();
    const first = await report({ gives: { Coin: 1, Geode: 1 }, requestId: "order-7" });
    rig.crash();
    const { admin } = embed(rig.registry, MINING);
    const again = (name, payload) => rig.finish(admin(name, { player: "Ana", ...payload, requestId: "order-7" }));
    expect((await again("givePet", { species: "fox" })).code).toBe("id_reused");
    expect((await again("report", { gives: { Coin: 2, Geode: 1 } })).code).toBe("id_reused");
    expect(await again("report", { gives: { Geode: 1, Coin: 1 }, event: null })).toEqual(first);

    rig.sqlite.db.$client.exec("update receipts set fingerprint = null");
    expect(await again("report", { gives: { Coin: 1, Geode: 1 } })).toEqual(first);
  });

  test("of a player is held to its request too, whether that was typed or a chat line", async () => {
    const { ana, rig, give } = await stage();
    await give("Ana", "fox");
    const first = await ana.try("/pet summon fox", "a");
    expect(await rig.finish(dispatch(rig.registry, ana.session, "summon", { pet: "fox", requestId: "a" }))).toEqual(
      first,
    );
    expect([(await ana.try("/pet dismiss", "a")).code, (await ana.try("/geode buy 1", "a")).code]).toEqual([
      "id_reused",
      "id_reused",
    ]);
  });
});

test("null in an optional field, and an empty payload, read as absent", async () => {
  const { ana, rig, give, api, report } = await stage();
  const ask = async (name, payload) =>
    (await rig.finish(dispatch(rig.registry, ana.session, name, payload))).code ?? "ok";
  await give("Ana", "duck", { level: null, stats: null });
  expect(await ask("summon", { pet: "duck", kind: null, requestId: null })).toBe("ok");
  for (const empty of [undefined, null, "", [], new Uint8Array()]) expect(await ask("pets", empty)).toBe("ok");
  const [{ type }] = (await api.pets("Ana", { limit: null })).data.pets[0].rolls;
  const step = { type: "givePet", species: "duck", level: null, stats: [{ type, base: null }], data: { kept: null } };
  const [petId] = (await api.transact("Ana", [step], null)).data.petIds;
  expect(ana.owner.pets.get(petId).data).toEqual({ kept: null });

  expect([await ask("summon", { pet: null }), await ask("pets", { other: null })]).toEqual(
    Array(2).fill("invalid_request"),
  );
  expect((await report({ takes: { Coin: null }, gives: { Geode: 1 } })).code).toBe("invalid_request");
});

describe("scripts", () => {
  const healer = (event) => ({
    "pet-types/collector/fox.json": {
      actions: {
        default: {
          Heal: {
            event,
            cooldown: 60,
            cooldown_message: "Wait.",
            requirements: [`[EVENT] ${event === "PLAYER_COMMAND" ? "heal" : "Geode"}`],
            rewards: ["[CHANCE] MESSAGE -> Healed."],
          },
        },
      },
    },
  });
  const said = ({ owner }) => owner.outbox.filter(({ type }) => type === "message").map(({ text }) => text);

  test("an action on cooldown answers only the command that it is about", async () => {
    const { ana } = await stage(healer("PLAYER_COMMAND"));
    await ana.summon("fox");
    await ana.do("/heal");
    await ana.do("/pet rename fox Ember");
    expect((await ana.try("/hael")).code).toBe("unknown_command");
    await ana.do("/heal");
    expect(said(ana)).toEqual(["Healed.", "Wait."]);
  });

  test("a report says what ran, and with onlyIfRan takes nothing unless something did", async () => {
    const { ana, rig, report } = await stage(healer("GEODE_CRACKED"));
    await rig.admin("/give Ana Coin 5");
    const crack = (more) =>
      report({ takes: { Coin: 1 }, event: "GEODE_CRACKED", subject: "Geode", onlyIfRan: true, ...more });
    expect((await crack()).code).toBe("nothing_ran");
    const fox = await ana.summon("fox");
    expect((await crack({ takes: { Coin: 9 } })).code).toBe("missing_items");
    expect((await crack()).data.ran).toEqual([{ petId: fox.id, actions: ["Heal"], exp: false }]);
    expect([(await crack()).code, ana.count("Coin"), said(ana)]).toEqual(["nothing_ran", 4, ["Healed."]]);
    expect([(await crack({ onlyIfRan: undefined })).data.ran, ana.count("Coin")]).toEqual([[], 3]);
    const gnome = await ana.summon("gnome");
    expect((await crack()).data.ran).toEqual([{ petId: gnome.id, actions: ["Pay"], exp: true }]);
  });
});
