// Content as the game reads it: validated, with every default filled in and every reference known to exist.

import type { z } from "zod";
import type { Look } from "../../shared/protocol/catalog.ts";
import type { CatalogVariant, MysteryEgg } from "../../shared/protocol/finding.ts";
import type { Modifier } from "../../shared/rules/attributes.ts";
import type { BreedingRules } from "../../shared/rules/breeding.ts";
import type { PetKind } from "../../shared/rules/kinds.ts";
import type { Power } from "../../shared/rules/powers.ts";
import type { Progression } from "../../shared/rules/progression.ts";
import type { SkillTree } from "../../shared/rules/skills.ts";
import type { StatRules } from "../../shared/rules/stats.ts";
import type { Additions } from "./additions.ts";
import type { Catalogues } from "./locales/shipped.ts";
import type { Acquisition } from "./schemas/acquisition.ts";
import type { CombatBalance, Config } from "./schemas/config.ts";
import type { itemSchema, recipeSchema } from "./schemas/items.ts";
import type { LootContainer } from "./schemas/loot.ts";
import type { mobSchema } from "./schemas/mobs.ts";
import type { ScriptKey } from "./schemas/script.ts";
import type { SpeciesFile } from "./schemas/species.ts";
import type { worldSchema } from "./schemas/worlds.ts";
import type { ItemTemplate, Script } from "./script/tree.ts";
import type { Vocabulary } from "./script/vocabulary.ts";

export type XpSource = keyof SpeciesFile["xpSources"];

export interface Fragment {
  itemId: string;
  required: number;
  chance: number;
  /** The mob that drops it; absent if only traders have it. */
  mob?: string;
}

export interface Variant extends CatalogVariant {
  /** The message that names it. One from config.json is worded once, for all the species that have it. */
  nameKey: string;
}

type Resolved = "displayName" | "progression" | "maxLevel" | "baseXpPerLevel" | "xpScaleFactor" | "costPerLevel";

export interface Species
  extends Omit<
    SpeciesFile,
    Resolved | ScriptKey | "statPool" | "perks" | "variants" | "bonuses" | "skillTree" | "bondBonuses"
  > {
  /** `<kind>/<shortName>`, in lower case. */
  id: string;
  kind: PetKind;
  shortName: string;
  name: string;
  binding: "item" | "account";
  /** An item-bound pet lives in this item; an account-bound one is redeemed from it. */
  itemId: string;
  permission: string;
  progression: Progression;
  xpSources: Record<XpSource, number>;
  /** A species that rolls no stats has no unlock levels. */
  stats: StatRules;
  powers: Power[];
  skillTree?: SkillTree;
  /** The ids of the abilities that it has from that tree's file. */
  treeAbilities?: readonly string[];
  /** For each tier of bond that has a bonus. */
  bondBonuses: Modifier[];
  variants: Variant[];
  fragment?: Fragment;
  breeding?: BreedingRules;
  look: Look;
  script?: Script;
}

export interface Item extends Omit<z.output<typeof itemSchema>, "item-info"> {
  id: string;
  name: string;
  /** On an egg, rune or horn: the id of its species. */
  species?: string;
  mysteryEgg?: MysteryEgg;
  info?: ItemTemplate;
}

export interface Recipe extends z.output<typeof recipeSchema> {
  id: string;
  makes: string;
}

export interface MobType extends z.output<typeof mobSchema> {
  /** In lower case. */
  id: string;
  name: string;
}

export interface WorldSettings extends z.output<typeof worldSchema> {
  /** In lower case. */
  id: string;
  name: string;
  combatBalance: CombatBalance;
}

/** Never changed once loaded: a reload makes a new one. Every map is keyed by its entries' exact ids. */
export interface Content {
  config: Config;
  species: ReadonlyMap<string, Species>;
  skillTrees: ReadonlyMap<string, SkillTree>;
  items: ReadonlyMap<string, Item>;
  recipes: ReadonlyMap<string, Recipe>;
  mobs: ReadonlyMap<string, MobType>;
  lootTables: ReadonlyMap<string, LootContainer>;
  worlds: ReadonlyMap<string, WorldSettings>;
  lootLuckBlacklist: readonly string[];
  trader: Acquisition["trader"];
  /** Only the data folder's. Texts are made with `t`. */
  messages: Catalogues;
  /** The events and rewards that its scripts may name. */
  vocabulary: Vocabulary;
  /** Whether files may name monsters and loot that only the game knows. Such a monster's type is kept in lower case. */
  hasOwnIds: boolean;
  additions: Additions;
}
