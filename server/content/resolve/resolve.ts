// Merged drafts to `Content`. Nothing stops at a fault: each step goes on with the entries that are sound.

import type { Additions } from "../additions.ts";
import type { Content, MobType, Recipe, WorldSettings } from "../content.ts";
import type { Fault } from "../fault.ts";
import type { Layer } from "../files/layer.ts";
import type { Section } from "../files/layout.ts";
import { nodeAt } from "../files/tree.ts";
import { resolveMessages } from "../locales/overrides.ts";
import { didYouMean, nameFromId } from "../names.ts";
import { type FileValues, schemasWith } from "../schemas/sections.ts";
import { vocabularyWith } from "../script/vocabulary.ts";
import { checkBackpack } from "./backpack.ts";
import { checkBreeding } from "./breeding.ts";
import type { Scope } from "./conform.ts";
import * as consistency from "./consistency.ts";
import { checkGrowth } from "./evolutions.ts";
import { addMysteryEggs, checkTaming } from "./finding.ts";
import { resolveFragments } from "./fragments.ts";
import { resolveItems } from "./items.ts";
import { formerItemIdsOf, scopeOf } from "./scope.ts";
import { withScripts } from "./scripts.ts";
import { resolveSkillTree } from "./skill-trees.ts";
import { resolveSpecies } from "./species.ts";
import { abilitiesFromTree, withTreeAbilities } from "./taught-abilities.ts";
import { type Entry, validate } from "./validate.ts";
import { checkCommonVariants, inheritVariants } from "./variants.ts";

type EntryOf<S extends Section> = Entry<FileValues[S]>;

/** Only to be used if no fault was added. `shipped` stands in for a settings file that has faults. */
export function resolveContent(
  layer: Layer,
  shipped: Layer,
  faults: Fault[],
  additions: Additions,
  blank: boolean,
): Content {
  const schemas = schemasWith(additions.attributes, blank);
  const hasOwnIds = blank || additions.hasOwnIds === true;
  const vocabulary = vocabularyWith(additions);
  const scope = { ...scopeOf(layer, shipped, faults), hasOwnIds };
  const entries = <S extends Section>(section: S, from = layer, within = scope): EntryOf<S>[] =>
    [...from.drafts[section].values()].flatMap((draft) => validate(draft, schemas[section], within) ?? []);
  const settings = <S extends Section>(section: S): EntryOf<S> => {
    const entry = entries(section)[0] ?? entries(section, shipped, { ...scope, faults: [] })[0];
    if (!entry) throw new Error(`The package's own ${section}.json is missing or damaged. Install it again.`);
    return entry;
  };

  const config = settings("config");
  const statPool = settings("stat-pool");
  const acquisition = settings("acquisition");
  const mobs = byId(entries("mobs").map((entry) => resolveMob(entry, layer, shipped)));
  const declaredTrees = byId(entries("skill-trees"));
  const treeOf = ({ value }: EntryOf<"pet-types">) => declaredTrees.get(value.skillTree ?? "");
  const skillTrees = byId([...declaredTrees.values()].map((entry) => resolveSkillTree(entry, additions.attributes)));
  const deps = {
    skillTrees,
    config: config.value,
    statPool: statPool.value,
    mobs,
    fragments: resolveFragments(acquisition, scope),
    attributes: additions.attributes,
  };
  const declaredSpecies = entries("pet-types");
  const species = byId(
    declaredSpecies.map((entry) => ({
      ...resolveSpecies(entry, deps),
      treeAbilities: abilitiesFromTree(entry.value, treeOf(entry)?.value),
    })),
  );
  for (const [id, draft] of layer.drafts["pet-types"]) {
    const resolved = species.get(id);
    if (resolved) resolved.formerItemIds = formerItemIdsOf(draft, shipped);
  }
  const declaredItems = entries("items");
  const items = resolveItems(declaredItems, species.values());
  const recipes = entries("recipes");
  const lootTables = entries("loot-tables");
  const worlds = entries("worlds");

  consistency.checkConfig(config, items);
  consistency.checkStatPool(statPool);
  consistency.checkAcquisition(acquisition, items);
  const isInDoubt = (id: string) => !species.has(id) && (layer.drafts["pet-types"].has(id) || scope.unread.has(id));
  for (const entry of declaredSpecies) checkGrowth(entry, { species, items }, isInDoubt);
  const known = { config: config.value, species, mobs, items };
  checkCommonVariants(config);
  inheritVariants(species);
  checkTaming(declaredSpecies, known);
  addMysteryEggs(acquisition, known, isInDoubt);
  for (const item of declaredItems) consistency.checkItem(item, items);
  for (const entry of declaredSpecies) {
    // What is as it was shipped is nobody's to correct, and must not stop a server from starting.
    const partIn = ({ drafts }: Layer, key: string) => nodeAt(drafts["pet-types"].get(entry.id)?.node, [key]);
    const isEdited = (key: string) => partIn(layer, key) !== partIn(shipped, key);
    if (isEdited("backpack")) checkBackpack(entry, species.get(entry.id));
    if (isEdited("breeding")) checkBreeding(entry, { species, items }, isInDoubt);
  }
  for (const recipe of recipes) consistency.checkRecipe(recipe, items);
  for (const table of lootTables) consistency.checkLoot(table, table.value.Container);
  for (const table of lootTables) consistency.checkTableName(table, scope);
  for (const world of worlds) consistency.checkWorld(world, items, mobs, acquisition.value);

  const withAbilities = declaredSpecies.map((entry) => withTreeAbilities(entry, treeOf(entry)));
  const content = {
    config: { ...config.value, shipped: !blank, defaultWorld: config.value.defaultWorld || (worlds[0]?.id ?? "") },
    hasOwnIds,
    species: withScripts(withAbilities, { config: config.value, items, species, mobs, vocabulary }, layer, scope),
    skillTrees,
    vocabulary,
    additions,
    items,
    recipes: byId(recipes.map((entry) => resolveRecipe(entry, scope))),
    mobs,
    lootTables: new Map(lootTables.map(({ id, value }) => [id, value.Container])),
    worlds: byId(worlds.map((entry) => resolveWorld(entry, config))),
    lootLuckBlacklist: settings("loot_luck_blacklist").value.patterns,
    trader: acquisition.value.trader,
  };
  for (const table of lootTables) {
    const isShipped = layer.drafts["loot-tables"].get(table.id) === shipped.drafts["loot-tables"].get(table.id);
    if (!isShipped) consistency.checkTableUse(table, content);
  }
  return { ...content, messages: resolveMessages(layer, content, faults) };
}

function byId<T extends { id: string }>(entries: T[]): Map<string, T> {
  return new Map(entries.map((entry) => [entry.id, entry]));
}

/** Shipped mobs share tables, but a table named after one of them still wins unless the data folder names another. */
function resolveMob({ id, value }: EntryOf<"mobs">, layer: Layer, shipped: Layer): MobType {
  const choiceIn = ({ drafts }: Layer) => nodeAt(drafts.mobs.get(id)?.node, ["lootTable"]);
  const takesNamesake = layer.drafts["loot-tables"].has(id) && choiceIn(layer) === choiceIn(shipped);
  const name = value.name ?? nameFromId(id);
  // The optional keys come first, so that all kinds have one shape: every mob's kind is read in every tick.
  const unset = { name, attack: undefined, invulnerablePhase: undefined, lootTable: undefined, art: undefined };
  return { id, ...unset, ...value, name, lootTable: takesNamesake ? id : value.lootTable };
}

function resolveRecipe({ id, value, fault }: EntryOf<"recipes">, { ids, unread }: Scope): Recipe {
  const makes = value.makes ?? ids.item?.get(id.toLowerCase());
  if (makes === undefined && !unread.has(id.toLowerCase())) {
    fault(`There is no item "${id}", so say what this recipe "makes".${didYouMean(id, ids.item?.values() ?? [])}`);
  }
  return { ...value, id, makes: makes ?? id };
}

function resolveWorld({ id, value }: EntryOf<"worlds">, config: EntryOf<"config">): WorldSettings {
  const combatBalance = { ...config.value.combatBalance, ...value.combatBalance };
  return { ...value, id, name: value.name ?? nameFromId(id), combatBalance };
}
