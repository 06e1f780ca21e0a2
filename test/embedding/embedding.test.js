// An embedding game's code on real worlds and a real store, ticked by hand.

import { describe, expect, test } from "vitest";
import { formatFault, loadContentFrom } from "../../server/content/load.ts";
import { embed } from "../../server/embedding/embed.ts";
import { readExtensions } from "../../server/embedding/extensions.ts";
import { dispatch } from "../../server/hosting/dispatch.ts";
import { firstOut } from "../../server/pets/behaviour/party.ts";
import { replay } from "../../server/replay/replay.ts";
import { calls, embedded, MINING, offerFox } from "../support/embedding.js";
import { never, testRegistry, track } from "../support/registry.js";

describe("extensions", () => {
  test("an attribute is derived from pets and capped, and shown on the pet", async () => {
    const files = { "pet-types/collector/fox.json": { bonuses: { Prospecting: 25 } } };
    const { ana } = await embedded({ files });
    const prospecting = () => ana.owner.avatar.attributes.prospecting;
    expect(prospecting()).toBe(0.1);
    await ana.summon("gnome");
    expect(prospecting()).toBeCloseTo(0.3);
    expect((await ana.do("/pet info gnome")).pet).toMatchObject({
      powers: [{ name: "Prospecting", attribute: "prospecting", unit: "share", value: 0.2 }],
      tooltip: expect.arrayContaining([expect.stringMatching(/Prospecting.*\+20%|\+20%.*Prospecting/)]),
    });
    await ana.summon("fox");
    expect(prospecting()).toBeCloseTo(0.4);
    await ana.do("/companion dismiss");
    expect(prospecting()).toBeCloseTo(0.35);
  });

  test.each([
    [{ item: {} }, 'Unrecognized key: "item"'],
    [{ attributes: { MAXHEALTH: { label: "H", unit: "points", cap: 1 } } }, "already an attribute MAXHEALTH"],
    [{ attributes: { constructor: { label: "H", unit: "points", cap: 1 } } }, "not a name such as fishingLuck"],
    [{ commands: { summon: { usage: "/call", help: "x", run() {} } } }, "already a command summon"],
    [{ commands: { toss: { usage: "/drop all", help: "x", run() {} } } }, "already a command /drop <slot>"],
    [{ commands: { feed: { usage: "/pets feed", help: "x", run() {} } } }, "short for /pet"],
    [{ commands: { feed: { usage: "feed", help: "x", run() {} } } }, "must be like"],
    [{ commands: { feed: { usage: "/feed [a...] [b]", help: "x", run() {} } } }, "cannot be filled"],
    [{ rewards: { MESSAGE: { grant() {} } } }, "Scripts already have MESSAGE"],
    [{ rewards: { PAY: {} } }, "must be a function"],
    [{ scriptEvents: { fished: {} } }, "not a name such as"],
    [{ species: { "companion/gnome": {} } }, "Another extension already has pet-types/companion/gnome"],
  ])("%j is refused", (extension, cause) => {
    const first = { name: "first", species: { "companion/gnome": {} } };
    const read = () => readExtensions([first, { name: "second", ...extension }]);
    expect(read).toThrow("Cannot use the extension second:");
    expect(read).toThrow(cause);
  });

  test("faults in their content are found as a file's are", () => {
    const { additions } = readExtensions([{ name: "bad", items: { Net: { maxStack: 0 } }, species: { otter: {} } }]);
    expect(loadContentFrom({}, additions).faults.map(formatFault)).toEqual([
      expect.stringMatching(/^\(extensions\).items.bad\.json.* maxStack must be at least 1/),
      expect.stringMatching(/^\(extensions\).pet-types.otter\.json.* A species goes in pet-types/),
    ]);
  });

  test("nothing of them reaches another server in the same process, or a world without listeners", async () => {
    const { game } = await embedded();
    expect([game.pets.veto, game.events.events.earning]).toEqual([undefined, undefined]);
    const plain = testRegistry();
    const bo = await plain.join("Bo");
    expect((await bo.try("/dig")).code).toBe("unknown_command");
    expect([plain.registry.content.items.has("Geode"), bo.owner.avatar.attributes.prospecting]).toEqual([
      false,
      undefined,
    ]);
  });
});

describe("commands", () => {
  test("one is a chat line, a typed request and a line of help, with a permission", async () => {
    const { rig, ana } = await embedded();
    await rig.admin("/give Ana Coin 2");
    await ana.do('/geode buy 2 for "my" aunt');
    await rig.finish(dispatch(rig.registry, ana.session, "buyGeode", { count: "3" }));
    expect(calls).toMatchObject([
      { player: { id: "user:Ana", world: "sandbox" }, args: { count: "2", note: 'for "my" aunt' } },
      { args: { count: "3" } },
    ]);
    expect([ana.count("Coin"), ana.count("Geode")]).toEqual([0, 5]);
    expect(await ana.try("/geode buy")).toMatchObject({ text: expect.stringContaining("/geode buy <count>") });
    expect((await ana.do("/help geode")).commands).toEqual([
      { usage: "/geode buy <count> [note...]", help: "Buy geodes" },
    ]);
    expect((await ana.try("/survey")).code).toBe("forbidden");
    expect((await rig.admin("/survey")).code).toBe("offline");
  });

  test("a retry does nothing more, on the same visit or the next", async () => {
    const { rig, ana, join } = await embedded();
    await rig.admin("/give Ana Coin 9");
    const answers = await rig.finish(Promise.all([ana.send("/geode buy 1", "a"), ana.send("/geode buy 1", "a")]));
    expect(answers.map(({ text }) => text)).toEqual(Array(2).fill("Bought, in call 1."));
    const again = await join("Ana");
    await again.try("/geode buy 1", "a");
    expect([again.count("Coin"), again.count("Geode")]).toEqual([8, 1]);
    await again.try("/geode buy 1", "b");
    expect([again.count("Coin"), again.count("Geode")]).toEqual([7, 2]);
  });

  test("one that throws is logged and refused", async () => {
    const { ana, errors } = await embedded();
    expect(await ana.try("/dig")).toMatchObject({ code: "unavailable", text: expect.not.stringContaining("spade") });
    expect([errors(), ana.host.state]).toEqual([["The command dig threw"], "open"]);
  });
});

describe("reports", () => {
  test("a kill, a craft and a drop do what they would in our own game", async () => {
    const files = { "config.json": { xpSources: { mobKill: 5, crafting: 3, itemPickup: 1 } } };
    const { rig, ana, report, game } = await embedded({ files });
    const duck = await ana.summon("duck");
    duck.stats = [];
    await ana.do("/pet dismiss");
    await ana.do("/pet summon duck");
    await report({ killed: "rock_crab", at: { x: 6, y: 0, z: 0 } });
    expect([duck.xp, game.mobs.size, [...game.drops].map(({ x }) => x)]).toEqual([5, 0, [6]]);
    await report({ crafted: "Coin" });
    expect([duck.xp, ana.count("Coin")]).toEqual([8, 0]);
    await report({ drops: { Coin: 4 }, at: { x: -6, y: 0, z: 0 } });
    await rig.seconds(6);
    expect([duck.xp, ana.count("Geode"), ana.count("Coin")]).toEqual([10, 2, 4]);
    expect(rig.rows("select * from audit_log where operation = 'report'")).toEqual([]);
  });

  test.each([
    [{ takes: { Coin: 2 } }, "missing_items"],
    [{ takes: { Coin: 1, coin: 1 } }, "missing_items"],
    [{ takes: { Pet_Egg_Fox: 1 } }, "missing_items"],
    [{ takes: { Coin: 1 }, gives: { Geode: 1, Pet_Egg_Duck: 999 } }, "no_room"],
    [{ gives: { Geode: -1 } }, "invalid_request"],
    [{ gives: { Goede: 1 } }, "unknown_item"],
    [{ killed: "rock_carb" }, "unknown_mob"],
    [{ event: "BLOCK_BREAK" }, "invalid_request"],
    [{ event: "GEODE_CRACKED", subject: "Goede" }, "unknown_item"],
    [{ at: { x: 9000, y: 0, z: 0 } }, "invalid_request"],
  ])("with %j, none of its parts is done", async (part, code) => {
    const { rig, ana, report, game } = await embedded();
    await rig.admin("/give Ana Coin");
    await rig.admin("/petadmin give Ana fox");
    const before = [...ana.owner.bag.slots];
    expect((await report({ gives: { Geode: 1 }, drops: { Coin: 1 }, killed: "zombie", ...part })).code).toBe(code);
    expect([ana.owner.bag.slots, game.drops.size, game.pets.totals.kills]).toEqual([before, 0, 0]);
  });

  test("one is answered after its commit, and done once across a crash that hides the answer", async () => {
    const { rig, menagerie, join } = await embedded();
    const order = { gives: { Coin: 5 }, requestId: "order-1" };
    rig.onCommit = (commit) => commit() && never();
    const first = track(menagerie.report("Ana", order));
    await rig.seconds(0.5);
    expect(first.settled).toBe(false);
    rig.crash();
    const restarted = embed(rig.registry, MINING);
    expect(await rig.finish(restarted.report("Ana", order))).toMatchObject({ ok: true });
    expect((await rig.finish(restarted.report("Ana", { killed: "zombie" }))).code).toBe("offline");
    expect([(await join("Ana")).count("Coin"), rig.faults()]).toEqual([5, []]);
  });

  test("an event runs scripts, whose rewards are granted once they are saved", async () => {
    const { rig, ana, report } = await embedded();
    const gnome = await ana.summon("gnome");
    const saving = {};
    rig.onCommit = (commit) => new Promise((resolve) => (saving.finish = () => resolve(commit())));
    await report({ event: "GEODE_CRACKED", subject: "geode" });
    await rig.seconds(1.5);
    expect([gnome.xp, calls]).toEqual([7, []]);
    rig.onCommit = (commit) => commit();
    saving.finish();
    await rig.seconds(1.5);
    expect(calls).toMatchObject([{ player: { name: "Ana" }, pet: { id: gnome.id }, args: ["Geode"] }]);
  });
});

describe("events", () => {
  test("a pet's life is told in order", async () => {
    const { rig, ana, hear } = await embedded({ files: { "config.json": { xpSources: { itemPickup: 150 } } } });
    const heard = hear("hatched", "summoned", "sentHome", "xpGained", "levelUp", "pickup");
    await rig.admin("/give Ana Pet_Egg_Duck");
    const { pet } = await ana.do("/use 0");
    ana.owner.pets.get(pet.id).stats = [];
    await ana.do("/pet summon duck");
    await rig.admin("/spawn drop sandbox Coin 3 6 0 0");
    await rig.seconds(3);
    await rig.admin("/spawn drop sandbox Geode 1 0 0 0");
    await rig.finish(rig.registry.sessions.leave(ana.session));
    await rig.admin(`/petadmin level ${pet.id} 9`);
    const duck = { id: pet.id, species: "collector/duck", kind: "collector" };
    expect(heard).toMatchObject([
      { name: "hatched", how: "hatched", pet: duck, player: { id: "user:Ana", world: "sandbox", present: true } },
      { name: "summoned", pet: duck },
      { name: "pickup", pet: duck, itemId: "Coin", quantity: 3, extra: 0, natural: true },
      { name: "xpGained", amount: 150, pet: { level: 1 } },
      { name: "levelUp", fromLevel: 1, pet: { level: 2 } },
      { name: "pickup", pet: undefined, itemId: "Geode" },
      { name: "sentHome", reason: "owner_left" },
      { name: "levelUp", fromLevel: 2, pet: { level: 9 }, player: { world: null, present: false } },
    ]);
  });

  test("a defeat is told with its recovery", async () => {
    const files = {
      "config.json": { combatBalance: { mortality: true } },
      "mobs/own.json": { ogre: { temper: "hostile", attack: { damage: 500 } } },
    };
    const { rig, ana, hear, game } = await embedded({ files });
    const hound = await ana.summon("hound");
    const heard = hear("sentHome", "defeated");
    const body = firstOut(ana.owner, "combat");
    const { key } = (await rig.admin(`/spawn mob sandbox ogre ${body.x * 2} 0 ${body.z * 2}`)).data;
    game.mobs.get(key).target = body;
    await rig.seconds(3);
    expect(hound.recoversAt).toBeGreaterThan(rig.clock.now);
    expect(heard).toMatchObject([{ reason: "defeated" }, { name: "defeated", recoversAt: hound.recoversAt }]);
  });

  test("a trade is told once, though its commit is sent twice", async () => {
    const scene = await embedded();
    const { ben, fox, confirm } = await offerFox(scene);
    const heard = scene.hear("traded");
    scene.rig.onCommit = (commit) => {
      scene.rig.onCommit = (again) => again();
      commit();
      throw new Error("The answer was lost.");
    };
    await ben.do(confirm);
    await scene.rig.seconds(2);
    const offers = [
      { player: { name: "Ana" }, pets: [{ id: fox.id }], items: [] },
      { player: { name: "Ben" }, pets: [], items: [{ itemId: "Coin", quantity: 3 }] },
    ];
    expect(heard).toMatchObject([{ offers }]);
  });

  test("what is never saved is never told", async () => {
    const { rig, ana, hear } = await embedded();
    const heard = hear("hatched");
    await rig.admin("/give Ana Pet_Egg_Duck");
    rig.onCommit = () => "stale";
    expect((await ana.try("/use 0")).code).toBe("unavailable");
    expect([ana.owner.pets.size, heard, rig.rows("select id from pets")]).toEqual([1, [], []]);
  });

  test("listeners that throw, reject or change what they are given harm nothing, and can be removed", async () => {
    const { rig, menagerie, ana, hear, errors } = await embedded();
    const removers = [
      menagerie.on("summoned", () => Promise.reject(new Error("later"))),
      menagerie.on("summoned", ({ player, pet }) => {
        player.attributes.maxHealth = 1;
        pet.level = 99;
        throw new Error("now");
      }),
    ];
    const heard = hear("summoned");
    const gnome = await ana.summon("gnome");
    await rig.seconds(1.1);
    expect([heard[0].pet.level, gnome.level, ana.owner.avatar.attributes.maxHealth]).toEqual([1, 1, 100]);
    for (const remove of removers) remove();
    await ana.summon("fox");
    await rig.seconds(1.1);
    expect([heard.length, errors()]).toEqual([2, Array(2).fill("A listener for summoned threw")]);
    expect(() => menagerie.on("hatch", () => {})).toThrow("The events are: hatched");
  });
});

describe("vetoes", () => {
  test("a vetoed summon leaves the pet that is out, and a vetoed companion comes back once it may", async () => {
    const { rig, menagerie, ana, join } = await embedded();
    const duck = await ana.summon("duck");
    await ana.summon("gnome");
    await rig.admin("/petadmin give Ana fox");
    const asked = [];
    const lift = menagerie.veto("summon", ({ pet }) => asked.push(pet.species) && "No pets here.");
    expect(await ana.try("/pet summon fox")).toEqual({ ok: false, code: "vetoed", text: "No pets here." });
    expect(firstOut(ana.owner, "collector").pet).toBe(duck);
    const { owner } = await join("Ana");
    await rig.seconds(2.5);
    expect([owner.out.size, asked]).toEqual([0, ["collector/fox", ...Array(3).fill("companion/gnome")]]);
    lift();
    await rig.seconds(1);
    expect(firstOut(owner, "companion") !== undefined).toBe(true);
  });

  test("a vetoed drop stays, for pets and for players, and the pet goes on to the next", async () => {
    const { rig, menagerie, ana, game } = await embedded();
    await ana.summon("duck");
    const asked = new Set();
    menagerie.veto("pickup", ({ pet, itemId }) =>
      itemId === "Coin" ? asked.add(pet?.species) && "Not yours." : undefined,
    );
    for (const drop of ["Coin 1 0 0 0", "Coin 1 4 0 0", "Geode 1 9 0 0"])
      await rig.admin(`/spawn drop sandbox ${drop}`);
    await rig.seconds(5);
    expect([ana.count("Coin"), game.drops.size, ana.count("Geode") > 0]).toEqual([0, 2, true]);
    expect(asked).toEqual(new Set([undefined, "collector/duck"]));
  });

  test.each([
    ["refuses", () => "No foxes.", []],
    ["throws", () => JSON.parse("{"), ["A veto on trade threw"]],
    ["is async", () => Promise.reject(new Error("late")), ["A veto on trade threw"]],
  ])("a trade whose judge %s moves nothing, and stays open", async (_, judge, logged) => {
    const scene = await embedded();
    const { ben, fox, confirm } = await offerFox(scene);
    const lift = scene.menagerie.veto("trade", judge);
    expect((await ben.try(confirm)).code).toBe("vetoed");
    expect([scene.ana.owner.pets.has(fox.id), ben.count("Coin"), scene.errors()]).toEqual([true, 5, logged]);
    lift();
    await ben.do(confirm);
    expect([ben.owner.pets.has(fox.id), ben.count("Coin"), scene.rig.faults()]).toEqual([true, 2, []]);
  });
});

test("a recording replays without the embedding game's code, through a reload", async () => {
  const frames = [];
  const record = () => ({ fullness: 0, write: (bytes) => frames.push(bytes), close() {} });
  const { rig, menagerie, ana, report } = await embedded({ record });
  let asked = 0;
  menagerie.veto("pickup", () => (++asked % 2 ? "Every other one." : undefined));
  await ana.summon("gnome");
  await ana.summon("duck");
  await report({ gives: { Coin: 1 }, drops: { Coin: 1, Geode: 1 }, killed: "rock_crab", at: { x: 5, y: 0, z: 5 } });
  await rig.admin("/petadmin reload");
  await ana.do("/geode buy 2");
  await report({ event: "GEODE_CRACKED", subject: "Geode" });
  await rig.seconds(4);
  await rig.finish(rig.registry.close());
  const before = [asked, calls.length];
  expect(before).toEqual([3, 2]);
  expect(replay(Buffer.concat(frames))).toMatchObject({ complete: true, diverged: false, threw: undefined });
  expect([asked, calls.length]).toEqual(before);
});
