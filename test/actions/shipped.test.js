import { expect, test } from "vitest";
import { dispatch } from "../../server/hosting/dispatch.ts";
import { testRegistry } from "../support/registry.js";
import { kill, mine, scene } from "../support/scenes.js";
import { said, slay } from "./stage.js";

test("five scripted pets stand beside the 90 companions of the collection", () => {
  const { world, ana } = scene();
  const scripted = [...world.content.species.values()].filter(({ script }) => script?.actions.size > 0);
  expect(scripted.map(({ binding }) => binding)).toEqual(Array(5).fill("item"));
  expect(ana.request("collection").data.total).toBe(90);
});

test("the Tally Crow cheers every tenth kill, and shows the count in its owner's language", () => {
  const { ana } = scene();
  ana.summon("tally_crow");
  for (let kills = 0; kills < 9; kills++) slay(ana);
  slay(ana, "test_dummy");
  expect(ana.player.effects.has("strength")).toBe(false);
  ana.do("/kslang de");
  slay(ana);
  expect(ana.player.effects.has("strength")).toBe(true);
  expect(ana.heard("title")).toMatchObject([{ title: [{ text: "10" }], subtitle: [{ text: "Krah! Wieder zehn!" }] }]);
  expect(ana.do("/pet info tally_crow").pet.tooltip).toContain("Siege: 10");
});

test("the Truffle Hog finds things in natural soil", () => {
  const { world, ana } = scene();
  ana.summon("truffle_hog", { level: 10 });
  for (const x of [-2, -1, 1, 2]) for (let z = -2; z <= 2; z++) mine(ana, x, -1, z);
  const stacks = [...ana.owner.bag.slots, ...[...world.game.drops].map(({ stack }) => stack)];
  expect(stacks.some((stack) => /Grain|Bone|Gold/.test(stack?.itemId))).toBe(true);
  expect(said(ana)).toContain("Truffle Hog: Oink! Look what I found!");
});

test("the Last Ember stops one death in ten minutes", () => {
  const { world, ana } = scene();
  ana.summon("last_ember");
  const slayer = world.mob("slayer", 0, 0, 2);
  world.until(() => ana.heard("title").length > 0);
  expect([ana.player.health > 0, ana.player.effects.has("regeneration"), !!slayer.effects]).toEqual([true, true, true]);
  world.admin("/tp Ana 50 0 0");
  kill(ana);
  expect(said(ana)).toEqual([expect.stringMatching(/^The ember is still cold\. \((9m \d+s|10m.*)\)$/)]);
});

test("the Hush Moth hides an owner who sneaks for three seconds, until they stand", () => {
  const { ana } = scene();
  const isHidden = () => ana.player.effects.has("invisibility");
  ana.summon("hush_moth");
  ana.move({ sneak: true }, 1.9);
  expect(isHidden()).toBe(false);
  ana.move({ sneak: true }, 1.2);
  for (let checks = 0; checks < 60; checks++) {
    expect(isHidden()).toBe(true);
    ana.move({ sneak: true }, 0.05);
  }
  ana.move({}, 1.4);
  expect([isHidden(), said(ana)]).toEqual([false, ["Soft wings close around you."]]);
});

test("the Dice Goblin adds /roll, and other unknown commands are still refused", async () => {
  const rig = testRegistry();
  const ana = await rig.join("Ana");
  const { id } = (await rig.admin("/petadmin give Ana dice_goblin")).data.pet;
  expect(await ana.try("/roll 3")).toMatchObject({ code: "unknown_command" });
  await ana.try("/pet summon dice_goblin");
  expect(await ana.try("/sumon")).toMatchObject({ code: "unknown_command", text: expect.stringContaining('"/sumon"') });
  expect([(await ana.try("/roll seven")).ok, said(ana)]).toEqual([true, ["Pick a number from 1 to 6, as in /roll 4."]]);

  const throws = [];
  for (let round = 0; round < 40; round++) {
    rig.clock.now += 60_000;
    await ana.try("/roll 3");
    throws.push(...said(ana));
  }
  const wins = throws.filter((text) => text.startsWith("3"));
  expect(new Set(wins)).toEqual(new Set(["3! The goblin pays up."]));
  expect(ana.owner.bag.slots.find((stack) => stack?.itemId === "Gem_Emerald").quantity).toBe(wins.length);

  await rig.admin(`/petadmin trace ${id}`);
  await rig.finish(dispatch(rig.registry, ana.session, "trick", { line: "roll 2" }));
  const { text, data } = await rig.admin(`/petadmin untrace ${id}`);
  expect(text).toMatch(/PLAYER_COMMAND roll .*\n {2}Listen: passed {2}\[EVENT\] roll\n.*\n {2}Throw: cooldown/);
  expect([data.cooldowns, ana.host.pets.scripts.traces.size]).toEqual([{ Throw: 60 }, 0]);
  expect(await ana.try(`/petadmin trace ${id}`)).toMatchObject({ code: "forbidden" });
});
