import { expect, test, vi } from "vitest";
import { useDungeon } from "../support/dungeon.js";

const PATIENT = { timeout: 30_000, interval: 250 };

test("in the example, the starter hound casts on the game's own monsters, and a bystander sees it", {
  timeout: 120_000,
}, async () => {
  const dungeon = await useDungeon();
  const [ada, ben] = [await dungeon.enter("Ada"), await dungeon.enter("Ben")];
  const seen = [];
  ben.pets.on("cast", (event) => seen.push(event));
  const { slot } = ada.pets.me.inventory.find(({ itemId }) => itemId === "Battle_Rune_Hound");
  await ada.pets.use({ slot });
  await ada.pets.summon({ pet: "hound" });
  // So that nothing but the cast can hurt a monster.
  await ada.pets.stance({ stance: "passive" });

  ada.room.send("move", { x: 1, y: 0 });
  await vi.waitFor(async () => expect(await ada.pets.cast({ ability: "bark" })).toMatchObject({ ok: true }), PATIENT);
  await vi.waitFor(() => expect(seen).toMatchObject([{ ability: "bark", radius: 6 * 32 }]), PATIENT);
  const hurt = () => [...ben.room.state.monsters].flatMap(([key, each]) => (each.health < each.maxHealth ? key : []));
  await vi.waitFor(() => expect(hurt().sort()).toEqual(seen[0].targets.toSorted()), PATIENT);
  expect(hurt()).not.toEqual([]);
  await Promise.all([ada.room.leave(), ben.room.leave()]);
});
