import { expect, test } from "vitest";
import { changeSpecies } from "../../server/pets/growth/evolution.ts";
import { restoreSnapshot, takeSnapshot } from "../../server/replay/snapshot.ts";
import { testWorld } from "../support/world.js";

test("in a restored world, a pet that becomes a species with a timer starts that timer", () => {
  const beat = { event: "TIMER", interval: 1, rewards: ["[CHANCE] MESSAGE -> Tick"] };
  const world = testWorld({ files: { "pet-types/collector/duck.json": { actions: { default: { Beat: beat } } } } });
  world.join().summon("collector/fox");
  const { pets } = restoreSnapshot(takeSnapshot(world.game), world.content);
  const [body] = pets.bodies.values();
  expect(pets.scripts.timed.has(body)).toBe(false);
  changeSpecies(pets, body.owner, body.pet, world.content.species.get("collector/duck"));
  expect(pets.scripts.timed.has(body)).toBe(true);
});
