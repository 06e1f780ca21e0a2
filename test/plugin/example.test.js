// The example's own process, played through the client's wrapper and by the tutorial's code.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { CloseCode } from "@colyseus/sdk";
import { expect, test } from "vitest";
import { petsOf } from "../../client-sdk/index.ts";
import { WORLD_COMMANDS } from "../../server/survival/commands/player-commands.ts";
import { SURVIVAL_REQUESTS } from "../../shared/protocol/plugin.ts";
import { useDungeon } from "../support/dungeon.js";
import { examplesIn } from "../support/markdown.js";
import { until } from "../support/server.js";

const TUTORIAL = "docs/pets-in-your-room.md";

test("the wrapper follows a player's pets through a lost answer, a second room and a late start, and the tutorial's bot plays", async () => {
  const dungeon = await useDungeon();
  const env = { ...process.env, DUNGEON_URL: dungeon.url };
  const bot = promisify(execFile)(process.execPath, ["--input-type=module", "-e", examplesIn(TUTORIAL)["bot.js"]], {
    env,
  });
  const { room, pets } = await dungeon.enter("Ada", "create");
  expect(pets.me).toMatchObject({ name: "Ada", inventory: { length: 3 }, attributes: { maxHealth: 100 } });
  const statuses = new Set();
  pets.on("change", ({ status }) => statuses.add(status));

  // Done twice, the second `use` would summon the duck that the first had hatched.
  Object.assign(room.reconnection, { minUptime: 0, minDelay: 10, delay: 10 });
  const hatching = pets.use({ slot: 0 });
  room.connection.close(CloseCode.MAY_TRY_RECONNECT);
  expect(await hatching).toMatchObject({ ok: true, data: { action: "hatched" } });
  await until(() => pets.me.pets.size === 1);
  expect([...pets.me.pets.values()]).toMatchObject([{ species: "collector/duck", summoned: false }]);
  expect(statuses).toEqual(new Set(["reconnecting", "here"]));

  const left = pets.next("petsLeft");
  const second = await dungeon.join("Ada", "create");
  await new Promise((resolve) => second.onMessage("pets:events", resolve));
  await left;
  expect([pets.status, pets.me.pets.size, pets.me.inventory]).toEqual(["away", 0, []]);
  expect(await pets.summon({ pet: "duck" })).toMatchObject({ ok: false, code: "offline" });
  await expect(pets.ready()).rejects.toMatchObject({ code: "offline" });

  const late = petsOf(second);
  await late.ready();
  expect(late.me.pets.size).toBe(1);
  await second.leave();
  expect([late.status, (await late.inventory()).code]).toEqual(["closed", "no_answer"]);

  expect((await bot).stdout).toMatch(/Hatched collector\/duck\n.* follows you\nFetched 1 coin/);
  await room.leave();
  expect(await dungeon.stop()).toBe(0);
  expect(dungeon.output()).not.toMatch(/error/i);
}, 90_000);

test("the requests that the wrapper leaves out are those of the survival game", () => {
  expect([...SURVIVAL_REQUESTS].sort()).toEqual(WORLD_COMMANDS.map(({ name }) => name).sort());
});

test("each step of the tutorial is the example's own code", () => {
  const squeezed = (code) => code.replace(/\s+/g, " ");
  const steps = [...readFileSync(TUTORIAL, "utf8").matchAll(/^```ts\n(?:\/\/ ([\w/.-]+)\n)?(.*?)^```/gms)];
  expect(steps.length).toBeGreaterThan(5);
  for (const [, file, code] of steps) {
    const source = squeezed(readFileSync(`examples/dungeon/${file}`, "utf8"));
    for (const part of code.split(/^ *\/\/ …$/m)) expect(source).toContain(squeezed(part).trim());
  }
});

test("the reference names every option of the plugin", () => {
  const [options] = /^export interface PetsOptions \{.*?^\}/ms.exec(readFileSync("server/plugin/options.ts", "utf8"));
  const names = [...options.matchAll(/^ {2,4}(\w+)\??[(:]/gm)].map(([, name]) => name);
  const page = readFileSync("docs/plugin.md", "utf8");
  expect(names).toContain("walkable");
  expect(names.filter((name) => !new RegExp(`[\`.]${name}\\b`).test(page))).toEqual([]);
});
