import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { unwrap } from "../../server/content/resolve/conform.ts";
import { references } from "../../server/content/schemas/fields.ts";
import { SCHEMAS } from "../../server/content/schemas/sections.ts";
import { ATTRIBUTES } from "../../shared/rules/attributes.ts";
import { PERKS, STATS } from "../../shared/rules/powers.ts";
import { table } from "../support/markdown.js";
import { contentOf } from "./loading.js";

const HEADINGS = {
  config: "config.json",
  "pet-types": "A species: pet-types/\\<kind>/\\<name>",
  "stat-pool": "stat-pool.json",
  "skill-trees": "A skill tree: skill-trees/\\<id>",
  acquisition: "acquisition.json",
  loot_luck_blacklist: "loot_luck_blacklist.json",
  items: "An item: items/",
  recipes: "A recipe: recipes/",
  mobs: "A mob: mobs/",
  "loot-tables": "A loot table: loot-tables/\\<id>",
  worlds: "A world: worlds/\\<id>",
};
const TABLED = { attribute: ATTRIBUTES, perk: PERKS, stat: STATS };

const code = (text) => `\`${text}\``;

function typeOf(schema) {
  if (schema instanceof z.ZodEnum) {
    const [name] = Object.entries(TABLED).find(([, rows]) => `${Object.keys(rows)}` === `${schema.options}`) ?? [];
    return name ?? schema.options.join(", ");
  }
  if (schema instanceof z.ZodArray) return `list of: ${typeOf(schema.element)}`;
  if (schema instanceof z.ZodBoolean) return "true or false";
  if (schema instanceof z.ZodString) return references.has(schema) ? `${references.get(schema).to} id` : "text";
  if (!(schema instanceof z.ZodNumber)) return "keys";
  const { type, minimum, exclusiveMinimum, maximum } = z.toJSONSchema(schema);
  const noun = type === "integer" ? "whole number" : "number";
  const lowest = minimum === undefined ? `above ${exclusiveMinimum}` : `from ${minimum}`;
  return minimum < 0 ? noun : `${noun} ${lowest}${maximum < 1e9 ? ` to ${maximum}` : ""}`;
}

function shown(value) {
  const json = JSON.stringify(value);
  return json.length > 60 ? "as shipped" : code(json);
}

function rowsOf(field, path, parents) {
  const schema = unwrap(field);
  const inner = schema instanceof z.ZodArray ? schema.element : schema;
  if (parents.includes(inner)) return [[code(path), "list of containers", "", "Each like `Container`"]];
  const within = [...parents, inner];
  let children = [];
  if (inner instanceof z.ZodObject) {
    const prefix = path && `${path}${inner === schema ? "" : "[]"}.`;
    children = Object.entries(inner.shape).flatMap(([key, child]) => rowsOf(child, prefix + key, within));
  } else if (inner instanceof z.ZodRecord) {
    const key = typeOf(inner.keyType)
      .replace(/^text$/, "name")
      .replace(/^common.*/, "rarity")
      .replace(/^melee.*/, "damage type");
    children = rowsOf(inner.valueType, `${path}.<${key}>`, within);
  }
  const { success, data } = z.safeParse(field, undefined);
  const hasDefault = data !== undefined && (children.length === 0 || Array.isArray(data));
  const isRequired = !success && !path.endsWith(">");
  const row = [
    code(path),
    typeOf(schema),
    hasDefault ? shown(data) : isRequired ? "required" : "",
    (field.description ?? "").replace(/[<*]/g, "\\$&"),
  ];
  return children.length > 0 && !field.description ? children : [row, ...children];
}

function reference() {
  return `${[
    "# Content reference",
    "Every field of every content file; [content.md](content.md) explains how the files fit together. A field that is\nrequired can still be left out of a file that overrides a shipped entry. This page is generated from the schemas:\nafter changing one, run `npx vitest run test/content/docs.test.js --update`.",
    ...Object.entries(HEADINGS).flatMap(([section, heading]) => [
      `## ${heading}`,
      table(["Field", "Takes", "Default", "Meaning"], rowsOf(SCHEMAS[section], "", [])),
    ]),
    "## Attributes",
    "A share is a fraction in `statCaps`, in stat pools and in this table. It is a percent in `bonuses` and `perkScaling`.",
    table(
      ["Attribute", "Shown as", "Unit", "Applies to", "Base", "Default cap", "Rolled as the stat"],
      Object.entries(ATTRIBUTES).map(([name, { label, unit, scope, base, cap }]) => {
        const stats = Object.keys(STATS).filter((stat) => STATS[stat] === name);
        return [code(name), label, unit, scope, base, cap, stats.map(code).join(", ")];
      }),
    ),
    "## Perks",
    table(
      ["Perk", "Attribute", "Fixed part", "Per level"],
      Object.entries(PERKS).map(([name, { attribute, flat = 0, perLevel }]) => [
        code(name),
        code(attribute),
        flat,
        perLevel,
      ]),
    ),
  ].join("\n\n")}\n`;
}

test("the reference tables match the schemas", async () => {
  await expect(reference()).toMatchFileSnapshot("../../docs/content-reference.md");
});

test("the manual's examples load together", () => {
  const manual = readFileSync(new URL("../../docs/content.md", import.meta.url), "utf8");
  const examples = [...manual.matchAll(/```\w+\r?\n((?:#|\/\/) data\/(\S+)[\s\S]*?)```/g)];
  const content = contentOf(Object.fromEntries(examples.map(([, text, path]) => [path, text])));
  expect(content.species.get("companion/imp").fragment).toMatchObject({ mob: "imp", required: 50 });
});
