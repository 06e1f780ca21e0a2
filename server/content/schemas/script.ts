// The keys of a scripted pet. Their lines are text here; resolve/script.ts parses them.

import { z } from "zod";
import { CAST_SHAPES } from "../../../shared/rules/kinds.ts";
import { LIMITS } from "../script/limits.ts";
import { OWN_VOCABULARY } from "../script/vocabulary.ts";
import { amount, color, count, displayName, level, oneOrMany, positive } from "./fields.ts";

const lines = oneOrMany(z.array(z.string()).max(LIMITS.lines.most)).default([]);
const name = z.string().regex(/^[\p{L}\p{N}_ .-]{1,64}$/u, "must be 1 to 64 letters, digits, spaces or any of _ - .");

/** Checked against the vocabulary that the content is loaded with, which may have more. */
const event = z.string().meta({ examples: [...OWN_VOCABULARY.events.keys()] });

export const itemInfoSchema = z.strictObject({
  material: z.string().max(2000).optional().describe("The name of an icon, passed on to clients"),
  data: z.int().min(0).max(1e9).default(0).describe("Passed on to clients"),
  name: z.string().min(1).max(200).optional().describe("With colour codes"),
  lore: lines.describe("Its description, with colour codes"),
  unbreakable: z.boolean().default(false).describe("Shown in its lore. A pet's item never breaks in any case"),
  unique: z.boolean().optional().describe("A plain item then does not stack. A pet's item never does"),
  enchantments: lines.describe("Lines of NAME:level. They are shown, and do nothing"),
  flags: lines.describe("HIDE_ENCHANTS and HIDE_UNBREAKABLE hide those lines. All are passed on to clients"),
});

/** An ability is an action that is cast, so the two share these. */
const sharedFields = {
  cooldown_per: z
    .enum(["pet", "player"])
    .default("pet")
    .describe("With player, all of an owner's copies of the pet share the cooldown"),
  radius: positive.max(32).default(5).describe("How near the pet its ENEMIES and ALLIES are, in blocks"),
  max_targets: count.max(LIMITS.targets.most).default(8).describe("The most ENEMIES or ALLIES that one reward reaches"),
};

const abilitySchema = z.strictObject({
  displayName: displayName.optional().describe("Default: the key that it is written under"),
  description: z.string().max(300).default(""),
  level: level.default(1).describe("The pet has it from this level"),
  cooldown: positive.max(1e8).default(10).describe("In seconds, from each cast"),
  ...sharedFields,
  mana: amount.default(0).describe("What a cast costs the owner, in a game that has mana"),
  shape: z.enum(CAST_SHAPES).default("burst").describe("How clients draw a cast"),
  color: color.default("#ffd24a").describe("And in what colour"),
  requirements: lines.describe("All must hold, or the cast is refused"),
  rewards: lines.describe("What a cast does"),
});

export const actionSchema = z.strictObject({
  event: event.optional().describe("Without one, only EXECUTE_ACTION runs it"),
  interval: z.int().min(1).max(86_400).optional().describe("For TIMER, in seconds. Default: 1"),
  cancel_action: z.boolean().default(false).describe("Its event does not run it; only EXECUTE_ACTION does"),
  cooldown: amount.default(0).describe("In seconds, from when its requirements pass"),
  ...sharedFields,
  cooldown_bypass: z.boolean().default(false).describe("It runs even on cooldown"),
  cooldown_message: z.string().optional().describe("Sent to the owner when it is set off on cooldown"),
  requirements: lines.describe("All must hold"),
  rewards: lines.describe("Run if they do"),
  else: lines.describe("Run if they do not"),
});

const boosterSchema = z.strictObject({
  multiplier: z.enum(["BASE", "BOOST_PER_LEVEL"]).default("BASE"),
  type: z.string().max(64).default("PERSONAL").describe("Every booster is personal. Another type gets a warning"),
  applicator: z.string().max(64).optional().describe("Accepted and ignored"),
  boosted: z.string().max(64).describe("EXPERIENCE, PET_EXPERIENCE, DROPS, or an attribute"),
  boost: amount.describe("In the attribute's unit: a share of 0.01 is 1%"),
});

export const scriptFields = {
  code: z.string().min(1).max(48).optional().describe("Set by the key that a pet is written under"),
  tags: lines.describe("A list, or one text with commas"),
  "booster-identifier": name.optional().describe("Of the boosters that share it, only the strongest applies"),
  variables: oneOrMany(z.array(z.string()).max(LIMITS.variables.most)).default([]).describe("Lines of name -> value"),
  upgrades: z
    .strictObject({
      "max-level": level.optional().describe("The same as maxLevel"),
      "cost-per-level": z
        .string()
        .meta({ type: ["number", "string"] })
        .optional()
        .describe("A number that is multiplied by the level, or a formula of %level% for the whole cost"),
      message: z
        .strictObject({
          progress: lines.describe("Shown on its item below the highest level"),
          "maxed-progress": lines.describe("Shown on its item at the highest level"),
        })
        .prefault({}),
    })
    .optional(),
  "item-info": itemInfoSchema.optional(),
  exp: z.record(event, lines.unwrap()).default({}).describe("By event, lines of SUBJECT -> amount"),
  abilities: z
    .record(
      z
        .string()
        .regex(/^[a-z][a-z0-9_]{0,31}$/, "must be up to 32 small letters, digits or underscores, as in war_cry"),
      abilitySchema,
    )
    .default({})
    .describe("What its owner can have it cast, by the name that `/pet cast` takes"),
  actions: z
    .strictObject({
      boosters: z.record(name, boosterSchema).default({}),
      default: z.record(name, actionSchema).default({}),
    })
    .prefault({}),
};

export type ScriptKey = Exclude<keyof typeof scriptFields, "code" | "tags">;
export type ItemInfoFile = z.output<typeof itemInfoSchema>;
export type ActionFile = z.output<typeof actionSchema>;
