// Checks extensions, and parts their data, which joins the content, from their code.
import { z } from "zod";
import { ATTRIBUTE_NAMES } from "../../shared/rules/attributes.ts";
import { commandClash } from "../commands/added.ts";
import { COMMANDS } from "../commands/table.ts";
import { type Additions, NO_ADDITIONS } from "../content/additions.ts";
import { vocabularyWith } from "../content/script/vocabulary.ts";
import { messageOf, StartupError } from "../errors.ts";
import type { CommandDefinition, Extension, RewardDefinition } from "./api.ts";

export interface Extensions {
  additions: Additions;
  commands: ReadonlyMap<string, CommandDefinition>;
  rewards: ReadonlyMap<string, RewardDefinition>;
}

const CAMEL_CASE = /^[a-z][A-Za-z0-9]{0,47}$/;
const USAGE = /^\/[a-z][a-z0-9]*( [a-z][a-z0-9]*)*( <\w+(\.\.\.)?>)*( \[\w+(\.\.\.)?\])*$/;

const code = z.custom((value) => typeof value === "function", "must be a function");
const byId = <T extends z.ZodType>(entry: T) => z.record(z.string(), entry).default({});
const content = byId(z.looseObject({}));

const EXTENSION = z.strictObject({
  name: z.string().regex(/^[A-Za-z]\w{0,47}$/, "must be a letter, and then letters, digits or underscores"),
  items: content,
  mobs: content,
  recipes: content,
  lootTables: content,
  species: content,
  attributes: byId(
    z.strictObject({
      label: z.string().min(1).max(64),
      unit: z.enum(["points", "share", "blocks", "perSecond"]),
      base: z.number().default(0),
      cap: z.number().min(0),
    }),
  ),
  commands: byId(
    z.strictObject({
      usage: z
        .string()
        .regex(USAGE, 'must be like "/sell fish <item> [note...]"')
        .refine(
          (usage) => !/\.\.\..* |[<[](requestId|__proto__)\b/.test(usage),
          "has an argument that cannot be filled",
        ),
      help: z.string().min(1),
      permission: z.string().min(1).max(100).optional(),
      run: code,
    }),
  ),
  scriptEvents: byId(z.strictObject({ subject: z.enum(["item", "mob", "text"]).optional() })),
  rewards: byId(z.strictObject({ takes: z.array(z.string()).default([]), grant: code })),
});

export function readExtensions(extensions: readonly Extension[] = []): Extensions {
  const additions = structuredClone(NO_ADDITIONS);
  for (const [index, extension] of extensions.entries()) {
    const checked = EXTENSION.safeParse(extension);
    try {
      if (!checked.success) throw new Error(`\n${z.prettifyError(checked.error)}`);
      add(additions, checked.data);
    } catch (error) {
      throw new StartupError(`Cannot use the extension ${extension?.name ?? index + 1}: ${messageOf(error)}`);
    }
  }
  return {
    additions,
    commands: new Map(extensions.flatMap(({ commands = {} }) => Object.entries(commands))),
    rewards: new Map(extensions.flatMap(({ rewards = {} }) => Object.entries(rewards))),
  };
}

function add(additions: Additions, extension: z.output<typeof EXTENSION>): void {
  const { name, items, mobs, recipes, lootTables, species } = extension;
  const file = (path: string, value: object) => put(additions.files, `${path}.json`, JSON.stringify(value, null, 2));
  for (const [folder, entries] of Object.entries({ items, mobs, recipes })) file(`${folder}/${name}`, entries);
  for (const [id, table] of Object.entries(lootTables)) file(`loot-tables/${id}`, table);
  for (const [id, each] of Object.entries(species)) file(`pet-types/${id}`, each);

  for (const [id, rule] of Object.entries(extension.attributes)) {
    // Files may write a name in any case.
    const taken = [...ATTRIBUTE_NAMES, ...Object.keys(additions.attributes)].map((each) => each.toLowerCase());
    if (taken.includes(id.toLowerCase())) throw new Error(`There is already an attribute ${id}.`);
    put(additions.attributes, camelCase(id, "fishingLuck"), { ...rule, scope: "owner" });
  }
  for (const [id, { usage, help, permission = `game.${id}` }] of Object.entries(extension.commands)) {
    const clash = commandClash(COMMANDS, additions, id, usage);
    if (clash) throw new Error(`There is already a command ${clash}.`);
    put(additions.commands, camelCase(id, "sellFish"), { usage, help, permission });
  }
  for (const [id, { subject }] of Object.entries(extension.scriptEvents)) {
    const when = `The extension ${name} reports it`;
    put(additions.events, id, { when, ...(subject && { subject }), ...(subject === "item" && { topics: ["item"] }) });
  }
  for (const [id, { takes }] of Object.entries(extension.rewards)) {
    put(additions.rewards, id, { takes, does: `What the extension ${name} makes of it`, steps: 20, added: true });
  }
  vocabularyWith(additions);
}

function camelCase(name: string, example: string): string {
  if (!CAMEL_CASE.test(name) || name in Object.prototype)
    throw new Error(`"${name}" is not a name such as ${example}.`);
  return name;
}

function put<T>(entries: Record<string, T>, key: string, value: T): void {
  if (Object.hasOwn(entries, key)) throw new Error(`Another extension already has ${key}.`);
  entries[key] = value;
}
