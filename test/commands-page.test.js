import { expect, test } from "vitest";
import { COMMANDS } from "../server/commands/table.ts";
import { isAllowed } from "../server/pets/permissions.ts";
import { usagesOf } from "../server/pets/requests/usage.ts";
import { ALIASES } from "../shared/protocol/aliases.ts";
import { REFUSALS } from "../shared/protocol/results.ts";
import { table } from "./support/markdown.js";
import { testRegistry } from "./support/registry.js";

const code = (text) => `\`${text}\``;

test("docs/commands.md is what the command table says; update it with vitest --update", async () => {
  const rig = testRegistry();
  const helps = new Map((await rig.admin("/help")).data.commands.map(({ usage, help }) => [usage, help]));
  const isForPlayers = ({ permission }) => isAllowed(rig.registry.content.config, { id: "", roles: [] }, permission);
  const section = (commands) =>
    table(
      ["Command", "Does", "Request", "Permission"],
      commands.map((command) => {
        const usages = usagesOf(command).map(({ text }) => text);
        const request = `${command.name} {${Object.keys(command.payload.shape).join(", ")}}`;
        return [
          usages.map(code).join("<br>") || "None",
          command.help ?? helps.get(usages[0]),
          code(request),
          code(command.permission),
        ];
      }),
    );

  await expect(`# Commands

Chat lines, typed requests and \`POST /api/admin/command\` reach the same handlers. A line without a slash is chat.
Put a name that has spaces in double quotes. \`<pet>\` is a pet's id, \`kind/name\`, a bare species name, or else the
pet's own name. A name prefers collectors and, of several copies, the highest level.

Aliases: ${[...ALIASES].map(([alias, word]) => `${code(`/${alias}`)} for ${code(`/${word}`)}`).join(", ")}.

## For players

${section(COMMANDS.filter(isForPlayers))}

## For operators

${section(COMMANDS.filter((command) => !isForPlayers(command)))}

## Refusals

${table(
  ["Code", "Means"],
  Object.entries(REFUSALS).map(([name, meaning]) => [code(name), meaning]),
)}
`).toMatchFileSnapshot("../docs/commands.md");
});
