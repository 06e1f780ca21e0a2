import { expect, test } from "vitest";
import { embedded } from "../support/embedding.js";

test("a game hears of a cast, with who chose it and whom it reached", async () => {
  const cheer = { rewards: ["[CHANCE] EFFECT -> speed::5"] };
  const { rig, ana, hear } = await embedded({ files: { "pet-types/combat/hound.json": { abilities: { cheer } } } });
  const { id } = await ana.summon("hound");
  const heard = hear("cast");
  await ana.do("/pet selfcast on cheer");
  await rig.seconds(7);
  expect(heard).toMatchObject([{ ability: "cheer", by: "pet", pet: { id }, targets: [ana.owner.key] }]);
});
