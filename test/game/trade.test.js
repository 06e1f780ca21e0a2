import { describe, expect, test } from "vitest";
import { addPets } from "../support/whale.js";
import { testWorld } from "../support/world.js";

function trading(options) {
  const world = testWorld(options);
  const [ana, ben] = [world.join("Ana"), world.join("Ben")];
  ana.do("/trade invite ben");
  ben.do("/trade accept Ana");
  const view = (player) => player.do("/trade").trade;
  const confirm = (player) => player.try(`/trade confirm ${view(player).revision}`);
  return { world, ana, ben, view, confirm };
}

test("a pet item, an account-bound pet and ordinary items change hands together", () => {
  const { world, ana, ben, confirm } = trading();
  const fox = ana.summon("fox", { level: 12, stats: [["loot_luck", 0.1, 0.01]] }).pet;
  ana.do("/pet filter preset ores_only");
  const mole = ana.give("combat/mole", { level: 4 });
  world.admin("/give Ben Gem_Emerald 30");
  ana.do(`/trade offer ${ana.slotOf(fox.id)}`);
  ana.do("/trade pet mole");
  const { theirs } = ben.do("/trade offer 0 20").trade;
  expect(theirs.lots).toMatchObject([
    {
      stack: { itemId: "Pet_Egg_Fox" },
      pet: { level: 12, stats: [{ type: "loot_luck", value: expect.closeTo(0.21) }] },
    },
    { pet: { id: mole.id, level: 4 } },
  ]);

  expect(confirm(ana).data.trade.mine.confirmed).toBe(true);
  expect(ben.owner.pets.size).toBe(0);
  expect(confirm(ben)).toMatchObject({ ok: true, data: { trade: null } });
  expect([ana, ben].map((each) => each.heard("tradeEnded"))).toEqual(
    Array(2).fill([{ type: "tradeEnded", reason: "completed" }]),
  );

  world.crash();
  const [seller, buyer] = [world.join("Ana"), world.join("Ben")];
  expect([seller.count("Gem_Emerald"), buyer.count("Gem_Emerald"), seller.owner.pets.size]).toEqual([20, 10, 0]);
  expect(buyer.do("/pet summon fox").pet).toMatchObject({ id: fox.id, level: 12, filter: { mode: "whitelist" } });
  expect(buyer.do("/pet summon mole").pet.level).toBe(4);
});

test("after a trade the seller can do nothing with the pet, and hears no more of it", () => {
  const { world, ana, ben, confirm } = trading();
  const fox = ana.give("fox");
  world.admin("/give Ana Pet_Reroll_Scroll");
  ana.do("/trade pet fox");
  confirm(ana);
  confirm(ben);
  for (const line of ["reroll ID 0", "rename ID Mine", "summon ID", "info ID", "history ID"]) {
    expect(ana.try(`/pet ${line.replace("ID", fox.id)}`)).toMatchObject({ ok: false, code: "not_owned" });
  }
  expect([ana.count("Pet_Reroll_Scroll"), ana.do("/pet list").pets]).toEqual([1, []]);
  expect(ben.do("/pet info fox").pet).toMatchObject({ name: "Fox", stats: [{ type: fox.stats[0].type }] });
});

describe("any change clears both confirmations", () => {
  test.each([
    ["adding a lot", ({ ana }) => ana.do("/trade offer 2")],
    ["withdrawing a lot", ({ ana }) => ana.do("/trade withdraw 0")],
    ["offering less", ({ ana }) => ana.do("/trade offer 1 1")],
    ["dropping what is offered", ({ ana }) => ana.do("/drop 1 1")],
    ["swapping another item into the slot", ({ ana }) => ana.do("/move 1 2")],
    ["rerolling the pet", ({ ana }) => ana.do("/pet reroll fox 0")],
    ["renaming the pet", ({ ana }) => ana.do("/pet rename fox Dragon")],
    ["an operator's edit", ({ world, fox }) => world.admin(`/petadmin level ${fox.id} 2`)],
    ["a restore of the pet", ({ world }) => world.admin("/petadmin restore Ana fox")],
  ])("%s", (_, change) => {
    const { world, ana, ben, view, confirm } = trading();
    const fox = ana.give("fox", { level: 5 });
    world.admin("/give Ana Ore_Iron 8");
    world.admin("/give Ana Pet_Reroll_Scroll 8");
    ana.do("/trade pet fox");
    ana.do("/trade offer 1");
    const seen = confirm(ben).data.trade.revision;
    change({ world, ana, fox });
    expect(view(ben).mine.confirmed).toBe(false);
    expect(ben.heard("trade").at(-1).trade).toEqual(view(ben));
    expect(ben.try(`/trade confirm ${seen}`)).toMatchObject({ ok: false, code: "trade_changed" });
    expect(confirm(ana).data.trade).not.toBeNull();
  });

  test("even one made in the same tick as the last confirmation", () => {
    const { world, ana, ben, view, confirm } = trading();
    world.admin("/give Ana Ore_Iron 8");
    ana.do("/trade offer 0");
    confirm(ana);
    const { revision } = view(ben);
    world.submit(ana, "drop", { slot: 0 });
    expect(ben.request("tradeConfirm", { revision })).toMatchObject({ ok: false, code: "trade_changed" });
    expect(ben.count("Ore_Iron")).toBe(0);
  });
});

test("with no room on one side nothing moves, and what is given up makes room", () => {
  const { world, ana, ben, confirm } = trading();
  ana.give("fox");
  world.admin("/give Ben Tool_Pickaxe_Iron 36");
  ana.do("/trade pet fox");
  confirm(ben);
  expect(confirm(ana)).toMatchObject({ ok: false, code: "no_room" });
  expect([ana.owner.pets.size, ben.count("Tool_Pickaxe_Iron")]).toEqual([1, 36]);
  ben.do("/trade offer 7");
  confirm(ben);
  expect(confirm(ana).ok).toBe(true);
  expect([ana.count("Tool_Pickaxe_Iron"), ben.slotOf("Pet_Egg_Fox")]).toEqual([1, 7]);
});

test("a pet offered both by slot and by name is one lot, and a repeated confirmation trades once", () => {
  const { ana, ben, confirm } = trading();
  ana.give("fox");
  ana.do("/trade pet fox");
  const { revision, mine } = ana.do("/trade offer 0").trade;
  expect(mine.lots).toHaveLength(1);
  confirm(ben);
  const answers = [1, 2].map(() => ana.request("tradeConfirm", { revision, requestId: "once" }));
  expect(answers).toMatchObject([{ ok: true }, { ok: true }]);
  expect(ben.owner.bag.slots.filter(Boolean)).toHaveLength(1);
});

test.each(["the same world", "a world that has restarted"])(
  "a late confirmation fits no later trade in %s",
  (where) => {
    const world = testWorld();
    const open = (ana, ben) => {
      ana.do("/trade invite Ben");
      ben.do("/trade accept Ana");
      return ana.do("/trade").trade.revision;
    };
    let [ana, ben] = [world.join("Ana"), world.join("Ben")];
    const revision = open(ana, ben);
    ana.do("/trade cancel");
    if (where !== "the same world") {
      world.restart();
      [ana, ben] = [world.join("Ana"), world.join("Ben")];
    }
    open(ana, ben);
    expect(ana.request("tradeConfirm", { revision })).toMatchObject({ ok: false, code: "trade_changed" });
  },
);

test("one side offers at most 12 lots", () => {
  const { world, ana } = trading();
  world.admin(`/give Ana Mud ${13 * 64}`);
  const answers = Array.from({ length: 13 }, (_, slot) => ana.try(`/trade offer ${slot}`).code);
  expect(answers).toEqual([...Array(12).fill(undefined), "no_room"]);
});

test("a full table is reviewed once in 24 ticks, and always before it is shown or confirmed", () => {
  const { world, ana, ben, view } = trading();
  for (const who of [ana, ben]) {
    who.give("combat/mole");
    addPets(world.game.pets, who.owner, 11);
    for (const id of who.owner.pets.keys()) who.do(`/trade pet ${id}`);
  }
  const [pet] = ana.owner.pets.values();
  const told = ben.heard("trade").length;
  for (let tick = 0; tick < 96; tick++) {
    pet.kills++;
    world.tick();
  }
  expect(ben.heard("trade").length - told).toBe(96 / 24);

  const { revision } = view(ben);
  pet.kills++;
  expect(ben.try(`/trade confirm ${revision}`).code).toBe("trade_changed");
  const next = view(ben).revision;
  pet.kills++;
  expect(view(ben).revision).toBeGreaterThan(next);
});

test("inviting again and again tells a player once in 10 s, or after a trade, and the last can be accepted", () => {
  const world = testWorld();
  const [ana, ben, cy] = ["Ana", "Ben", "Cy"].map((name) => world.join(name));
  const lines = ["/trade invite Cy", "/trade invite Ben", "/trade cancel", "/trade invite Ben"];
  // A line takes a tick, so this is 15 s.
  for (let round = 0; round < 75; round++) for (const line of lines) ana.do(line);
  expect([ben, cy].map((who) => who.heard("tradeInvitation").length)).toEqual([2, 2]);
  expect(ben.do("/trade accept Ana").trade).not.toBeNull();
  for (const line of lines.slice(2)) ana.do(line);
  expect(ben.heard("tradeInvitation")).toHaveLength(3);
});

test("cancelling or leaving ends the trade with everything where it was", () => {
  const { ana, ben, view, confirm } = trading();
  ana.give("fox");
  ana.do("/trade pet fox");
  confirm(ana);
  ben.do("/trade cancel");
  expect(ben.try("/trade confirm 2")).toMatchObject({ code: "not_trading" });
  ana.do("/trade invite Ben");
  expect(ben.do("/trade accept Ana").trade.theirs.lots).toEqual([]);
  ben.leave();
  expect([view(ana), ana.owner.pets.size]).toEqual([null, 1]);
  expect(ana.heard("tradeEnded").map(({ reason }) => reason)).toEqual(["cancelled", "left"]);
});

test("a trade needs both to ask, within a minute, in one world, and takes two players", () => {
  const { world, ana, ben } = trading();
  const cara = world.join("Cara");
  world.neighbour("end").join("Dov");
  expect(cara.try("/trade invite Ana").code).toBe("busy");
  expect(cara.try("/trade invite Dov").code).toBe("unknown_player");
  expect(cara.try("/trade invite Cara").code).toBe("invalid_request");
  ana.do("/trade cancel");
  cara.do("/trade invite Ben");
  cara.do("/trade invite Ben");
  expect(ben.heard("tradeInvitation").filter(({ name }) => name === "Cara")).toHaveLength(1);
  world.seconds(60);
  expect(ben.do("/trade accept Cara").trade).toBeNull();
});

test("starter pets, forbidden species and switched-off features are refused", () => {
  const roles = { player: ["game.*", "pets.use.*", "pets.species.*", "-pets.species.collector.dragon"] };
  const { world, ana } = trading({ config: { starterKit: [{ item: "Pet_Egg_Duck" }], enableTransfers: false, roles } });
  expect(ana.try("/trade offer 0").code).toBe("bound");
  ana.do("/use 0");
  expect(ana.try("/trade pet duck").code).toBe("bound");
  ana.give("dragon");
  expect(ana.try("/trade pet dragon").code).toBe("forbidden");
  ana.give("combat/mole");
  expect(ana.try("/trade pet mole").code).toBe("disabled");
  world.reload({ "config.json": { enableTrading: false } });
  expect(ana.try("/trade invite Ben").code).toBe("disabled");
});

test("an account-bound pet pays the transfer's level multiplier, and the buyer sees that beforehand", () => {
  const { ana, ben, view, confirm } = trading({ config: { transferLevelMultiplier: 0.5 } });
  ana.give("combat/mole", { level: 9 });
  ana.do("/trade pet mole");
  expect(view(ben).theirs.lots[0].pet.level).toBe(4);
  confirm(ana);
  confirm(ben);
  expect(ben.do("/pet info mole").pet.level).toBe(4);
});

test("a pet's history tells its owner and operators of every hand that it passed through", () => {
  const { world, ana, ben, confirm } = trading();
  world.admin("/give Ana Pet_Egg_Fox");
  world.admin("/give Ana Pet_Refine_Scroll");
  const { id } = ana.do("/use 0").pet;
  ana.do("/pet refine fox 0");
  ana.do("/trade pet fox");
  confirm(ana);
  confirm(ben);
  world.admin(`/petadmin level ${id} 7`);
  ben.do("/drop 0");
  world.admin("/tp Ana 0 0 2");
  world.until(() => ana.owner.pets.has(id));
  world.admin("/petadmin restore Ana fox");
  expect(ana.do("/pet history fox").history.map(({ event, actor, owner }) => [event, actor, owner])).toEqual([
    ["hatched", "Ana", "Ana"],
    ["rerolled", "Ana", "Ana"],
    ["traded", "Ben", "Ben"],
    ["edited", "operator", "Ben"],
    ["claimed", "Ana", "Ana"],
    ["restored", "operator", "Ana"],
  ]);
  expect(ben.try(`/pet history ${id}`).code).toBe("not_owned");
});
