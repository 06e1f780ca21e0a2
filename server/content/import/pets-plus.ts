// A Pets+ config.json: global settings, and pet types that become account-bound combat pets with perks.
import { z } from "zod";
import type { Content } from "../content.ts";
import { type Place, quote } from "../fault.ts";
import { SPECIES_ALIASES, SWITCHED_GROWTH, translateSpecies } from "../files/dialects.ts";
import { type Field, fieldOf, fieldsOf, type MapNode, scalarNode, type TreeNode, textAt } from "../files/tree.ts";
import { shippedLayer } from "../load.ts";
import { mobLike } from "../names.ts";
import type { Scope } from "../resolve/conform.ts";
import { NO_POOL } from "../resolve/species.ts";
import { configSchema } from "../schemas/config.ts";
import { speciesSchema } from "../schemas/species.ts";
import { acceptedValues, type ImportPlan, type Values } from "./plan.ts";

const settingsSchema = configSchema.pick({
  xpBlacklist: true,
  xpFromOwnerHit: true,
  xpOnlyOnKill: true,
  transferLevelMultiplier: true,
  enableTransfers: true,
  perkScaling: true,
  rarityMaxLevels: true,
});

const petSchema = speciesSchema.pick({
  entityType: true,
  displayName: true,
  rarity: true,
  maxLevel: true,
  perks: true,
  defaultScale: true,
  scalePerLevel: true,
  baseDamage: true,
  damagePerLevel: true,
  followOffset: true,
  attacksMobs: true,
  showLevelInNameplate: true,
  deathCooldown: true,
  xpPerHit: true,
  animationDuration: true,
});

/** Where what Pets+ assumes differs from what we do. */
const THEIR_DEFAULTS = { binding: "account", statPool: NO_POOL, baseDamage: 10, damagePerLevel: 0 };
const WEBHOOK_KEYS = ["discordwebhookurl", "showlogs"];

const PET_KEYS = [
  ...Object.keys(petSchema.shape),
  ...Object.keys(SPECIES_ALIASES),
  ...Object.keys(SWITCHED_GROWTH).map((key) => `${key}Value`),
];
/** Any pet plugin might have these. */
const COMMON_KEYS = ["displayName", "rarity", "maxLevel", "damage", "baseDamage"];

export function petsPlusKeys(root: MapNode): string[] {
  const settings = [...Object.keys(settingsSchema.shape), ...WEBHOOK_KEYS].filter((key) => fieldOf(root, key));
  const holders = root.fields.filter(holdsPets);
  const pets = holders.flatMap(({ node }) => petsIn(node));
  const ofPets = PET_KEYS.filter((key) => pets.some(({ node }) => fieldOf(node, key)));
  if (settings.length === 0 && ofPets.every((key) => COMMON_KEYS.includes(key))) return [];
  return [...settings, ...holders.map(({ key }) => key), ...ofPets];
}

export function planPetsPlus(root: MapNode, content: Content, scope: Scope): ImportPlan {
  const files = new Map<string, Values>();
  const note = (place: Place, cause: string) => scope.faults.push({ ...place, cause });
  const webhooks = root.fields.filter(({ key }) => WEBHOOK_KEYS.includes(key.toLowerCase()));
  for (const { key, place } of webhooks)
    note(place, `${key} is not carried over: set it in config.json when this server should post.`);
  const fields = root.fields.filter((field) => !holdsPets(field) && !webhooks.includes(field));
  const settings = acceptedValues("config", { ...root, fields }, settingsSchema, scope);
  if (Object.keys(settings).length > 0) files.set("config", settings);

  for (const { key, place, node } of root.fields.filter(holdsPets).flatMap((field) => petsIn(field.node))) {
    const word = key
      .replace(/\W+/g, "_")
      .replace(/^_+|_+$/g, "")
      .slice(0, 40);
    const itemId = `Egg_PetsPlus_${word}`;
    const namesake = content.species.get(`combat/${word.toLowerCase()}`);
    const isTaken = namesake !== undefined && namesake.itemId.toLowerCase() !== itemId.toLowerCase();
    const id = `combat/${word.toLowerCase()}${isTaken ? "_plus" : ""}`;
    if (!word || node.kind !== "map" || !PET_KEYS.some((each) => fieldOf(node, each)) || files.has(`pet-types/${id}`)) {
      note(place, `${quote(key)} is not carried over: a pet type needs settings, and a name of its own in A to Z.`);
      continue;
    }
    if (isTaken) note(place, `${namesake.id} is another species here, so ${key} becomes ${id}.`);
    else if (word !== key) note(place, `${quote(key)} becomes ${id}, and its egg ${itemId}.`);
    const values = { ...THEIR_DEFAULTS, itemId, ...petValues(id, node, content, scope) };
    files.set(`pet-types/${id}`, { ...withoutShipped(id, values), ...values });
  }
  return { format: "Pets+", files, notes: scope.faults };
}

/** Pet types are known by their shape, whatever the key above them. */
function holdsPets({ key, node }: Field): boolean {
  return /^pet(s|_?types)$/i.test(key) || petsIn(node).some((pet) => fieldOf(pet.node, "entityType"));
}

function petsIn(node: TreeNode): readonly Field[] {
  if (node.kind !== "list") return fieldsOf(node);
  return node.items.map((item) => {
    const name = ["id", "key", "name"].map((key) => fieldOf(item, key)).find(Boolean);
    const pet = item.kind === "map" ? { ...item, fields: item.fields.filter((field) => field !== name) } : item;
    return { key: textAt(item, [name?.key ?? "entityType"]) ?? "", place: item.place, node: pet };
  });
}

function petValues(id: string, pet: MapNode, content: Content, scope: Scope): Values {
  // In Pets+ an amount without its switch is switched off.
  const switches = Object.keys(SWITCHED_GROWTH)
    .filter((key) => !fieldOf(pet, key))
    .map((key) => ({ key, place: pet.place, node: scalarNode(false, pet.place) }));
  const translated = translateSpecies({ ...pet, fields: [...pet.fields, ...switches] }, scope.faults);
  const entityType = fieldOf(translated, "entityType");
  const entity = textAt(translated, ["entityType"]);
  const mob = entity === undefined ? undefined : mobLike(entity, content.mobs.keys());
  if (entityType && entity !== undefined && !mob) {
    const cause = `No mob here is like ${quote(entity)}, so ${id} has a plain look. Give it a "look" of its own.`;
    scope.faults.push({ ...entityType.node.place, cause });
  }
  const fields = translated.fields.filter((field) => field !== entityType);
  const values = acceptedValues(id, { ...translated, fields }, petSchema, scope);
  const perks = [...new Set(z.array(z.string()).default([]).parse(values.perks))];
  return { ...(mob && { entityType: mob }), ...values, perks };
}

/** Nulls that keep a shipped species of the same id from showing through. Its look stays if no mob gives one. */
function withoutShipped(id: string, values: Values): Values {
  const keys = fieldsOf(shippedLayer().drafts["pet-types"].get(id)?.node).map(({ key }) => key);
  const stale = keys.filter((key) => !(key in values) && (key !== "look" || "entityType" in values));
  return Object.fromEntries(stale.map((key) => [key, null]));
}
