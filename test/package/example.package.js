// The example as somebody else's game: built against the tarball, on an older Colyseus.
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { useDungeon } from "../support/dungeon.js";
import { until, writeFiles } from "../support/server.js";
import { install, run, SOURCES } from "./installing.js";

const packageIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

test("the dungeon builds with strict types and plays, on another release of Colyseus than the checkout's", async () => {
  const scratch = mkdtempSync(join(tmpdir(), "menagerie-example-"));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true }));
  const game = join(scratch, "game");
  // The core is the oldest that the package allows. An older schema library cannot type a map inside a map.
  const oldest = [
    ["@colyseus/core", packageIn(".").peerDependencies["@colyseus/core"].slice(1)],
    ["@colyseus/schema", "5.0.21"],
  ];
  const theirs = [...oldest, ["@colyseus/ws-transport", "0.18.2"], ["@colyseus/sdk", "0.18.2"]];
  const flags = ["--save-exact", ...theirs.map((each) => each.join("@")), "express"];
  await install(await SOURCES["npm pack"](scratch), game, { flags });
  for (const [name, version] of oldest) {
    expect(packageIn(join(game, "node_modules", name)).version).toBe(version);
    expect(packageIn(join("node_modules", name)).version).not.toBe(version);
    expect(existsSync(join(game, "node_modules/menagerie/node_modules", name))).toBe(false);
  }

  cpSync(join(game, "node_modules/menagerie/examples/dungeon"), join(game, "src"), { recursive: true });
  const strict = { strict: true, noUncheckedIndexedAccess: true, exactOptionalPropertyTypes: true, skipLibCheck: true };
  const output = { target: "ES2023", module: "NodeNext", rewriteRelativeImportExtensions: true, outDir: "built" };
  const compilerOptions = { ...strict, ...output, rootDir: "src", types: ["node"] };
  writeFiles(game, { "tsconfig.json": { compilerOptions, include: ["src"] } });
  await run(game, process.execPath, resolve("node_modules/typescript/bin/tsc"));
  const root = join(game, "src/page");
  await build({ configFile: false, logLevel: "silent", root, build: { outDir: join(game, "built/public") } });

  const dungeon = await useDungeon(join(game, "built/main.js"));
  expect(await (await fetch(dungeon.url)).text()).toContain("<canvas>");
  const { room, pets, hero } = await dungeon.enter("Ada");
  expect(await pets.use({ slot: 0 })).toMatchObject({ ok: true, data: { action: "hatched" } });
  const fetched = pets.next("pickup");
  await pets.summon({ pet: "duck" });
  expect(await fetched).toMatchObject({ itemId: "coin" });
  await until(() => hero().purse.get("coin") > 0);
  expect([...room.state.pets.values()]).toMatchObject([{ species: "collector/duck", owner: room.sessionId }]);
  await room.leave();
  expect(await dungeon.stop()).toBe(0);
  await run(game, "npx", "--no", "menagerie", "audit", "--data", dungeon.dataDir);
}, 900_000);
