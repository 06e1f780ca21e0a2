import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { unwrap } from "../../server/content/resolve/conform.ts";
import { references } from "../../server/content/schemas/fields.ts";
import { SCHEMAS } from "../../server/content/schemas/sections.ts";
import { ATTRIBUTES } from "../../shared/rules/attributes.ts";
import { PERKS, STATS } from "../../shared/rules/powers.ts";
import { code, table } from "../support/markdown.js";
import { contentOf } from "./loading.js";

const HEADINGS = {
  "pet-types": "A species: pet-types/\\<kind>/\\<name>",
  config: "config.json",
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

function typeOf(schema) {
  if (schema instanceof z.ZodEnum) {
    const [name] = Object.entries(TABLED).find(([, rows]) => `${Object.keys(rows)}` === `${schema.options}`) ?? [];
    return name ?? schema.options.join(", ");
  }
  if (schema instanceof z.ZodUnion) return schema.options.map(typeOf).join(", or ");
  if (schema instanceof z.ZodLiteral) return [...schema.values].join(", ");
  if (schema instanceof z.ZodArray) return `list: ${typeOf(schema.element)}`;
  if (schema instanceof z.ZodBoolean) return "boolean";
  if (schema instanceof z.ZodString) return references.has(schema) ? `${references.get(schema).to} id` : "text";
  if (!(schema instanceof z.ZodNumber)) return "keys";
  const { type, minimum, exclusiveMinimum, maximum } = z.toJSONSchema(schema);
  if (minimum < 0) return `${type}, any sign`;
  if (minimum === undefined) return `${type} above ${exclusiveMinimum}${maximum < 1e9 ? ` to ${maximum}` : ""}`;
  if (maximum < 1e9) return `${type} ${minimum}–${maximum}`;
  return minimum === 0 ? type : `${type} from ${minimum}`;
}

function shown(value) {
  const json = JSON.stringify(value);
  if (json === "[]" || json === '""') return "";
  return json.length > 60 ? "as shipped" : code(json);
}

const keyOf = (record) =>
  typeOf(record.keyType)
    .replace(/^text$/, "name")
    .replace(/^common.*/, "rarity")
    .replace(/^melee.*/, "damage type");

/** A field and all that is within it, as `{path, takes, byDefault, meaning}` each. */
function rowsOf(field, path, parents = []) {
  const schema = unwrap(field);
  const inner = schema instanceof z.ZodArray ? schema.element : schema;
  if (parents.includes(inner)) return [{ path, takes: "list", byDefault: "", meaning: "Each like `Container`" }];
  const within = [...parents, inner];
  const meaning = (field.description ?? "").replace(/[<*]/g, "\\$&");
  let children = [];
  if (inner instanceof z.ZodObject) {
    const prefix = path && `${path}${inner === schema ? "" : "[]"}.`;
    children = Object.entries(inner.shape).flatMap(([key, child]) => rowsOf(child, prefix + key, within));
  } else if (inner instanceof z.ZodRecord) {
    children = rowsOf(inner.valueType, `${path}.<${keyOf(inner)}>`, within);
    // A map of plain values needs only one row.
    if (children.length === 1 && !children[0].meaning) return [{ ...children[0], meaning }];
  }
  const { success, data } = z.safeParse(field, undefined);
  const hasDefault = data !== undefined && (children.length === 0 || Array.isArray(data));
  const isRequired = !success && !path.endsWith(">");
  const byDefault = hasDefault ? shown(data) : isRequired ? "required" : "";
  const row = { path, takes: typeOf(schema), byDefault, meaning };
  return children.length > 0 && !meaning ? children : [row, ...children];
}

/** Groups of keys that several files have: the path of each where it is listed in full, and what to call that place. */
const SHARED = [
  ["pet-types", "variants", "a species' `variants`"],
  ["pet-types", "look", "a species' `look`"],
  ["pet-types", "abilities", "a species' `abilities`"],
  ["pet-types", "item-info", "a species' `item-info`"],
  ["config", "combatBalance", "config.json's `combatBalance`"],
];

/** Puts a pointer in the place of a shared group's rows, but keeps each row that says something new. */
function withoutRepeats(section, rows) {
  for (const [home, name, place] of SHARED) {
    const listed = rowsOf(SCHEMAS[home], "").filter(({ path }) => path.startsWith(`${name}.`));
    const groupOf = ({ path }) => path.match(`^(.*\\.)?${name}(?=\\.)`)?.[0];
    const repeats = (row) =>
      groupOf(row) &&
      (section !== home || groupOf(row) !== name) &&
      listed.some(
        (first) =>
          row.path.endsWith(first.path) &&
          ["takes", "byDefault", "meaning"].every((column) => ["", first[column]].includes(row[column])),
      );
    const pointers = new Map();
    for (const path of new Set(rows.filter(repeats).map(groupOf))) {
      const { meaning = "" } = rows.find((row) => row.path === path) ?? {};
      pointers.set(path, { path, takes: `as ${place}`, byDefault: "", meaning });
    }
    const pointed = rows.map((row) => pointers.get(repeats(row) ? groupOf(row) : row.path) ?? row);
    rows = [...new Set(pointed)];
  }
  return rows;
}

/** Neighbours in one group that differ only in name share a row. */
function cellsOf(rows) {
  const groupOf = ({ path }) => path.slice(0, path.lastIndexOf(".") + 1);
  const runs = [];
  for (const row of rows) {
    const [last] = runs.at(-1) ?? [];
    const isAlike = last && !last.meaning && !row.meaning && last.takes === row.takes;
    if (isAlike && groupOf(last) === groupOf(row) && last.byDefault === row.byDefault) runs.at(-1).push(row);
    else runs.push([row]);
  }
  return runs.map((run) => {
    const [{ takes, byDefault, meaning }] = run;
    return [run.map(({ path }) => code(path)).join(", "), takes, byDefault, meaning];
  });
}

function attributes() {
  const named = (holds) => Object.entries(ATTRIBUTES).filter(([, attribute]) => holds(attribute));
  const ofPets = named(({ scope }) => scope === "pet").map(([name]) => code(name));
  const bases = named(({ base }) => base !== 0).map(([name, { base }]) => `${code(name)} (${base})`);
  const perksOf = (name) =>
    Object.entries(PERKS)
      .filter(([, { attribute }]) => attribute === name)
      .map(
        ([perk, { flat, perLevel }]) =>
          `${code(perk)}: ${[flat, perLevel && `${perLevel}/level`].filter(Boolean).join(" + ")}`,
      );
  const rows = Object.entries(ATTRIBUTES).map(([name, { label, unit, cap }]) => {
    const stats = Object.keys(STATS).filter((stat) => STATS[stat] === name);
    return [code(name), label, unit, cap, stats.map(code).join(", "), perksOf(name).join(", ")];
  });
  return [
    "A share is a fraction in `statCaps`, in stat pools and under Cap. It is a percent in `bonuses`, in `perkScaling` and under Perk.",
    `Each attribute applies to the owner, except that these apply to the pet: ${ofPets.join(", ")}.\nEach starts at 0, except ${bases.join(", ")}.`,
    table(["Attribute", "Shown as", "Unit", "Cap", "Stat", "Perk"], rows),
  ];
}

function reference() {
  return `${[
    "# Content reference",
    "This generated page lists every field of every [content file](content.md). A number is 0 or more unless its row says\notherwise. A required field can be left out of a file that overrides a shipped entry.",
    ...Object.entries(HEADINGS).flatMap(([section, heading]) => [
      `## ${heading}`,
      table(["Field", "Takes", "Default", "Meaning"], cellsOf(withoutRepeats(section, rowsOf(SCHEMAS[section], "")))),
    ]),
    "## Attributes",
    ...attributes(),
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
