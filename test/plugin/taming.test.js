import { expect, test } from "vitest";
import { NO_ADDITIONS } from "../../server/content/additions.ts";
import { countOf } from "../../server/pets/bag/stacks.ts";
import { testRoom } from "../support/room.js";

const files = {
  "pet-types/collector/fox.json": { taming: { mob: "CaveImp", item: "Ingredient_Bone", chance: 1 } },
};

async function open(options) {
  const room = testRoom({ files, additions: { ...NO_ADDITIONS, hasOwnIds: true }, ...options });
  const ana = await room.join("Ana");
  await room.rig.admin("/give Ana Ingredient_Bone 2");
  const { key } = room.monster("CaveImp", 2, 0);
  const has = () => [ana.owner.pets.size, countOf(ana.owner.bag.slots, "Ingredient_Bone")];
  return { room, ana, key, has, tame: () => ana.request("tame", { mob: key }) };
}

test("a monster of the game's own is tamed once, even if the game goes on showing it", async () => {
  const { room, key, has, tame } = await open({ taming: { take: () => true } });
  const ben = await room.join("Ben", 1, 1);
  expect([(await tame()).text, (await tame()).code]).toEqual([expect.stringContaining("is yours"), "unknown_mob"]);
  expect([has(), ben.heard("taming")]).toMatchObject([[1, 1], [{ mob: key, tamed: true }]]);
});

test.each([
  ["has no taming", undefined, "disabled"],
  ["keeps its monster", { take: () => false }, "unknown_mob"],
  ["throws", { take: () => expect.unreachable() }, "unknown_mob"],
])("a game that %s costs the player nothing", async (_, taming, code) => {
  const { has, tame } = await open({ taming });
  expect([(await tame()).code, has()]).toEqual([code, [0, 2]]);
});

test("a pet's variant is in the room's state", async () => {
  const { room, ana } = await open();
  await room.rig.admin("/petadmin givevariant Ana cat shiny");
  expect(room.bodies.get((await ana.do("/pet summon cat")).pet.body).variant).toBe("shiny");
});
