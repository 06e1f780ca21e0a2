// What release 0.1.0 shipped, which is what data folders and extensions from that time could know of. Never add to it:
// whatever is not listed here came later, and gives way to them.
import type { Section } from "./files/layout.ts";

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

/** The entries' ids in lower case, and the keys at their top level. A section that is absent came later. */
export const FIRST_ENTRIES: Partial<Record<Section, Record<"ids" | "keys", ReadonlySet<string>>>> = {
  config: {
    ids: words(`config`),
    keys: words(`allowGuests combatBalance defaultBlacklist defaultFilterMode defaultWorld discordWebhookUrl enableTrading
      enableTransfers hudLayout hudPosition limits maxPetsEverywhere maxPetsPerPlayer mobDrops modules
      perkScaling petTeleportDistance playerRoles rarityMaxLevels reconnectSeconds roles showLogs starterKit
      statCaps transferLevelMultiplier xpBlacklist xpFromOwnerHit xpOnlyOnKill xpSources`),
  },
  "stat-pool": {
    ids: words(`stat-pool`),
    keys: words(`maxSameType pools rarityRules`),
  },
  loot_luck_blacklist: {
    ids: words(`loot_luck_blacklist`),
    keys: words(`patterns`),
  },
  acquisition: {
    ids: words(`acquisition`),
    keys: words(`companions groups trader`),
  },
  items: {
    ids: words(`ammo_arrow armor_diamond armor_iron armor_leather basalt battle_refine_all_scroll battle_refine_scroll
      battle_reroll_all_scroll battle_reroll_scroll battle_revival_scroll chest cinder cobblestone dirt door
      food_bread food_fish_raw food_honey food_wildmeat_cooked food_wildmeat_raw gem_diamond gem_emerald glider
      grass gravel ingredient_bar_copper ingredient_bar_gold ingredient_bar_iron ingredient_bone
      ingredient_feather ingredient_grain ingredient_leather ingredient_stick ingredient_string leaves mud
      ore_coal ore_copper ore_crystal ore_diamond ore_emerald ore_gold ore_iron ore_shard pet_refine_all_scroll
      pet_refine_scroll pet_reroll_all_scroll pet_reroll_scroll plant_flower potion_invisibility
      potion_regeneration potion_speed resource_ember resource_essence resource_gel resource_powder sand stone
      tool_pickaxe_diamond tool_pickaxe_iron tool_pickaxe_wood voidrock weapon_bow weapon_staff
      weapon_sword_diamond weapon_sword_iron weapon_sword_wood wood_log wood_planks`),
    keys: words(`armor block color food gliderDurability maxStack miningPower name quality scroll weapon`),
  },
  mobs: {
    ids: words(`allay armadillo axolotl bat bee blaze bogged breeze camel camel_husk cat cave_spider chicken cod
      copper_golem cow creaking creeper dolphin donkey drowned elder_guardian ender_dragon enderman endermite
      evoker fox frog ghast giant glow_squid goat guardian happy_ghast hoglin horse husk illusioner iron_golem
      llama magma_cube mooshroom mule nautilus ocelot panda parched parrot phantom pig piglin piglin_brute
      pillager polar_bear pufferfish rabbit ravager salmon sheep shulker silverfish skeleton skeleton_horse
      slime sniffer snow_golem spider squid stray strider sulfur_cube tadpole test_dummy test_dummy_stationary
      trader_llama tropical_fish turtle vex villager vindicator wandering_trader warden witch wither
      wither_skeleton wolf zoglin zombie zombie_horse zombie_nautilus zombie_villager zombified_piglin`),
    keys: words(`armor attack boss experience health invulnerablePhase look lootTable resistances sightRange speed temper
      thorns trader`),
  },
  recipes: {
    ids: words(`ammo_arrow armor_diamond armor_iron armor_leather chest cobblestone companion_egg_dice_goblin
      companion_egg_hush_moth companion_egg_last_ember companion_egg_tally_crow companion_egg_truffle_hog door
      food_bread food_wildmeat_cooked glider ingredient_bar_copper ingredient_bar_gold ingredient_bar_iron
      ingredient_stick mud potion_invisibility potion_regeneration potion_speed tool_pickaxe_diamond
      tool_pickaxe_iron tool_pickaxe_wood weapon_bow weapon_staff weapon_sword_diamond weapon_sword_iron
      weapon_sword_wood wood_planks`),
    keys: words(`ingredients quantity`),
  },
  "pet-types": {
    ids: words(`collector/archaeopteryx collector/bat collector/bluebird collector/bunny collector/cactee collector/cat
      collector/crab collector/dragon collector/dragon_frost collector/duck collector/fen_stalker
      collector/feran_cube collector/fox collector/frog_green collector/gecko collector/hatworm
      collector/lizard_sand collector/meerkat collector/owl_snow collector/parrot collector/penguin
      collector/skrill_chick collector/squirrel collector/trork collector/wolf collector/yeti combat/archer
      combat/bear combat/bear_polar combat/boar combat/golem combat/griffin combat/hound combat/lynx
      combat/magpie combat/mole combat/moon_moth combat/phoenix combat/rat combat/salamander combat/scorpion
      combat/slinger combat/storm_drake combat/vampire_bat combat/wisp combat/wolf companion/allay
      companion/armadillo companion/axolotl companion/bat companion/bee companion/blaze companion/bogged
      companion/breeze companion/camel companion/camel_husk companion/cat companion/cave_spider
      companion/chicken companion/cod companion/copper_golem companion/cow companion/creaking companion/creeper
      companion/dice_goblin companion/dolphin companion/donkey companion/drowned companion/elder_guardian
      companion/ender_dragon companion/enderman companion/endermite companion/evoker companion/fox
      companion/frog companion/ghast companion/giant companion/glow_squid companion/goat companion/guardian
      companion/happy_ghast companion/hoglin companion/horse companion/hush_moth companion/husk
      companion/illusioner companion/iron_golem companion/last_ember companion/llama companion/magma_cube
      companion/mooshroom companion/mule companion/nautilus companion/ocelot companion/panda companion/parched
      companion/parrot companion/phantom companion/pig companion/piglin companion/piglin_brute
      companion/pillager companion/polar_bear companion/pufferfish companion/rabbit companion/ravager
      companion/salmon companion/sheep companion/shulker companion/silverfish companion/skeleton
      companion/skeleton_horse companion/slime companion/sniffer companion/snow_golem companion/spider
      companion/squid companion/stray companion/strider companion/sulfur_cube companion/tadpole
      companion/tally_crow companion/trader_llama companion/tropical_fish companion/truffle_hog companion/turtle
      companion/vex companion/villager companion/vindicator companion/wandering_trader companion/warden
      companion/witch companion/wither companion/wither_skeleton companion/wolf companion/zoglin
      companion/zombie companion/zombie_horse companion/zombie_nautilus companion/zombie_villager
      companion/zombified_piglin mount/bison mount/camel mount/cave_rex mount/horse mount/moose mount/polar_bear
      mount/sabertooth mount/sky_wyvern mount/wolf`),
    keys: words(`actions animationDuration attackCooldownSeconds attackRange attackType attacksMobs baseDamage baseHealth
      baseXpPerLevel binding bonuses booster-identifier code damagePerLevel deathCooldown defaultScale
      description displayName entityType exp followOffset glides healthPerLevel item-info itemId look maxLevel
      perks pickupRadius rarity rideJump rideSpeed scalePerLevel section speed statPool tags upgrades variables
      xpPerHit xpScaleFactor xpSources`),
  },
  "loot-tables": {
    ids: words(`ancient arcane beast bee blaze bones boss critter crystal end_chest ender fish fowl game golem
      nether_chest overworld_chest piglin powder raider slime spider steeds zombie`),
    keys: words(`Container`),
  },
  worlds: {
    ids: words(`end nether overworld sandbox`),
    keys: words(`chestLoot combatBalance hunger mobsPerPlayer name spawnRadius spawns terrain trader`),
  },
};

/** Less those that only an embedding game could emit. */
export const FIRST_EVENTS =
  words(`BLOCK_BREAK BLOCK_PLACE BLOCK_INTERACT PLAYER_ATTACK PLAYER_ATTACKED PLAYER_KILLS PLAYER_DIE
  PLAYER_RESPAWN ENTITY_INTERACT ITEM_CRAFT ITEM_INTERACT ITEM_CONSUME ITEM_BREAK ITEM_PICKUP ITEM_DROP
  ITEM_HELD ITEM_UNHELD ITEM_SELECT ITEM_UNSELECT PLAYER_EQUIP_PIECE PLAYER_UNEQUIP_PIECE PLAYER_JOIN
  PLAYER_LEAVE PLAYER_CHANGE_WORLD PLAYER_COMMAND PLAYER_CHAT PLAYER_SPRINT PLAYER_UNSPRINT PLAYER_SNEAK
  PLAYER_UNSNEAK PLAYER_FLY PLAYER_UNFLY PET_SUMMON PET_DISMISS PET_LEVELUP PET_PICKUP PET_ATTACK PET_KILLS
  PET_DEFEATED TIMER`);

export const FIRST_REWARDS =
  words(`MESSAGE BROADCAST_MESSAGE JSON JSON_BROADCAST TITLE BROADCAST_TITLE SOUND EFFECT GIVE_ITEM WORLD_DROP
  ADD_EXP SET_EXP REMOVE_EXP ADD_LEVEL SET_LEVEL REMOVE_LEVEL SET_VARIABLE REMOVE_VARIABLE EXECUTE_ACTION
  CANCEL_EVENT CANCEL_DROPS CANCEL_MESSAGE PLAYER_COMMAND CONSOLE_COMMAND PLAYER_COMMAND_AS_OP`);
