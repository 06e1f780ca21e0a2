// What the browser's windows work out for themselves.
import { describe, expect, test } from "vitest";
import { withinCaps } from "../../client-sdk/web/ui/hud/buffs.ts";
import { bestOf, lossesSince, offerOf } from "../../client-sdk/web/ui/items/trade-changes.ts";

const pet = (id, attribute, ...values) => ({
  id,
  level: 1,
  stats: values.map((value) => ({ name: attribute, attribute, value })),
  powers: [],
});

describe("the HUD's buffs", () => {
  const shown = (pets, caps) =>
    [...withinCaps(pets, caps).values()].flat().map(({ value, isCapped }) => [value, isCapped]);

  test("stop at the cap", () => {
    expect(shown([pet("a", "lifeSteal", 0.5, 0.428)], { lifeSteal: 0.5 })).toEqual([[0.5, true]]);
  });

  test("leave out a booster that is outranked", () => {
    const powers = [{ name: "Luck", attribute: "lootLuck", value: 0.2, outranked: true }];
    expect(shown([{ ...pet("a", "thorns", 3), powers }], {})).toEqual([[3, false]]);
  });

  test("add up to the owner's cap across pets", () => {
    const pets = ["a", "b", "c"].map((id) => pet(id, "thorns", 30));
    expect(shown(pets, { thorns: 50 })).toEqual([
      [30, false],
      [20, true],
      [0, true],
    ]);
  });

  test("are capped pet by pet where they belong to the pet", () => {
    expect(shown([pet("a", "petXp", 4), pet("b", "petXp", 4)], { petXp: 5 })).toEqual([
      [4, false],
      [4, false],
    ]);
  });
});

describe("what the other side of a trade has lost", () => {
  const gems = (quantity) => ({ stack: { itemId: "Gem_Diamond", quantity } });
  const sword = (wear) => ({ stack: { itemId: "Sword", quantity: 1, wear } });
  const fox = (value) => ({ pet: pet("fox", "armor", value) });

  test.each([
    ["a cut, whatever follows it", [[gems(60)], [gems(1)], [gems(2)], [gems(2), sword()]], [["reduced", 60, 2]]],
    ["a lot that is taken back and offered smaller", [[gems(60)], [], [gems(1)]], [["reduced", 60, 1]]],
    ["one of two equal lots", [[gems(5), gems(5)], [gems(5)]], [["reduced", 10, 5]]],
    ["a new sword for a worn one", [[sword()], [sword(90)]], [["removed", 1, 0]]],
    ["a rerolled pet", [[fox(0.3)], [fox(0.1)]], [["changed", 1, 1]]],
    ["nothing, once it is put right", [[gems(60)], [gems(1)], [gems(30), gems(30)]], []],
  ])("%s", (_, history, expected) => {
    const offers = history.map(offerOf);
    const losses = lossesSince(offers.reduce(bestOf), offers.at(-1));
    expect([...losses.values()].map(({ kind, was, quantity }) => [kind, was.quantity, quantity])).toEqual(expected);
  });
});
