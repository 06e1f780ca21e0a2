// The content that is played, and what it implies for the items that the auditor counts.

import type { Content } from "../../server/content/content.ts";
import { formatFault, loadContentFrom } from "../../server/content/load.ts";
import { MYSTERY_EGG } from "./finding-book.ts";

export const WORLDS = ["plain", "hills", "pit"];

/** By species: the blank item that hatching it uses up. The last is account-bound. */
export const EGGS: Record<string, string> = {
  "collector/duck": "Pet_Egg_Duck",
  "collector/fox": "Pet_Egg_Fox",
  "combat/hound": "Battle_Rune_Hound",
  "mount/horse": "Mount_Horn_Horse",
  "combat/wolf": "Egg_PetsPlus_Wolf",
};
export const SCROLL = "Pet_Reroll_All_Scroll";
export const REVIVE_SCROLL = "Battle_Revival_Scroll";
export const SKILL_SCROLL = "Pet_Skill_Scroll";
export const SKILLS = ["keen_nose", "quick_study"];
export const FOOD = "Pet_Food_Seeds";
export const EVOLUTION_COST = { Coin: 2 };
export const BAIT = "Bait";
export const UNLOCK = { species: "companion/cow", item: "Pet_Fragment_Cow", required: 5 };
/** `share` is what each parent costs. */
export const BREEDING = { share: { Coin: 1 }, maxTimes: 2 };
export const RECIPE = { makes: "Ingot", from: "Coin", needs: 3 };
export const BLOCKS = ["Brick", "Chest"];
/** Every world's surface. Nobody ever holds the block itself. */
export const VEIN = { block: "Vein", drops: "Coin" };
export const TRADER = { mob: "wandering_trader", currency: "Coin", price: 2 };
/** The config's `statCaps`. */
export const CAPS = { lootLuck: 0.4, fortune: 0.5, drops: 0.5 };
/** The Loot Luck blacklist. */
export const NEVER_DOUBLED = RECIPE.makes;
/** Each is a pet, so none is ever doubled or evicted. */
export const PET_ITEMS = [...Object.values(EGGS), MYSTERY_EGG.item];
/** The game's own accounts, which take guests over or are added as players. */
export const ACCOUNTS = ["ash", "birch", "cedar", "elm"];
export const STARTER_KIT = {
  [SCROLL]: 3,
  [REVIVE_SCROLL]: 2,
  [UNLOCK.item]: UNLOCK.required,
  Egg_PetsPlus_Wolf: 1,
  [BAIT]: 20,
  [MYSTERY_EGG.item]: 2,
  Pet_Egg_Duck: 1,
  Coin: 20,
  Chest: 1,
  [FOOD]: 5,
  [SKILL_SCROLL]: 2,
};
/** No loot table or script on this stage gives any of these, so every one that appears has a known cause. */
export const COUNTED = [
  ...Object.values(EGGS),
  SCROLL,
  REVIVE_SCROLL,
  SKILL_SCROLL,
  FOOD,
  UNLOCK.item,
  BAIT,
  MYSTERY_EGG.item,
  RECIPE.makes,
  RECIPE.from,
  ...BLOCKS,
];

/** The hound's shipped one, and that of every scripted pet here. */
export const ABILITIES = ["bark", "rally"];

/** It keeps scripts' state, dice, deliveries, commands and failures in play, and leaves counted items and XP alone. */
function scriptOf(variant: number): object {
  const count = "[CHANCE] SET_VARIABLE -> heard::%math_%variable_{heard}% + 1%";
  const gift = "[CHANCE -> 30] GIVE_ITEM -> Ingredient_Feather[{random_1-2}] || WORLD_DROP -> Ingredient_Feather";
  const actions = {
    Out: { event: "PET_SUMMON", rewards: [count, "[CHANCE -> 50] PLAYER_COMMAND -> say Here is %pet_name%"] },
    Home: { event: "PET_DISMISS", cooldown: 10, rewards: [count, gift] },
    Hear: { event: "PLAYER_CHAT", rewards: [count, "[CHANCE -> 50] PLAYER_COMMAND -> say %message%"] },
    Hurt: { event: "PLAYER_ATTACKED", rewards: ["[CHANCE -> 20] EFFECT:TARGET -> BURNING::2 || CANCEL_EVENT"] },
    Leave: { event: "PLAYER_LEAVE", rewards: [count, gift] },
    Beat: { event: "TIMER", interval: 3 + variant, rewards: ["[CHANCE] MESSAGE -> %math_1 / {random_0-40}%"] },
  };
  const rewards = [count, gift, "[CHANCE] DAMAGE:ENEMIES -> 4 && TAUNT -> 2 && HEAL:ALLIES -> 5 && EFFECT -> speed::1"];
  const rally = { cooldown: 3, cooldown_per: variant === 1 ? "pet" : "player", radius: 8, mana: 5, rewards };
  return { variables: ["heard -> 0"], abilities: { rally }, actions: { default: actions } };
}

function evolvesInto(...species: string[]): object {
  return { evolutions: species.map((into) => ({ into, items: EVOLUTION_COST })) };
}

/** Every species here that can breed does so cheaply and soon, and has a backpack that a reload can shrink. */
function withBreedingAndBackpacks(files: Record<string, unknown>, variant: number): Record<string, unknown> {
  const kinds = {
    collector: ["duck", "fox", "mallard", "swan", "golden_goose"],
    combat: ["hound", "war_hound", "hellhound"],
    mount: ["horse", "charger", "pegasus"],
  };
  const items = { Food_Honey: null, Ingredient_Grain: null, Ingredient_Bone: null, ...BREEDING.share };
  const rules = { level: 1, items, cooldownSeconds: 3, maxTimes: BREEDING.maxTimes };
  const species = Object.entries(kinds).flatMap(([group, names]) =>
    names.map((name) => {
      const path = `pet-types/${group}/${name}.json`;
      const backpack = { slots: variant === 1 ? 1 : 3 };
      return [path, { ...(files[path] as object), backpack, breeding: { ...rules, group } }];
    }),
  );
  return { ...files, ...Object.fromEntries(species) };
}

function filesOf(variant: number): Record<string, unknown> {
  const bones = { Container: { Type: "Single", Item: { ItemId: "Ingredient_Bone", QuantityMin: 1, QuantityMax: 2 } } };
  // Small and crowded, so that players keep meeting each other's things.
  const world = {
    spawnRadius: 3,
    maxPlayers: variant === 1 ? 7 : 4,
    maxCopies: variant === 1 ? 1 : 3,
    dropSeconds: 12,
    spawns: { brute: 2, slinger: 1 },
    mobRespawnSeconds: 8,
    trader: { mob: TRADER.mob, everySeconds: 3600, staySeconds: 20 },
  };
  const terrain = { radius: 32, surface: VEIN.block };
  const frail = { baseHealth: 1, healthPerLevel: 0, baseDamage: 4, damagePerLevel: 0.1 };
  const mob = { temper: "hostile", health: 20 + 5 * variant, speed: 3, lootTable: "remains" };
  return {
    "config.json": {
      starterKit: Object.entries(STARTER_KIT).map(([item, quantity]) => ({ item, quantity })),
      modules: { mount: variant !== 1, companion: variant !== 2 },
      activePets: variant === 1 ? {} : { collector: 3 - variant, combat: 2 },
      maxPetsEverywhere: variant === 2,
      limits: { handOversPerMinute: variant === 2 ? 1 : 10_000 },
      returnLostPets: variant !== 1,
      combatBalance: { recoverySeconds: 15, mortality: true },
      statCaps: CAPS,
      variants: { shiny: { chance: 0.3 } },
      bond: { hungerPerMinute: 100 },
    },
    "acquisition.json": {
      companions: { cow: { required: UNLOCK.required } },
      trader: { currency: TRADER.currency, price: TRADER.price },
      mysteryEggs: {
        [MYSTERY_EGG.item]: {
          species: { [MYSTERY_EGG.miss]: 9, [MYSTERY_EGG.prize]: 1 },
          guarantee: { rarity: "rare", after: MYSTERY_EGG.after },
        },
      },
    },
    "items/finding.json": { [BAIT]: {}, [MYSTERY_EGG.item]: {} },
    "items/stage.json": {
      Coin: { maxStack: variant === 1 ? 16 : 64 },
      Ingot: {},
      Brick: { block: { seconds: 0.3, ore: true } },
      [VEIN.block]: { block: { seconds: 0.3, ore: true, drops: VEIN.drops, regrowSeconds: 2 } },
    },
    "loot_luck_blacklist.json": { patterns: [NEVER_DOUBLED] },
    "recipes/stage.json": { [RECIPE.makes]: { ingredients: { [RECIPE.from]: RECIPE.needs } } },
    "loot-tables/remains.json": bones,
    "mobs/stage.json": {
      brute: { ...mob, attack: { damage: 15 } },
      slinger: { ...mob, attack: { damage: 6, type: "projectile", range: 10 } },
    },
    "pet-types/collector/fox.json": {
      taming: { mob: "brute", item: BAIT, chance: 0.5 },
      pickupRadius: 2 + variant,
      bonuses: { lootLuck: 60, fortune: 80, drops: 80 },
    },
    "pet-types/collector/duck.json": {
      ...scriptOf(variant),
      ...evolvesInto("mallard"),
      bonuses: { lootLuck: 25, fortune: 30 },
    },
    "pet-types/collector/mallard.json": evolvesInto("swan", "golden_goose"),
    "pet-types/mount/horse.json": {
      ...evolvesInto("charger"),
      skillTree: "forager",
      flies: true,
      flightCeiling: 14,
      flightStamina: 25,
    },
    "skill-trees/forager.json": { levelsPerPoint: 1 },
    "pet-types/combat/wolf.json": {
      ...frail,
      skillTree: "forager",
      taming: { mob: "slinger", item: BAIT, chance: 0.5 },
    },
    "pet-types/combat/hound.json": { ...frail, ...scriptOf(variant) },
    "pet-types/companion/cow.json": scriptOf(variant),
    "worlds/plain.json": { ...world, terrain },
    "worlds/hills.json": {
      ...world,
      mobsPerPlayer: 1,
      combatBalance: { mortality: variant !== 1 },
      terrain: { ...terrain, groundY: 6, hillHeight: 2, hillWidth: 24 },
    },
    "worlds/pit.json": {
      ...world,
      mobsPerPlayer: 1,
      maxDrops: 6,
      terrain,
      combatBalance: { useDamageSystem: true },
    },
  };
}

let variants: Content[] | undefined;

/** What a reload may switch between: they differ in stack sizes, modules, limits, mobs and a species. */
export function stageContents(): Content[] {
  variants ??= [0, 1, 2].map((variant) => {
    const files = Object.entries(withBreedingAndBackpacks(filesOf(variant), variant)).map(([path, value]) => [
      path,
      JSON.stringify(value),
    ]);
    const loaded = loadContentFrom(Object.fromEntries(files));
    if (!loaded.ok) throw new Error(loaded.faults.map(formatFault).join("\n"));
    return loaded.content;
  });
  return variants;
}
