// The content editors. They have no chat lines: an edit is a JSON Merge Patch (RFC 7386) of what `readContent` gave.
import { z } from "zod";
import { EDIT_OPERATIONS, EDITOR_NAMES, type EditorName } from "../../shared/protocol/editing.ts";
import { refuse } from "../../shared/protocol/results.ts";
import { PET_KINDS } from "../../shared/rules/kinds.ts";
import { MAX_DEPTH } from "../content/files/syntax.ts";
import { type Command, command } from "../pets/requests/command.ts";

const NO_FOLDER = refuse("disabled", "This server has no data folder to edit.");
const CONTENT = "pets.admin.content";
/** No leading "_", which would make the file a template. */
const NAME = "[A-Za-z0-9]\\w{0,47}";
const NAME_RULE = "up to 48 letters, digits or underscores, the first not an underscore";

function isShallow(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((part) => isShallow(part, levels - 1));
}

const edit = z.strictObject({
  revision: z.string().max(64).describe('From readContent; "none" to make a new entry'),
  changes: z
    .record(z.string(), z.unknown())
    .refine((changes) => isShallow(changes, MAX_DEPTH / 2), "is nested too deeply")
    .describe("Maps merge, a list is replaced whole, and null takes a value away"),
  askFirst: z.boolean().optional().describe("Refuse, with warnings, if it affects players or a part has no effect"),
});
const editById = (pattern: string, rule: string) =>
  edit.extend({ id: z.string().regex(new RegExp(`^${pattern}$`), `must be ${rule}`) });

function editing(editor: EditorName, payload: typeof edit, help: string, permission = CONTENT): Command {
  return command(EDIT_OPERATIONS[editor], payload, {
    help,
    lines: [],
    permission,
    work: (edit) => ({
      on: "once",
      thenReload: true,
      run: ({ content, editors }, _mayRun, _reader, { actor }) =>
        editors?.save(content, editor, edit, actor) ?? NO_FOLDER,
    }),
  });
}

export const EDITING_COMMANDS: Command[] = [
  command("readContent", z.strictObject({ editor: z.enum(EDITOR_NAMES), id: z.string().max(64).optional() }), {
    help: "Read what an editor edits, with the revision that an edit must name",
    lines: [],
    permission: CONTENT,
    query: true,
    work: ({ editor, id }) => ({
      on: "once",
      run: ({ content, editors }) => editors?.read(content, editor, id) ?? NO_FOLDER,
    }),
  }),
  editing(
    "species",
    editById(`(${PET_KINDS.join("|")})/${NAME}`, `<kind>/<name>, the name ${NAME_RULE}`),
    "Make or change a species: its rarity, perks, bonuses, scale, damage, actions and the rest",
  ),
  editing("acquisition", edit, "Change fragment counts and chances, and the trader's stock"),
  editing(
    "loot",
    editById(NAME, NAME_RULE).extend({ mob: z.string().max(64).optional().describe("A mob that is to roll it") }),
    "Make or change a loot table, and so what drops eggs",
  ),
  editing("lootLuck", edit, "Change the Loot Luck blacklist"),
  editing("switches", edit, "Switch modules, trading, drops, guests and combat rules on or off"),
  // Whoever may edit roles can grant themselves anything, so this has a permission of its own.
  editing("roles", edit, "Change the roles' permissions, and who has which role", "admin.roles"),
];
