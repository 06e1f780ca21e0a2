// Field types that several files share.
import { z } from "zod";
import { BODY_FEATURES, BODY_PLANS } from "../../../shared/protocol/catalog.ts";
import { EFFECTS } from "../../../shared/rules/kinds.ts";

export const amount = z.number().min(0).max(1e9);
export const positive = z.number().gt(0).max(1e9);
export const fraction = z.number().min(0).max(1);
export const count = z.int().min(1).max(10_000);
export const level = z.int().min(1).max(1000);
/** In blocks. Bounded, since a range is also the radius of a search. */
export const range = z.number().min(0).max(64);
export const identifier = z.string().regex(/^\w{1,64}$/, "must be 1 to 64 letters, digits or underscores");
/** A species' name is saved as that of each pet that hatches, so a bad one would outlive its file. */
export const displayName = z
  .string()
  .trim()
  .min(1)
  .max(64)
  .refine((name) => !/[\p{Cc}\p{Cs}]/u.test(name), "must be one line, with no control characters");
export const color = z.string().regex(/^#[0-9a-fA-F]{6}$/, 'must be a colour such as "#ff8800"');

export type Referent =
  "item" | "mob" | "loot table" | "world" | "stat pool" | "skill tree" | "companion" | "group" | "role";

export const references = z.registry<{ to: Referent; mayBeGames?: true }>();

/** The id of something defined elsewhere. The loader checks that it exists, and corrects its letter case. */
export function idOf(to: Referent): z.ZodString {
  return identifier.clone().register(references, { to });
}

/** A mob's id; or, in a game that has monsters of its own, whatever it calls one. */
export function monsterType(): z.ZodString {
  return z.string().min(1).max(64).register(references, { to: "mob", mayBeGames: true });
}

const MOST_ART_IDS = 16;

export const artField = z
  .record(identifier, z.string().min(1).max(200))
  .refine((art) => Object.keys(art).length <= MOST_ART_IDS, `must have at most ${MOST_ART_IDS} ids`)
  .optional()
  .describe("The game's own art ids, under names of its choice, such as sprite or icon. The catalog passes them on");

export function bonusesField(attributes: readonly string[]) {
  return z.partialRecord(z.enum(attributes), amount).default({}).describe("Flat bonuses. Shares are in percent");
}

export const effectSchema = z.strictObject({
  name: z.enum(EFFECTS),
  seconds: positive,
  amplifier: z.int().min(0).max(9).default(0).describe("0 is the first level of strength"),
});

export const lookSchema = z.strictObject({
  body: z.enum(BODY_PLANS).default("quadruped"),
  colors: z.array(color).min(1).max(3).default(["#a0a0a0"]).describe("The main colour, then up to two accents"),
  features: z.array(z.enum(BODY_FEATURES)).default([]),
  height: positive.default(0.7).describe("In blocks, at scale 1"),
  hovers: z.boolean().default(false).describe("Drawn a little above the ground"),
  particles: identifier.optional().describe("A particle effect for clients to draw"),
});

export const singles = z.registry();

/** A list that may be written as its one entry. */
export function oneOrMany<T extends z.ZodArray>(list: T): T {
  const either = list.meta({ type: ["array", "string"] });
  singles.add(either);
  return either;
}
