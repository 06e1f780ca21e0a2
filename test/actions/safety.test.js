import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadContentFrom } from "../../server/content/load.ts";
import { LIMITS } from "../../server/content/script/limits.ts";
import * as parse from "../../server/content/script/parse.ts";
import { OWN_VOCABULARY } from "../../server/content/script/vocabulary.ts";
import { testRegistry } from "../support/registry.js";
import { on, petWith, said, staged } from "./stage.js";

const chat = (...rewards) => petWith({ Chat: on("PLAYER_CHAT", ...rewards) });
const fanOut = (level) => [
  `Level${level}`,
  { rewards: Array(10).fill(`[CHANCE] EXECUTE_ACTION -> Level${level + 1}`) },
];
const PETS = {
  mimic: petWith({
    Repeat: on(
      "PLAYER_CHAT",
      "SET_VARIABLE -> last::%message% && MESSAGE -> %variable_{last}%",
      'JSON -> {"text": "%message%"}',
    ),
    Guard: {
      ...on("PLAYER_CHAT", "SET_LEVEL -> 10"),
      requirements: ["[EVAL] %message% equals open sesame || %message% >= 1000"],
    },
  }),
  namer: chat("MESSAGE -> %player%", "CONSOLE_COMMAND -> give %player% Dirt"),
  giver: chat("CONSOLE_COMMAND -> give %message% Dirt"),
  usurper: chat(
    "CONSOLE_COMMAND -> tp %player% 9 0 9",
    "PLAYER_COMMAND_AS_OP -> petadmin give %player% fox",
    "PLAYER_COMMAND -> give %player% Dirt",
    "PLAYER_COMMAND -> pet delete %pet_id%",
    "PLAYER_COMMAND -> drop 0",
  ),
  echo: chat("PLAYER_COMMAND -> say %message%"),
  swarm: chat(...Array(10).fill("PLAYER_COMMAND -> say again")),
  climber: petWith({ Up: on("PET_LEVELUP", "ADD_LEVEL -> 1") }, { upgrades: { "max-level": 100 } }),
  bomb: petWith({
    Start: on("PLAYER_CHAT", "EXECUTE_ACTION -> Level0"),
    ...Object.fromEntries([0, 1, 2, 3, 4, 5, 6, 7, 8].map(fanOut)),
    Level9: { rewards: [] },
  }),
  loud: chat("BROADCAST_MESSAGE -> hey"),
  hoarder: chat("SET_VARIABLE -> %args_1%::%message%%message%%variable_{%args_1%}%"),
  divider: chat("MESSAGE -> %math_12 / %message%%"),
  steady: { kind: "collector", ...chat("MESSAGE -> steady") },
};
const CONFIG = { scriptCommands: ["give"] };

function withPet(code, name = "Cy") {
  const { world } = staged(PETS, { config: CONFIG });
  const who = world.join(name);
  const { id } = world.answer(world.submit(undefined, "givePet", { player: who.owner.id, species: code })).data.pet;
  who.do(`/pet summon ${id}`);
  return { world, who, pet: who.owner.pets.get(id) };
}
const chats = (world) => world.announced.filter(({ type }) => type === "chat").length;

const HOSTILE = [
  "x && SET_LEVEL -> 10",
  "x || open sesame",
  "%level%",
  "%math_1/0%",
  "2000 >= 1",
  "a::b",
  "&cred",
  '", "bold": true, "x": "',
  "{random_1-9}",
  "$& \\% __proto__",
];

describe("a player's words are data", () => {
  test.each(HOSTILE)("in chat: %s", (text) => {
    const { who, pet } = withPet("mimic");
    who.do(text);
    expect(who.heard("message").map(({ spans }) => spans)).toEqual([[{ text }], [{ text }]]);
    expect([pet.level, pet.variables]).toEqual([1, { last: text }]);
  });

  test.each(["Ana Gem_Diamond", "a && b", "%level%", "1 >= 0"])("in a name: %s", (name) => {
    const { world, who } = withPet("namer", name);
    who.do("hello");
    world.tick(3);
    expect([said(who), who.count("Dirt"), who.count("Gem_Diamond")]).toEqual([[name], 1, 0]);
  });

  test("in a command, they stay one argument", () => {
    const { world, who } = withPet("giver");
    for (const text of ["Cy Gem_Diamond", 'Cy" "Gem_Diamond', "Cy"]) who.do(text);
    world.tick(3);
    expect([who.count("Dirt"), who.count("Gem_Diamond")]).toEqual([1, 0]);
  });

  test("as a variable's name, they reach no prototype", () => {
    const { world, who, pet } = withPet("hoarder");
    for (const text of ["__proto__", "constructor"]) who.do(text);
    world.restart();
    const { variables } = world.join("Cy").owner.pets.get(pet.id);
    expect(Object.entries(variables)).toEqual([
      ["__proto__", "__proto____proto__"],
      ["constructor", "constructorconstructor"],
    ]);
  });
});

test("no command runs unless it is allowed, and none can part an owner from a pet", () => {
  const { world, who, pet } = withPet("usurper");
  world.admin(`/petadmin trace ${pet.id}`);
  who.do("now");
  world.tick(3);
  expect([who.player.x, who.count("Dirt"), [...who.owner.pets.keys()]]).toEqual([0, 0, [pet.id]]);
  const { entries } = world.admin(`/petadmin trace ${pet.id}`);
  expect(entries.filter(({ step }) => step === "skipped").map(({ detail }) => detail)).toEqual([
    `"tp" is not in config.json's scriptCommands.`,
    "A script cannot run /petadmin give as an operator.",
    "A script cannot run /give as a player.",
    "A script cannot run /pet delete as a player.",
    "A script cannot use or drop a pet's item.",
  ]);
});

describe("work is bounded", () => {
  test("a chain of events ends at the depth limit, at once or over ticks", () => {
    const { world, who, pet } = withPet("climber");
    world.admin(`/petadmin level ${pet.id} 2`);
    expect(pet.level).toBe(2 + LIMITS.depth.most);
    who.summon("echo");
    who.do("echo");
    world.seconds(2);
    expect(chats(world)).toBe(1 + LIMITS.depth.most);
  });

  test("commands that multiply die out", () => {
    const { world, who } = withPet("swarm");
    who.do("go");
    world.seconds(1);
    expect(chats(world)).toBeLessThanOrEqual(1 + LIMITS.depth.most * LIMITS.waitingCommands.most);
    expect([chats(world) > 10, world.game.pets.scripts.commands, world.game.pets.jobs]).toEqual([true, [], []]);
  });

  test("a billion calls are cut off", () => {
    const { world, who, pet } = withPet("bomb");
    who.do("go");
    expect(world.game.pets.scripts.failed.get(pet.id)).toMatch(/more than 1000 steps/);
  });

  test("a pet that has spent its tick's budget hears again in the next", () => {
    const { world, who } = withPet("loud");
    for (let line = 0; line < 50; line++) world.submit(who, "say", { text: "hi" });
    world.tick();
    expect([said(who).length, chats(world)]).toEqual([10, 50]);
    who.do("hi");
    expect(said(who)).toEqual(["hey"]);
  });

  test("variables are bounded in size and number", () => {
    const { world, who, pet } = withPet("hoarder");
    for (let round = 0; round < 3; round++) who.do(`big ${"x".repeat(200)}`);
    expect(pet.variables.big).toHaveLength(LIMITS.valueLength.most);
    for (let round = 0; round < 100; round++) who.do(`name${round}`);
    expect(Object.keys(pet.variables)).toHaveLength(LIMITS.variables.most);
    expect(world.game.pets.scripts.failed.has(pet.id)).toBe(true);
  });
});

test("a script that fails is reported once, and is off for that pet alone until a reload", () => {
  const { world, who, pet } = withPet("divider");
  const reports = [];
  world.game.pets.events.on("scriptFailed", ({ id }, report) => reports.push([id, report]));
  const ben = world.join("Ben");
  ben.summon("divider");
  who.summon("steady");
  for (const text of ["4", "0", "0", "4"]) who.do(text);
  ben.do("6");
  expect(reports).toEqual([[pet.id, expect.stringMatching(/companion\/divider, action Chat, .*divide by 0/)]]);
  expect(who.heard("notice")).toHaveLength(1);
  expect([said(who), said(ben)]).toEqual([["3", ...Array(4).fill("steady")], ["2"]]);
  world.reload({ "pet-types/companion/test.yml": JSON.stringify({ divider: PETS.divider }) });
  who.do("2");
  expect(said(who)).toEqual(["6"]);
});

test("the operator finds a failure in the log, and warnings in the answer to a reload", async () => {
  const pets = { divider: PETS.divider, angler: petWith({ Cast: { event: "PLAYER_FISH" } }) };
  const rig = testRegistry({ "pet-types/companion/a.json": pets });
  rig.registry.deps.loadContent = () => loadContentFrom({ "pet-types/companion/a.json": JSON.stringify(pets) });
  const ana = await rig.join("Ana");
  const { id } = (await rig.admin("/petadmin give Ana divider")).data.pet;
  for (const line of ["/pet summon divider", "0", "0"]) await ana.try(line);
  expect(rig.logged.filter(({ pet }) => pet === id)).toMatchObject([{ msg: expect.stringContaining("divide by 0") }]);
  expect((await rig.admin("/petadmin reload")).text).toMatch(/a\.json:1:\d+: warning: .* never emits PLAYER_FISH/);
});

test("every parser gives a tree or a located error, whatever the text", () => {
  const parsers = [
    parse.parseRequirement,
    parse.rewardLineParser(OWN_VOCABULARY),
    parse.parseStyled,
    parse.parseXpLine,
    parse.parseVariable,
    parse.parseFormula,
  ];
  const tokens = [
    ...OWN_VOCABULARY.rewards.keys(),
    ...`-> :: : && || % %% { } ( ) [ ] " \\ , - ^ * 1 0.5 &a &#ff0000 >= == equals !contains TARGET ALL x SPEED min( %level%
      %math_ %variable_{ }% %rng_ %args_1% %text_{ {random_ {local_math_ {"text": "extra": null \0 \uf000 \ud800`.split(
      /\s+/,
    ),
    " ",
    " -> ",
  ];
  const soup = fc.array(
    fc.oneof({ arbitrary: fc.constantFrom(...tokens), weight: 9 }, fc.string({ unit: "binary", maxLength: 3 })),
    { maxLength: 14 },
  );
  const opening = fc.constantFrom(
    "",
    "[EVAL] ",
    "[EVENT] ",
    "[CHANCE] ",
    ...[...OWN_VOCABULARY.rewards.keys()].map((name) => `[CHANCE -> 5] ${name} -> `),
  );
  const text = fc.oneof(
    { arbitrary: fc.tuple(opening, soup).map(([start, rest]) => start + rest.join("")), weight: 20 },
    fc
      .tuple(opening, fc.constantFrom(...tokens), fc.nat(1100))
      .map(([start, token, count]) => start + token.repeat(count / token.length)),
    fc.string({ unit: "binary" }),
  );
  const outcomes = new Set();
  fc.assert(
    fc.property(text, (source) => {
      for (const [index, parser] of parsers.entries()) {
        const { ok, tree, at, cause } = parser(source);
        outcomes.add(`${index} ${ok}`);
        if (ok ? tree === undefined : !(Number.isInteger(at) && at >= 0 && at <= source.length && cause)) return false;
      }
      return true;
    }),
    { seed: 4, numRuns: 4000 },
  );
  expect(
    [0, 1, 2].flatMap((index) => [`${index} true`, `${index} false`]).filter((each) => !outcomes.has(each)),
  ).toEqual([]);
});
