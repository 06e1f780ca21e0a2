// The commit that answers an operator's question about a pet can also be the one that brings its item in the mail.
import { expect, test } from "vitest";
import { testWorld } from "../support/world.js";

/** Ben's world has not yet heard of the mail. */
function petInTheMail() {
  const world = testWorld();
  const there = world.neighbour("overworld");
  const [ana, ben] = [world.join("Ana"), there.join("Ben")];
  const { id } = ana.give("collector/duck");
  ana.do(`/pet transfer Ben ${id}`);
  expect(ben.slotOf(id)).toBe(-1);
  return { there, ben, id };
}

test("an edit is kept if the pet's item arrives just then", () => {
  const { there, ben, id } = petInTheMail();
  there.admin(`/petadmin level ${id} 6`);
  there.tick(5);
  expect(ben.owner.pets.get(id).level).toBe(6);
});

test("a restore leaves only the new generation if the old item arrives just then", () => {
  const { there, ben, id } = petInTheMail();
  there.admin(`/petadmin restore Ben ${id}`);
  there.tick(5);
  const [old, restored] = ben.owner.bag.slots.flatMap((stack, slot) => (stack?.petId === id ? slot : []));
  expect([old, restored].map((slot) => ben.do(`/use ${slot}`).action)).toEqual(["crumbled", "summoned"]);
});
