import { expect, test } from "vitest";
import { dispatch } from "../../server/hosting/dispatch.ts";
import { embedded } from "../support/embedding.js";

const files = {
  "pet-types/collector/vole.json": { backpack: { slots: 1 }, breeding: { group: "a", items: { Coin: 1 } } },
};

test("a game can forbid packing and breeding, hears of both, and sees a backpack in a trade", async () => {
  const { rig, menagerie, ana } = await embedded({ files });
  for (const line of ["/give Ana Coin 9", "/petadmin give Ana vole", "/petadmin give Ana vole"]) await rig.admin(line);
  const [first, second] = ana.owner.pets.keys();
  const heard = [];
  for (const event of ["backpackChanged", "bred", "traded"]) menagerie.on(event, (news) => heard.push(news));
  const lifts = [
    menagerie.veto("backpack", ({ how, items: [{ quantity, itemId }] }) => `Not ${how}: ${quantity} ${itemId}.`),
    menagerie.veto("breed", ({ parents }) => `Not ${parents.map(({ id }) => id)}.`),
  ];
  const [pack, breed] = [`/pet pack ${first} 0 4`, `/pet breed ${first} ${second}`];
  expect(await ana.try(pack)).toEqual({ ok: false, code: "vetoed", text: "Not put: 4 Coin." });
  expect(await ana.try(breed)).toEqual({ ok: false, code: "vetoed", text: `Not ${first},${second}.` });
  expect([ana.count("Coin"), ana.owner.pets.size, heard]).toEqual([9, 2, []]);

  for (const lift of lifts) lift();
  await ana.do(pack);
  const { pet: young } = await ana.do(breed);
  const steps = [
    { type: "giveItems", items: { Coin: 1 } },
    { type: "removePet", petId: first },
  ];
  const removal = await rig.finish(dispatch(rig.registry, "operator", "transact", { player: "Ana", steps }));
  expect([removal.code, removal.step, ana.count("Coin")]).toEqual(["backpack_not_empty", 1, 3]);

  const ben = await rig.join("Ben");
  await ana.do("/trade invite Ben");
  await ben.try("/trade accept Ana");
  const confirm = `/trade confirm ${(await ana.do(`/trade pet ${first}`)).trade.revision}`;
  await ben.try(confirm);
  await ana.do(confirm);
  const items = [{ itemId: "Coin", quantity: 4 }];
  expect(heard).toMatchObject([
    { pet: { id: first }, how: "put", items },
    { pet: { id: young.id }, parents: [{ id: first }, { id: second }] },
    { offers: [{ packed: items }, { packed: [] }] },
  ]);
});

test("an operator can empty the backpack of a player who is away, and then remove the pet", async () => {
  const { rig, ana } = await embedded({ files });
  for (const line of ["/give Ana Coin 9", "/petadmin give Ana vole"]) await rig.admin(line);
  const { id } = (await ana.do("/pet pack vole 0")).pet;
  rig.crash();
  const unpack = { player: "Ana", request: "takeFromBackpack", payload: { pet: id } };
  expect(await rig.finish(dispatch(rig.registry, "operator", "actFor", unpack))).toMatchObject({ ok: true });
  expect(await rig.admin(`/petadmin remove ${id}`)).toMatchObject({ ok: true });
  expect((await rig.join("Ana")).owner.bag.slots.filter(Boolean)).toEqual([{ itemId: "Coin", quantity: 9 }]);
});
