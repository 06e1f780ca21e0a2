import { expect, onTestFinished, test } from "vitest";
import { HeadlessWorld } from "../../server/cli/headless.ts";
import { NO_ADDITIONS } from "../../server/content/additions.ts";
import { loadContentFrom } from "../../server/content/load.ts";
import { fire } from "../../server/pets/scripts/fire.ts";
import { warningsOf } from "../content/loading.js";
import { said, staged } from "./stage.js";

test("one content can have events and rewards that another lacks", () => {
  const files = {
    "pet-types/companion/a.yml": `Banker:
      Pay: { event: QUEST_DONE, requirements: '[EVENT] rats', rewards: '[CHANCE] GIVE_COINS -> %math_%level% * 5%' }
      Fish: { event: PLAYER_FISH }`,
  };
  const paid = [];
  const additions = {
    ...NO_ADDITIONS,
    events: { QUEST_DONE: { when: "A quest is done", subject: "text" }, PLAYER_FISH: { when: "A line is cast" } },
    rewards: { GIVE_COINS: { takes: ["amount"], does: "Pays", added: true } },
  };
  const { content, warnings } = loadContentFrom(files, additions);
  const world = new HeadlessWorld(content, content.worlds.get("sandbox"), 1);
  onTestFinished(() => world.close());
  world.game.pets.events.on("rewarded", ({ owner }, name, given) => paid.push([owner.name, name, ...given]));
  const [owner] = world.join(["Ana"]);
  world.summonNew(owner, content.species.get("companion/banker"));
  for (const subject of ["Rats", "bats"])
    world.tick(() => fire(world.game.pets, owner, { event: "QUEST_DONE", subject }));
  expect([warnings, paid]).toEqual([[], [["Ana", "GIVE_COINS", "5"]]]);
  expect(warningsOf(files)).toEqual(
    ["no event", "no reward", "never emits"].map((text) => expect.stringContaining(text)),
  );
});

test("a script's own texts come from the data folder's locales, in the owner's language or else English", () => {
  const files = {
    "locales/en/mine.json": { "script.hello": "Hello &a%level%", "script.bye": "Bye" },
    "locales/fr/mine.json": { "script.hello": "Salut" },
  };
  const { ana } = staged(
    "Polite:\n  Greet: { event: PLAYER_CHAT, rewards: '[CHANCE] MESSAGE -> %text_{hello}% %text_{bye}%' }",
    { files },
  );
  ana.summon("Polite");
  ana.do("hi");
  ana.do("/kslang fr");
  ana.do("hi");
  expect(said(ana)).toEqual(["Hello &a%level% Bye", "Salut Bye"]);
});
