import { expect, test } from "vitest";
import { COMMANDS } from "../server/commands/table.ts";
import { isAllowed } from "../server/pets/permissions.ts";
import { usagesOf } from "../server/pets/requests/usage.ts";
import { ALIASES } from "../shared/protocol/aliases.ts";
import { REFUSALS } from "../shared/protocol/results.ts";
import { code, table } from "./support/markdown.js";
import { testRegistry } from "./support/registry.js";

const KINDS = ["/pet", "/combatpet", "/mount", "/companion"];

/** A usage that every kind of pet has is written once. */
function shortened(usages) {
  const short = usages.map((usage) => {
    const rest = usage.replace(/^\S+/, "");
    return KINDS.every((kind) => usages.includes(kind + rest)) ? `/<kind>${rest}` : usage;
  });
  return [...new Set(short)];
}

test("docs/commands.md is what the command table says; update it with vitest --update", async () => {
  const rig = testRegistry();
  const helps = new Map((await rig.admin("/help")).data.commands.map(({ usage, help }) => [usage, help]));
  const isForPlayers = ({ permission }) => isAllowed(rig.registry.content.config, { id: "", roles: [] }, permission);
  const cellsOf = (command) => {
    const usages = usagesOf(command).map(({ text }) => text);
    return [
      shortened(usages).map(code).join("<br>"),
      command.help ?? helps.get(usages[0]),
      code(`${command.name} {${Object.keys(command.payload.shape).join(", ")}}`),
    ];
  };
  const HEADS = ["Command", "Does", "Request"];
  const named = (prefix) => COMMANDS.filter(({ name, permission }) => permission === prefix + name);
  const [aboutPets, aboutTheGame] = [named("pets.use."), named("game.")];
  expect(new Set([...aboutPets, ...aboutTheGame])).toEqual(new Set(COMMANDS.filter(isForPlayers)));
  const operations = COMMANDS.filter((command) => !isForPlayers(command));
  const isTyped = (command) => usagesOf(command).length > 0;

  await expect(`# Commands

This generated page lists every chat command, with the typed request that does the same. Put a name that has spaces in
double quotes. \`<pet>\` is a pet's id, \`kind/name\`, a bare species name, or else the pet's own name. A name prefers
collectors and, of several copies, the highest level. \`/<kind>\` is any of ${KINDS.map(code).join(", ")}.

Aliases: ${[...ALIASES].map(([alias, word]) => `${code(`/${alias}`)} for ${code(`/${word}`)}`).join(", ")}.

## For players

Each of these needs the permission \`pets.use.<request>\`, such as \`pets.use.summon\`.

${table(HEADS, aboutPets.map(cellsOf))}

Each of these needs \`game.<request>\`.

${table(HEADS, aboutTheGame.map(cellsOf))}

## For operators

${table(
  [...HEADS, "Permission"],
  operations.filter(isTyped).map((command) => [...cellsOf(command), code(command.permission)]),
)}

These have no chat command.

${table(
  ["Does", "Request", "Permission"],
  operations
    .filter((command) => !isTyped(command))
    .map((command) => [...cellsOf(command).slice(1), code(command.permission)]),
)}

## Refusals

${table(
  ["Code", "Means"],
  Object.entries(REFUSALS).map(([name, meaning]) => [code(name), meaning]),
)}
`).toMatchFileSnapshot("../docs/commands.md");
});
