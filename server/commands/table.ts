// Every command, for chat, typed requests and the admin API alike.

import { z } from "zod";
import { ok, refuse } from "../../shared/protocol/results.ts";
import { type Additions, NO_ADDITIONS } from "../content/additions.ts";
import { type MessageKey, t } from "../content/text.ts";
import { ABILITY_COMMANDS } from "../pets/commands/ability-commands.ts";
import { BACKPACK_COMMANDS } from "../pets/commands/backpack-commands.ts";
import { BAG_COMMANDS } from "../pets/commands/bag-commands.ts";
import { BREEDING_COMMANDS } from "../pets/commands/breeding-commands.ts";
import { COOLDOWN_COMMANDS } from "../pets/commands/cooldown-commands.ts";
import { FINDING_COMMANDS } from "../pets/commands/finding-commands.ts";
import { GAME_SERVER_COMMANDS } from "../pets/commands/game-server-commands.ts";
import { GROWTH_ADMIN_COMMANDS } from "../pets/commands/growth-admin-commands.ts";
import { GROWTH_COMMANDS } from "../pets/commands/growth-commands.ts";
import { LANGUAGE_COMMANDS } from "../pets/commands/language-command.ts";
import { PET_ADMIN_COMMANDS } from "../pets/commands/pet-admin-commands.ts";
import { PET_COMMANDS } from "../pets/commands/pet-commands.ts";
import { REPORT_COMMAND } from "../pets/commands/report-command.ts";
import { SCRIPT_COMMANDS } from "../pets/commands/script-commands.ts";
import { TRADE_COMMANDS } from "../pets/commands/trade-commands.ts";
import type { CommandTable } from "../pets/requests/command.ts";
import { type Command, command, type Line } from "../pets/requests/command.ts";
import { canonicalWord, usagesOf } from "../pets/requests/usage.ts";
import { WORLD_ADMIN_COMMANDS } from "../survival/commands/admin-commands.ts";
import { BLOCK_COMMANDS } from "../survival/commands/block-commands.ts";
import { WORLD_COMMANDS } from "../survival/commands/player-commands.ts";
import { ADD_PLAYER_COMMAND } from "./add-player.ts";
import { addedCommands } from "./added.ts";
import { EDITING_COMMANDS } from "./editing-commands.ts";
import { INSTANCE_COMMANDS } from "./instance-commands.ts";
import { MODERATION_COMMANDS, rolesCommand } from "./moderation-commands.ts";
import { RANKINGS_COMMAND } from "./rankings-command.ts";
import { SERVER_COMMANDS } from "./server-commands.ts";

/** The browser client opens the console for these. Any other gets the commands that do the same. */
const ADMIN_WINDOWS = ["/petadmin", "/pet admin", "/pet create", "/spadmin"];

const HELP: Command = command("help", z.strictObject({ topic: z.string().max(64).optional() }), {
  lines: ["/help [topic]", ...ADMIN_WINDOWS.map((line): Line => [line, { topic: "petadmin" }])],
  permission: "game.help",
  query: true,
  work: ({ topic = "" }) => ({
    on: "once",
    run(server, mayUse, reader) {
      const start = `/${canonicalWord(topic.replace(/^\//, ""))}`;
      const commands = tableFor(server.content)
        .commands.filter((each) => mayUse(each) && (each !== HELP || !topic))
        .flatMap((each) =>
          usagesOf(each).map(({ text }) => ({
            usage: text,
            help: each.help ?? t(reader, `command.${each.name}` as MessageKey),
          })),
        )
        .filter(({ usage }) => usage.startsWith(start));
      if (commands.length === 0) return refuse("unknown_command", t(reader, "refused.noCommands", { start }));
      return ok(commands.map(({ usage, help }) => `${usage}: ${help}`).join("\n"), { commands });
    },
  }),
});

export const COMMANDS: readonly Command[] = [
  ...PET_COMMANDS,
  ...GROWTH_COMMANDS,
  ...FINDING_COMMANDS,
  ...ABILITY_COMMANDS,
  ...BACKPACK_COMMANDS,
  ...BREEDING_COMMANDS,
  RANKINGS_COMMAND,
  ...TRADE_COMMANDS,
  ...BAG_COMMANDS,
  ...WORLD_COMMANDS,
  ...LANGUAGE_COMMANDS,
  ...SCRIPT_COMMANDS,
  ...COOLDOWN_COMMANDS,
  ...PET_ADMIN_COMMANDS,
  ...GROWTH_ADMIN_COMMANDS,
  ...WORLD_ADMIN_COMMANDS,
  ...BLOCK_COMMANDS,
  REPORT_COMMAND,
  ADD_PLAYER_COMMAND,
  ...GAME_SERVER_COMMANDS,
  ...MODERATION_COMMANDS,
  rolesCommand((content) => tableFor(content).commands),
  ...SERVER_COMMANDS,
  ...INSTANCE_COMMANDS,
  ...EDITING_COMMANDS,
  HELP,
];

const TABLES = new WeakMap<Additions, CommandTable>();

/** Our own commands, and those of the content's extensions. */
export function tableFor({ additions = NO_ADDITIONS }: { additions?: Additions }): CommandTable {
  const known = TABLES.get(additions);
  if (known) return known;
  const added = addedCommands(additions);
  // Where both have a name or a line, the extension's wins. Ours keeps the lines that are left.
  const commands = [...COMMANDS.filter(({ name }) => !Object.hasOwn(additions.commands, name)), ...added];
  const usages = [...added, ...COMMANDS].flatMap(usagesOf).sort((a, b) => b.words.length - a.words.length);
  const table = { commands, usages };
  TABLES.set(additions, table);
  return table;
}
