import { describe, expect, test, vi } from "vitest";
import { MAX_MAIL } from "../../server/pets/saving/records.ts";
import { fillInventory, scene } from "../support/scenes.js";
import { addPets } from "../support/whale.js";

const transact = (from, to, ...pets) => {
  const steps = pets.map(({ id }) => ({ type: "transferPet", petId: id, to: to.name }));
  return from.world.answer(from.world.submit(undefined, "transact", { player: from.name, steps }));
};

const WAYS = {
  transact,
  transfer: (from, to, pet) => from.try(`/pet transfer ${to.name} ${pet.id}`),
  drop(from, to, pet) {
    const result = from.try(`/drop ${from.slotOf(pet.id)}`);
    if (result.ok) from.world.admin(`/tp ${to.name} ${from.player.x} 0 ${from.player.z + 2}`);
    return result;
  },
  chest(from, to, pet) {
    const result = from.try(`/chest put 2 0 0 ${from.slotOf(pet.id)}`);
    return result.ok ? to.try("/chest take 2 0 0 0") : result;
  },
  trade(from, to, pet) {
    from.do(`/trade invite ${to.name}`);
    to.do(`/trade invite ${from.name}`);
    const { revision } = from.request("tradeOfferPet", { pet: pet.id }).data.trade;
    from.world.seconds(3);
    expect(from.request("tradeConfirm", { revision }).ok).toBe(true);
    const result = to.request("tradeConfirm", { revision });
    if (!result.ok) from.request("tradeCancel", {});
    return result;
  },
};

describe("hand-overs", () => {
  test.each(Object.keys(WAYS))(
    "by %s stop after five minutes' worth, even after a rejoin, and then go at the rate",
    (way) => {
      const { world, ana } = scene({ config: { limits: { handOversPerMinute: 1 } } });
      const bo = world.join("Bo");
      world.fill("Chest", [2, 0, 0]);
      const pets = Array.from({ length: 7 }, () => ana.give("duck"));
      const give = (from) =>
        WAYS[way](
          from,
          bo,
          pets.find(({ id }) => from.owner.pets.has(id)),
        ).code ?? "ok";
      expect(Array.from({ length: 6 }, () => give(ana))).toEqual([...Array(5).fill("ok"), "rate_limited"]);
      ana.leave();
      const back = world.join("Ana");
      expect([give(back), back.owner.pets.size]).toEqual(["rate_limited", 2]);
      world.clock.now += 60_000;
      expect([give(back), give(back)]).toEqual(["ok", "rate_limited"]);
    },
  );

  test("a transaction counts each of its pets", () => {
    const { world, ana } = scene({ config: { limits: { handOversPerMinute: 1 } } });
    const bo = world.join("Bo");
    const pets = Array.from({ length: 7 }, () => ana.give("duck"));
    expect(transact(ana, bo, ...pets.slice(0, 2)).ok).toBe(true);
    expect(transact(ana, bo, ...pets.slice(2))).toMatchObject({ code: "rate_limited", step: 3 });
    expect(ana.owner.pets.size).toBe(5);
  });

  test("a transaction reads one of a whale's pets, and stops at a full mailbox", () => {
    const { world, ana } = scene({ config: { limits: { handOversPerMinute: 1000 } } });
    const whale = world.join("Whale");
    whale.give("duck");
    addPets(world.game.pets, whale.owner, 199);
    fillInventory(whale);
    const commit = vi.spyOn(world.store, "commit");
    expect(transact(ana, whale, ana.give("duck")).ok).toBe(true);
    const answers = JSON.stringify(commit.mock.results.map(({ value }) => value.answers));
    expect(answers.match(/"species"/g).length).toBeLessThanOrEqual(3);
    for (let sent = 1; sent < MAX_MAIL - 1; sent++) transact(ana, whale, ana.give("duck"));
    expect(transact(ana, whale, ana.give("duck"), ana.give("fox"))).toMatchObject({ code: "no_room", step: 1 });
    expect([ana.owner.pets.size, whale.owner.mailbox.waiting.length]).toEqual([2, MAX_MAIL - 1]);
  });

  test("a transfer of nothing asks the store nothing, and one to a whale reads one of their pets", () => {
    const { world, ana } = scene();
    const whale = world.join("Whale");
    whale.give("duck");
    addPets(world.game.pets, whale.owner, 1999);
    ana.give("duck");
    const commit = vi.spyOn(world.store, "commit");
    expect([ana.try("/pet transfer Whale nothing").ok, commit.mock.calls.length]).toEqual([false, 0]);
    ana.do("/pet transfer Whale duck");
    world.seconds(1);
    expect(whale.owner.pets.size).toBe(2001);
    const answers = JSON.stringify(commit.mock.results.map(({ value }) => value.answers));
    expect(answers.match(/"species"/g).length).toBeLessThanOrEqual(3);
  });
});

test("a full mailbox refuses more, costs nothing while the bag is as it was, and empties as room is made", () => {
  const { world, ana } = scene({ config: { limits: { handOversPerMinute: 1000 } } });
  const bo = world.join("Bo");
  fillInventory(bo);
  const send = () => ana.try(`/pet transfer Bo ${ana.give("duck").id}`).code ?? "ok";
  expect(Array.from({ length: MAX_MAIL + 1 }, send)).toEqual([...Array(MAX_MAIL).fill("ok"), "no_room"]);
  expect([ana.owner.pets.size, bo.owner.mailbox.waiting.length]).toEqual([1, MAX_MAIL]);

  let tries = 0;
  for (const mail of bo.owner.mailbox.waiting) {
    const { stack } = mail;
    Object.defineProperty(mail, "stack", { get: () => ++tries && stack });
  }
  world.seconds(5);
  expect(tries).toBe(0);
  bo.do("/drop 0");
  world.seconds(1);
  expect([tries, bo.owner.pets.size, send()]).toEqual([2, 1, "ok"]);
});
