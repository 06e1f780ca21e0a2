import proxyAddress from "proxy-addr";
import { z } from "zod";
import { HUD_LAYOUTS, HUD_POSITIONS } from "../../../shared/protocol/hud.ts";
import { THINNING_STEPS } from "../../../shared/protocol/thinning.ts";
import { ATTRIBUTE_NAMES } from "../../../shared/rules/attributes.ts";
import { FILTER_MODES } from "../../../shared/rules/filter.ts";
import { MAX_PARTY } from "../../../shared/rules/kinds.ts";
import { PERK_NAMES } from "../../../shared/rules/powers.ts";
import { CONSOLE_COMMANDS } from "../script/vocabulary.ts";
import { amount, count, idOf, level, monsterType, positive } from "./fields.ts";
import { bondSchema } from "./growth.ts";
import { commonVariantsField } from "./variants.ts";

export const combatBalanceFields = {
  mortality: z.boolean().describe("Combat pets have health, and must recover after a defeat"),
  recoverySeconds: amount.describe("How long recovery takes, unless the species has a deathCooldown"),
  useDamageSystem: z.boolean().describe("Pets' hits respect armour, resistances and invulnerable phases"),
  afkProtection: z.boolean().describe("Combat pets stop fighting while their owner is AFK"),
  afkSeconds: positive.describe("How long without deliberate input makes a player AFK"),
};

export const xpSourceFields = {
  mobKill: amount.describe("For a kill credited to the owner"),
  blockBreak: amount.describe("For a natural block that the owner breaks"),
  crafting: amount.describe("For each craft"),
  itemPickup: amount.describe("For each natural stack that the pet fetches"),
};

const on = z.boolean().default(true);
const partySize = count.max(MAX_PARTY - 3);
const fitsParty = ({ collector = 1, combat = 1, companion = 1 }) => collector + combat + companion < MAX_PARTY;
const TOO_MANY = `must add up to at most ${MAX_PARTY - 1}, as a party is ${MAX_PARTY} pets with the mount`;
const permissions = z.array(z.string().min(1).max(100));

function isAddressRange(text: string): boolean {
  try {
    return Boolean(proxyAddress.compile(text));
  } catch {
    return false;
  }
}

export const thinningSchema = z.union(
  [
    z.enum(["auto", "off"]),
    z
      .int()
      .min(0)
      .max(THINNING_STEPS.length - 1),
  ],
  {
    error: `must be "auto", "off" or a step from 0 to ${THINNING_STEPS.length - 1}`,
  },
);

export const configSchema = z.strictObject({
  shipped: on.describe("False leaves out the shipped species, items, mobs, recipes, loot tables and worlds"),
  modules: z
    .strictObject({ collector: on, combat: on, mount: on, companion: on })
    .prefault({})
    .describe("Which kinds of pet can be hatched and summoned"),
  defaultWorld: idOf("world").default("overworld").describe("Where a join that names no world goes"),
  allowGuests: on.describe("Whether guests may sign in"),
  reconnectSeconds: amount.max(600).default(15).describe("How long a dropped player and their pets wait in the world"),
  thinning: thinningSchema
    .default("auto")
    .describe("How worlds thin out their updates: as the load asks, never, or always at one step"),
  starterKit: z
    .array(z.strictObject({ item: idOf("item"), quantity: count.default(1) }))
    .max(36)
    .default([
      { item: "Pet_Egg_Duck", quantity: 1 },
      { item: "Battle_Rune_Hound", quantity: 1 },
      { item: "Mount_Horn_Horse", quantity: 1 },
    ])
    .describe("What a new player starts with. Pet items among these are bound to that player"),

  petTeleportDistance: positive.default(30).describe("A pet further behind than this is brought back"),
  maxPetsPerPlayer: count.default(5).describe("Pet slots for each item-bound kind"),
  activePets: z
    .strictObject({
      collector: partySize.default(1).describe("Collectors"),
      combat: partySize.default(1).describe("Combat pets"),
      companion: partySize.default(1).describe("Companions"),
    })
    .refine(fitsParty, TOO_MANY)
    .prefault({})
    .describe(`How many of each kind a player may have out. With the one mount, at most ${MAX_PARTY} in all`),
  activePetsByRole: z
    .record(
      idOf("role"),
      z.partialRecord(z.enum(["collector", "combat", "companion"]), partySize).refine(fitsParty, TOO_MANY),
    )
    .default({})
    .describe("Higher `activePets` for those who have a role"),
  maxPetsEverywhere: z.boolean().default(false).describe("Whether full slots stop a blank item from hatching"),
  defaultFilterMode: z.enum(FILTER_MODES).default("blacklist").describe("A new pet's filter mode"),
  defaultBlacklist: z
    .array(z.string().min(1).max(64))
    .max(48)
    .default(["Dirt", "Sand", "Gravel", "Cobblestone"])
    .describe("A new pet's name rules"),
  statCaps: z
    .partialRecord(z.enum(ATTRIBUTE_NAMES), amount)
    .default({})
    .describe("The most that all buffs together may add to an attribute. Shares are fractions"),
  perkScaling: z
    .partialRecord(z.enum(PERK_NAMES), amount)
    .default({})
    .describe("What a perk gains per level. Shares are in percent"),
  rarityMaxLevels: z
    .strictObject({
      common: level.default(10),
      uncommon: level.default(20),
      rare: level.default(30),
      epic: level.default(40),
      legendary: level.default(50),
    })
    .prefault({})
    .describe("The maximum level of a species that names none"),

  xpSources: z
    .strictObject({
      mobKill: xpSourceFields.mobKill.default(25),
      blockBreak: xpSourceFields.blockBreak.default(2),
      crafting: xpSourceFields.crafting.default(10),
      itemPickup: xpSourceFields.itemPickup.default(2),
      passivePerMinute: amount.optional().describe("Accepted and ignored: no pet earns XP for being out"),
    })
    .prefault({})
    .describe("The XP that collectors earn"),
  xpBlacklist: z
    .array(monsterType())
    .default(["test_dummy", "test_dummy_stationary"])
    .describe("Mob types that give pets no XP"),
  xpOnlyOnKill: z.boolean().default(false).describe("Combat pets earn XP for kills instead of hits"),
  xpFromOwnerHit: z.boolean().default(false).describe("Combat pets earn XP for their owner's blows, not their own"),
  combatBalance: z
    .strictObject({
      mortality: combatBalanceFields.mortality.default(false),
      recoverySeconds: combatBalanceFields.recoverySeconds.default(900),
      useDamageSystem: combatBalanceFields.useDamageSystem.default(false),
      afkProtection: combatBalanceFields.afkProtection.default(false),
      afkSeconds: combatBalanceFields.afkSeconds.default(120),
    })
    .prefault({})
    .describe("A world may override any of these"),
  bond: bondSchema.prefault({}).describe("How pets' bond and hunger change"),

  enableTrading: on.describe("Whether players may trade"),
  enableTransfers: on.describe("Whether players may transfer pets"),
  transferLevelMultiplier: positive.max(1).default(1).describe("A transferred pet's level is multiplied by this"),
  returnLostPets: on.describe("Whether a hatched pet's item that despawns is mailed back to its owner"),
  variants: commonVariantsField(ATTRIBUTE_NAMES),
  mobDrops: on.describe("Whether mobs drop loot and fragments"),
  scriptCommands: z
    .array(z.enum(CONSOLE_COMMANDS))
    .default([])
    .describe("The operator's commands that pets' scripts may run"),
  hudPosition: z.enum(HUD_POSITIONS).default("top_left").describe("Where the pet HUD is until a player moves it"),
  hudLayout: z.enum(HUD_LAYOUTS).default("vertical").describe("How its cards are arranged until a player chooses"),

  discordWebhookUrl: z
    .string()
    .refine((url) => url === "" || (/^https?:\/\//.test(url) && URL.canParse(url)), "must be an http(s) URL, or empty")
    .default("")
    .describe("Where hatches, deletions, transfers and trades are posted. It is a secret"),
  showLogs: z.boolean().default(false).describe("Whether to post to discordWebhookUrl"),

  limits: z
    .strictObject({
      guestsPerMinute: count.default(20).describe("New guests from one address"),
      joinsPerMinute: count.default(120).describe("Joins from one address"),
      exemptLoopback: on.describe("Whether the server's own machine is free of those two limits"),
      trustedProxies: z
        .array(z.string().refine(isAddressRange, 'must be an address, a range such as "10.0.0.0/8", or "loopback"'))
        .default([])
        .describe("The proxies whose X-Forwarded-For is believed"),
      handOversPerMinute: count
        .default(10)
        .describe(
          "Pets that one player may transfer, trade, drop or put in a chest. Five minutes' worth may go at once",
        ),
      instances: z.int().min(0).max(2000).default(200).describe("Private instances that one process may run"),
    })
    .prefault({}),
  roles: z
    .object({
      player: permissions.default(["game.*", "pets.use.*", "pets.species.*"]),
      operator: permissions.default(["*"]),
    })
    .catchall(permissions)
    .prefault({})
    .describe('Each role\'s permission nodes. Everyone has "player". ".*" covers a branch, and a leading "-" denies'),
  playerRoles: z
    .record(z.string(), z.array(idOf("role")))
    .default({})
    .describe("Further roles by player id, beside those in a signed token"),
});

/** What stands in a blank start for each default that names shipped content. */
export const BLANK_CONFIG = {
  shipped: false,
  defaultWorld: "",
  starterKit: [],
  defaultBlacklist: [],
  xpBlacklist: [],
  variants: {},
};

export type Config = z.output<typeof configSchema>;
export type CombatBalance = Config["combatBalance"];
