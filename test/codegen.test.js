// fixtures/unity holds what Colyseus's own generator makes. After a change to the state, make it again with:
//   npx -p @colyseus/schema@5 -p typescript@5 schema-codegen state.ts --csharp --namespace Menagerie --output unity
// in an empty folder with a copy of shared/protocol/state.ts.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { menagerie } from "./support/cli.js";
import { dataFolder } from "./support/server.js";

function codeIn(folder) {
  const code = (file) => readFileSync(join(folder, file), "utf8").replace(/^\/\/.*$/gm, "");
  return Object.fromEntries(readdirSync(folder).map((file) => [file, code(file).trim()]));
}

test("codegen writes the very classes that Colyseus's generator does, in the namespace asked for", async () => {
  const out = join(dataFolder(), "Assets", "Pets");
  expect(await menagerie("codegen", "--out", out, "--namespace", "MyGame.Pets")).toMatchObject({ code: 0 });
  const theirs = JSON.stringify(codeIn("test/fixtures/unity"));
  expect(codeIn(out)).toEqual(JSON.parse(theirs.replaceAll("namespace Menagerie", "namespace MyGame.Pets")));
});

test("codegen --plugin writes PetState and the messages of a game's own room, and nothing of the survival game", async () => {
  const out = dataFolder();
  expect(await menagerie("codegen", "--plugin", "--out", out)).toMatchObject({ code: 0 });
  const { "PetsMessages.cs": messages, ...classes } = codeIn(out);
  expect(classes).toEqual({ "PetState.cs": codeIn("test/fixtures/unity")["PetState.cs"] });
  expect(messages).toContain('public const string Events = "pets:events";');
  expect(messages).toContain('public const string TradeInvite = "pets:tradeInvite";');
  expect(messages).not.toContain("pets:mine");
});

test("codegen refuses a namespace that would not compile", async () => {
  const out = dataFolder();
  const { code, output } = await menagerie("codegen", "--out", out, "--namespace", "My Game");
  expect([code, readdirSync(out)]).toEqual([1, []]);
  expect(output).toContain("such as MyGame.Pets");
});
