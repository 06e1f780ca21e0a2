import { expect, test } from "vitest";
import { OWN_VOCABULARY } from "../../server/content/script/vocabulary.ts";
import { fillInventory, mine, onGround } from "../support/scenes.js";
import { on, petWith, said, slay, staged } from "./stage.js";

const progress = ({ pet }) => [pet.level, pet.xp];
const spans = (who) => who.heard("message").flatMap((event) => event.spans);
const titles = (who) => who.heard("title").map(({ title, subtitle }) => [title, subtitle]);
const GREEN = "#55ff55";

/** A reward, what to look at once Ana has hit a post with her level 3 pet at 50 XP, and what that must be. */
const CASES = [
  [
    "MESSAGE -> &a&lHi &r%player%",
    ({ ana, ben }) => [spans(ana), spans(ben)],
    [[{ text: "Hi ", color: GREEN, bold: true }, { text: "Ana" }], []],
  ],
  ["MESSAGE:ben -> psst", ({ ana, ben }) => [said(ana), said(ben)], [[], ["psst"]]],
  ["BROADCAST_MESSAGE -> all", ({ ana, ben }) => [said(ana), said(ben)], [["all"], ["all"]]],
  [
    'JSON -> {"text": "%player%", "color": "green", "hoverEvent": {"value": "Lv %level%"}, "clickEvent": {"value": "/pets"}}',
    ({ ana }) => spans(ana),
    [{ text: "Ana", color: GREEN, hover: "Lv 3", suggest: "/pets" }],
  ],
  ['JSON_BROADCAST -> ["a", {"text": "b"}]', ({ ben }) => said(ben), ["ab"]],
  [
    "TITLE -> &aUp::down",
    ({ ana, ben }) => [titles(ana), titles(ben)],
    [[[[{ text: "Up", color: GREEN }], [{ text: "down" }]]], []],
  ],
  ["BROADCAST_TITLE -> Up", ({ ben }) => titles(ben), [[[{ text: "Up" }], []]]],
  [
    "SOUND -> ding::0.5::2",
    ({ ana }) => ana.heard("sound").map(({ name, volume, pitch }) => [name, volume, pitch]),
    [["ding", 0.5, 2]],
  ],
  [
    "EFFECT -> SPEED:3.5:1",
    ({ world, ana }) => [
      ana.player.attributes.speed > 0,
      ana.player.effects.get("speed").amplifier,
      world.until(() => ana.player.effects.size === 0),
    ],
    [true, 1, 3.5],
  ],
  [
    "EFFECT:TARGET -> BURNING::3",
    ({ world, post }) => ((before) => world.seconds(2) ?? post.health < before)(post.health),
    true,
  ],
  ["GIVE_ITEM -> ore_iron[3]", ({ ana }) => ana.count("Ore_Iron"), 3],
  ["GIVE_ITEM:Ben -> Candy[%level%]", ({ ben }) => ben.count("Candy"), 3],
  [
    "WORLD_DROP:TARGET -> Bread[2]",
    ({ world }) => [...world.game.drops].map(({ stack, z }) => [stack, z]),
    [[{ itemId: "Food_Bread", quantity: 2 }, 4]],
  ],
  ["ADD_EXP -> 260", progress, [4, 10]],
  ["SET_EXP -> 7", progress, [3, 7]],
  ["REMOVE_EXP -> 80", progress, [3, 0]],
  ["ADD_LEVEL -> 100", progress, [10, 0]],
  ["SET_LEVEL -> 5", progress, [5, 0]],
  ["REMOVE_LEVEL -> 9", progress, [1, 0]],
  ["SET_VARIABLE -> Mood::%math_(1 + 2) * %level% ^ 2 / 4%", ({ pet }) => pet.variables, { mood: "6.75" }],
  ["REMOVE_VARIABLE -> mood && MESSAGE -> <%variable_{mood}%>", ({ ana }) => said(ana), ["<>"]],
  ["EXECUTE_ACTION -> echo::one::two", ({ ana }) => said(ana), ["two one"]],
  ["PLAYER_COMMAND -> hold %level%", ({ world, ana }) => world.tick() ?? ana.owner.bag.held, 3],
  ["CONSOLE_COMMAND -> give %player% Dirt 4", ({ world, ana }) => world.tick() ?? ana.count("Dirt"), 4],
  ["PLAYER_COMMAND_AS_OP -> /tp %player% 9 0 9", ({ world, ana }) => world.tick() ?? ana.player.x, 9],
];
const Echo = { cancel_action: true, ...on("PLAYER_ATTACK", "MESSAGE -> %args_2% %args_1%") };
const chat = (...rewards) => petWith({ Chat: on("PLAYER_CHAT", ...rewards) });
const booster = (identifier, boosters, kind) => ({ kind, "booster-identifier": identifier, actions: { boosters } });
const PETS = {
  Candy: { "item-info": { name: "&dCandy" } },
  ...Object.fromEntries(
    CASES.map(([reward], index) => [
      `case${index}`,
      petWith({ Act: on("PLAYER_ATTACK", reward), Echo }, { variables: ["mood -> calm"] }),
    ]),
  ),
  gambler: chat(
    "[CHANCE -> 0] MESSAGE -> never",
    "[CHANCE -> 25] MESSAGE -> quarter && MESSAGE -> same roll",
    "[CHANCE_PER_LEVEL -> 10] MESSAGE -> levelled",
    "MESSAGE -> heads || MESSAGE -> tails",
    "MESSAGE -> {random_1-3}%rng_5,6%",
  ),
  generous: chat("GIVE_ITEM -> Ore_Iron[5]"),
  patient: petWith({
    Wait: {
      ...on("PLAYER_CHAT", "MESSAGE -> ran"),
      cooldown: 65,
      cooldown_message: "%cooldown% = %cooldown_formatted%",
      requirements: ["[EVENT] go"],
      else: ["[CHANCE] MESSAGE -> else"],
    },
  }),
  hasty: petWith({ Go: { ...on("PLAYER_CHAT", "MESSAGE -> ran"), cooldown: 60, cooldown_bypass: true } }),
  orderly: petWith({
    First: on("PLAYER_CHAT", "SET_VARIABLE -> seen::yes"),
    Second: { ...on("PLAYER_CHAT", "MESSAGE -> seen before"), requirements: ["[EVAL] %variable_{seen}% equals yes"] },
  }),
  student: {
    upgrades: { "cost-per-level": "10 * %level% ^ 2", "max-level": 4 },
    exp: { player_kills: ["ALL -> 1", "STRAW -> 4"], BLOCK_BREAK: "GRASS:0 -> 2" },
  },
  slow: petWith({ Tock: { ...on("TIMER", "MESSAGE -> tock"), interval: 5 } }),
  weak: booster(
    "Luck",
    { a: { boosted: "EXPERIENCE", boost: 0.25 }, b: { boosted: "speed", boost: 0.1 } },
    "collector",
  ),
  strong: booster("luck", { a: { multiplier: "BOOST_PER_LEVEL", boosted: "EXPERIENCE", boost: 0.1 } }, "companion"),
  other: booster("Other", { a: { boosted: "EXPERIENCE", boost: 1 } }, "combat"),
  keen: {
    exp: { PLAYER_CHAT: "ALL -> 10" },
    actions: { boosters: { a: { boosted: "PET_EXPERIENCE", boost: 0.5 }, b: { boosted: "DROPS", boost: 2 } } },
  },
};

function withPet(code, options) {
  const { world, ana } = staged(PETS, { config: { scriptCommands: ["give", "tp"] } });
  return { world, ana, pet: ana.summon(code, options).pet };
}

test("every reward has a case here, in the abilities' tests, or among the cancels of the events' tests", () => {
  const tested = new Set(CASES.map(([reward]) => /^\w+/.exec(reward)[0]));
  expect([...OWN_VOCABULARY.rewards.keys()].filter((name) => !tested.has(name))).toEqual([
    "DAMAGE",
    "HEAL",
    "TAUNT",
    "CANCEL_EVENT",
    "CANCEL_DROPS",
    "CANCEL_MESSAGE",
  ]);
});

test.each(CASES.map((each, index) => [...each, index]))("%s", (_, look, expected, index) => {
  const { world, ana, pet } = withPet(`case${index}`, { level: 3 });
  const ben = world.join("Ben");
  world.admin(`/petadmin xp ${pet.id} 50`);
  const post = world.mob("post", 0, 0, 4);
  ana.do(`/attack ${post.key}`);
  expect(look({ world, ana, ben, pet, post })).toEqual(expected);
});

test("a line is rolled once, and an alternative is picked at random", () => {
  const { ana } = withPet("gambler", { level: 6 });
  for (let round = 0; round < 1000; round++) ana.do("go");
  const counts = {};
  for (const text of said(ana)) counts[text] = (counts[text] ?? 0) + 1;
  const share = (text) => counts[text] / 1000;
  expect([counts.never, counts["same roll"], counts.heads + counts.tails]).toEqual([undefined, counts.quarter, 1000]);
  expect(["quarter", "levelled", "heads"].map(share)).toEqual([0.25, 0.6, 0.5].map((each) => expect.closeTo(each, 1)));
  expect(Object.keys(counts).filter(Number)).toEqual(["15", "16", "25", "26", "35", "36"]);
});

test("a gift that does not fit falls to the ground", () => {
  const { world, ana } = withPet("generous");
  fillInventory(ana);
  ana.do("thanks");
  expect([ana.count("Ore_Iron"), onGround(world, "Ore_Iron")]).toEqual([0, 5]);
});

test("a cooldown starts when the requirements pass, and outlasts dismissal, a restart and a new owner", () => {
  const { world, ana, pet } = withPet("patient");
  world.join("Ben").leave();
  for (const text of ["stay", "go", "go", "stay"]) ana.do(text);
  expect(said(ana)).toEqual(["else", "ran", "65 = 1m 5s"]);
  ana.do(`/pet transfer Ben ${pet.id}`);
  world.restart();
  world.clock.now += 30_000;
  const ben = world.join("Ben");
  world.until(() => ben.owner.pets.size === 1);
  ben.do("/pet summon patient");
  ben.do("go");
  world.clock.now += 35_000;
  ben.do("go");
  expect(said(ben)).toEqual(["35 = 35s", "ran"]);
});

test("cooldown_bypass runs an action on cooldown", () => {
  const { ana } = withPet("hasty");
  ana.do("a");
  ana.do("b");
  expect(said(ana)).toEqual(["ran", "ran"]);
});

test("all requirements are judged before any reward", () => {
  const { ana } = withPet("orderly");
  ana.do("one");
  expect(said(ana)).toEqual([]);
  ana.do("two");
  expect(said(ana)).toEqual(["seen before"]);
});

test("exp prefers the line that names the subject, follows a cost formula, and is not earned by farming", () => {
  const { world, ana, pet } = withPet("student");
  for (const type of ["straw", "post", "test_dummy"]) slay(ana, type);
  mine(ana, 3, -1, 0);
  expect([pet.level, pet.xp]).toEqual([1, 7]);
  world.admin("/give Ana Grass");
  ana.do(`/place ${ana.slotOf("Grass")} -3 0 0`);
  mine(ana, -3, 0, 0);
  slay(ana);
  expect(ana.do("/pet info student").pet).toMatchObject({ level: 2, xp: 1, xpToNext: 40, maxLevel: 4 });
});

test("a timer keeps its interval however often the pet is summoned", () => {
  const { world, ana } = withPet("slow");
  said(ana);
  for (let round = 0; round < 20; round++) {
    ana.do("/pet dismiss");
    ana.do("/pet summon slow");
    world.tick(18);
  }
  expect(said(ana).length).toBeLessThanOrEqual(4);
  world.seconds(20);
  expect(said(ana)).toHaveLength(4);
});

test("of boosters with one identifier, only the strongest for each attribute applies", () => {
  const { world, ana } = withPet("weak");
  const { pet } = ana.summon("strong");
  expect(ana.player.attributes).toMatchObject({ experience: 0.25, speed: 0.1 });
  world.admin(`/petadmin level ${pet.id} 5`);
  expect(ana.player.attributes).toMatchObject({ experience: 0.5, speed: 0.1 });
  ana.summon("other");
  const before = ana.player.experience;
  const { kind } = slay(ana, "zombie");
  expect([kind.experience > 0, ana.player.experience - before]).toEqual([true, kind.experience * 2.5]);
});

test("boosters raise a pet's XP and its owner's drops", () => {
  const { world, ana, pet } = withPet("keen");
  ana.do("learn");
  slay(ana);
  expect([pet.xp, onGround(world, "Ingredient_Bone") + ana.count("Ingredient_Bone")]).toEqual([15, 3]);
});
