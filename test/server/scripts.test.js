// Scripts as their authors and operators meet them: through the command line, and on a real server.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { editorsOf } from "../../server/ops/editing/editors.ts";
import { folderOf } from "../content/loading.js";
import { menagerie } from "../support/cli.js";
import { until, useServer } from "../support/server.js";
import { contentWith } from "../support/world.js";

const HUNTER = `Hunter:
  variables: [kills -> 0]
  actions:
    default:
      Count:
        event: PLAYER_KILLS
        requirements: ['[EVENT] ZOMBIE']
        rewards: ['[CHANCE] SET_VARIABLE -> kills::%math_%variable_{kills}%+1%']
      Prize:
        event: PLAYER_KILLS
        cooldown: 100
        requirements: ['[EVAL] %variable_{kills}% >= 900']
        rewards: ['[CHANCE] GIVE_ITEM -> Ore_Gold[2]']
`;

test("try shows which requirements passed, what fired, and the variables", async () => {
  const file = join(folderOf({ "my hunter.yml": HUNTER }), "my hunter.yml");
  const { code, output } = await menagerie(
    "try",
    file,
    ..."--event player_kills --subject zombie --times 1000".split(" "),
  );
  expect(code).toBe(0);
  expect(output).toContain('Prize: failed  [EVAL] %variable_{kills}% >= 900  ("0" >= "900")');
  expect(output).toMatch(/1000 passed +\[EVENT\] ZOMBIE/);
  expect(output).toMatch(/900 failed, 1 passed +\[EVAL\].*\n +1 fired +\[CHANCE\] GIVE_ITEM/);
  expect(output).toContain("Items given or dropped: 2 Ore_Gold\nVariables:\n  kills = 1000");
});

test("try names the author's own file in a fault", async () => {
  const file = join(folderOf({ "a.yml": HUNTER.replace("GIVE_ITEM", "GIVE_ITME") }), "a.yml");
  expect(await menagerie("try", file, "--event", "PLAYER_KILLS")).toEqual({
    code: 1,
    output: `${file}:13:29: There is no reward "GIVE_ITME". Did you mean "GIVE_ITEM"?\n`,
  });
});

test("a client hears a script, its owner is told of a failure, and the recording replays", async () => {
  const actions = {
    Roll: {
      event: "PLAYER_COMMAND",
      requirements: "[EVENT] dig",
      rewards: "[CHANCE] CONSOLE_COMMAND -> give %player% Dirt {random_1-9}",
    },
    Tell: { event: "ITEM_HELD", cooldown: 5, rewards: "[CHANCE] MESSAGE -> &a%itemstack_name%" },
    Fail: { event: "PLAYER_CHAT", rewards: "[CHANCE] ADD_EXP -> %message%" },
  };
  const files = {
    "config.json": { scriptCommands: ["give"] },
    "pet-types/companion/a.json": { Digger: { actions: { default: actions } } },
  };
  const server = await useServer(files, { recordMegabytes: 8 });
  const ada = await server.enter("Ada");
  await server.admin("/petadmin give Ada digger");
  const { pet } = await ada.do("/pet summon digger");
  await server.admin(`/petadmin trace ${pet.id}`);
  await ada.do("/dig");
  const { slot } = await until(() =>
    ada
      .heard("inventory")
      .at(-1)
      .slots.find(({ itemId }) => itemId === "Dirt"),
  );
  await ada.do(`/hold ${slot}`);
  expect((await until(() => ada.heard("message")[0])).spans).toEqual([{ text: "Dirt", color: "#55ff55" }]);
  await ada.do("words");
  expect((await until(() => ada.heard("notice")[0])).text).toContain("switched off");
  await server.stop();

  const { code, output } = await menagerie("replay", join(server.dataDir, "recordings"), "--pet", pet.id);
  expect([code, output]).toEqual([0, expect.stringContaining(pet.id)]);
});

test("the console's editor changes a pet where it stands under its code, and refuses a faulty line", () => {
  const folder = folderOf({ "pet-types/companion/hunters.yml": HUNTER });
  const editors = editorsOf(folder);
  const id = "companion/hunter";
  const edit = (Prize) => {
    const [{ revision }] = editors.read(contentWith(), "species", id).data.entries;
    return editors.save("species", { id, revision, changes: { actions: { default: { Prize } } } });
  };
  expect([edit({ rewards: ["[CHANCE] MESAGE -> hi"] }).ok, edit({ cooldown: 7 }).ok]).toEqual([false, true]);
  const saved = readFileSync(join(folder, "pet-types/companion/hunters.yml"), "utf8");
  expect(saved).toBe(HUNTER.replace("cooldown: 100", "cooldown: 7"));
});
