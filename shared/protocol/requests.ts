// What a client may ask: `room.request(name, payload)`. Every answer is a `Result`.

import { z } from "zod";
import { MAX_BACKPACK_SLOTS } from "../rules/backpack.ts";
import { FILTER_MODES, FILTER_PRESETS, FILTER_RULE_TYPES, type FilterPreset } from "../rules/filter.ts";
import { PET_KINDS, STANCES } from "../rules/kinds.ts";
import { CHEST_SLOTS, HOTBAR_SLOTS, INVENTORY_SLOTS } from "../rules/slots.ts";
import { MAX_WORLD_RADIUS, type Position } from "../rules/space.ts";
import type { BreedingPreview } from "./breeding.ts";
import type { HistoryEntry, PetDetails, SlotDetails, TraderOffer } from "./details.ts";
import type { UseOutcome } from "./events.ts";
import type { MysteryEgg } from "./finding.ts";
import type { Language } from "./languages.ts";
import { MAX_RANKED_PETS, RANKINGS, type Ranking } from "./rankings.ts";
import { MAX_NAME_LENGTH } from "./text.ts";
import { MAX_TRADE_LOTS, type TradeView } from "./trade.ts";

export const TEXT_FAULTS = {
  control: "must not hold control characters",
  unseen: "must have something to see",
  blank: "must not look empty",
};

/** One line of text: no control characters, and none that reorder or hide the text around them. */
export function plainText(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .min(1)
    .max(maxLength)
    .regex(/^[^\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\u200B\uFEFF]*$/u, TEXT_FAULTS.control);
}

/** Any character but those that are drawn as nothing, or only on top of another. */
const VISIBLE = /[^\p{Default_Ignorable_Code_Point}\p{White_Space}\p{M}\p{Cf}\u2800\uFFFC\u{1D159}]/u;

export { MAX_NAME_LENGTH };
export const nameField = plainText(MAX_NAME_LENGTH).refine((name) => VISIBLE.test(name), TEXT_FAULTS.unseen);
const chatField = plainText(256).refine((text) => VISIBLE.test(text), TEXT_FAULTS.blank);
export const idField = plainText(100);
export const quantityField = z.int().min(1).max(10_000);
export const coordinateField = z.number().min(-MAX_WORLD_RADIUS).max(MAX_WORLD_RADIUS);
/** Goes beside any payload. A request that repeats an id is answered as the first was, and does nothing more. */
export const requestIdField = plainText(64).optional();

const indexBelow = (count: number) => z.int().min(0).lt(count);
const slot = indexBelow(INVENTORY_SLOTS);
const block = { x: coordinateField.int(), y: coordinateField.int(), z: coordinateField.int() };
/** A pet's id, `kind/name`, a bare species name or its own name. Of several copies, a name means the highest level. */
const pet = idField;
const kind = z.enum(PET_KINDS);
/** Without `pet`, the one that is out, or else the first that the player owns. */
const filtered = { pet: pet.optional() };
const filterRule = { type: z.enum(FILTER_RULE_TYPES), value: plainText(64) };
const revision = z.int().min(1);
const nothing = z.strictObject({});

export const REQUESTS = {
  /** A chat line: a command if it starts with "/", and otherwise something to say. */
  command: z.strictObject({ line: z.string().max(500) }),
  say: z.strictObject({ text: chatField }),
  travel: z.strictObject({ world: idField }),
  /** A BCP 47 tag, or "auto" to follow the join option again. Without one, it only asks. */
  language: z.strictObject({ language: plainText(35).optional() }),

  use: z.strictObject({ slot }),
  hold: z.strictObject({ slot: indexBelow(HOTBAR_SLOTS) }),
  drop: z.strictObject({ slot, quantity: quantityField.optional() }),
  moveItem: z.strictObject({ from: slot, to: slot }),
  inventory: nothing,
  craft: z.strictObject({ recipe: idField, times: z.int().min(1).max(64).default(1) }),
  attack: z.strictObject({ mob: idField }),
  mine: z.strictObject(block),
  /** Lets go: stops mining, or charging an egg. */
  stop: nothing,
  place: z.strictObject({ slot, ...block }),
  door: z.strictObject(block),
  touch: z.strictObject(block),
  /** `target` is a key in `mobs`, `players` or `pets`. */
  interact: z.strictObject({ target: idField }),
  openChest: z.strictObject(block),
  putInChest: z.strictObject({ ...block, slot, quantity: quantityField.optional() }),
  /** With `expect`, it takes nothing if the slot has come to hold something else. */
  takeFromChest: z.strictObject({
    ...block,
    slot: indexBelow(CHEST_SLOTS),
    quantity: quantityField.optional(),
    expect: z.strictObject({ itemId: idField, petId: idField.optional() }).optional(),
  }),
  offers: z.strictObject({ trader: idField }),
  buy: z.strictObject({ trader: idField, item: idField }),

  /** With `page`, which counts from 1, the answer holds only that hundred of them. */
  pets: z.strictObject({ kind: kind.optional(), page: z.int().min(1).optional() }),
  petDetails: z.strictObject({ pet }),
  history: z.strictObject({ pet }),
  /** `kind` limits a bare name to that kind; without it, collectors come first. */
  summon: z.strictObject({ pet, kind: kind.optional() }),
  /** That pet; or with only a kind, all of that kind; or with neither, the first that is out of collector, companion, combat pet and mount. */
  dismiss: z.strictObject({ kind: kind.optional(), pet: pet.optional() }),
  rename: z.strictObject({ pet, name: nameField, kind: kind.optional() }),
  stance: z.strictObject({ stance: z.enum(STANCES), pet: pet.optional() }),
  /** A command that a pet's script knows, with or without its slash. */
  trick: z.strictObject({ line: plainText(500) }),
  /** Without `pet`, the first in the party that can cast it does. */
  cast: z.strictObject({ ability: idField, pet: pet.optional() }),
  /** The choice is the player's, and holds for every pet of theirs that has the ability. */
  selfCast: z.strictObject({ ability: idField, on: z.boolean() }),
  /** Of that pet, or of all that are out. */
  abilities: z.strictObject({ pet: pet.optional() }),
  revive: z.strictObject({ pet: pet.optional() }),
  /** Uses one scroll. Without `stat` it is an "All" scroll; `keepType` makes it a Refine. */
  reroll: z.strictObject({
    pet,
    stat: indexBelow(32).optional(),
    keepType: z.boolean().default(false),
    kind: kind.optional(),
  }),
  transfer: z.strictObject({ to: idField, pet }),
  /** By id only, since it cannot be undone. */
  deletePet: z.strictObject({ petId: idField }),
  unlock: z.strictObject({ species: idField }),
  /** `mob` is a key in `mobs`. Without it, the nearest in reach that can be tamed. Uses one bait. */
  tame: z.strictObject({ mob: idField.optional() }),
  eggOdds: z.strictObject({ item: idField }),
  collection: z.strictObject({ query: z.string().max(64).optional(), section: idField.optional() }),

  skills: z.strictObject({ pet }),
  /** With `rank`, it learns that rank or nothing, so that a second click does not buy a second rank. */
  learnSkill: z.strictObject({ pet, skill: idField, rank: z.int().min(1).max(100).optional() }),
  /** Uses one scroll. */
  resetSkills: z.strictObject({ pet }),
  evolutions: z.strictObject({ pet }),
  /** `into` may be left out where there is no choice. With it, a second click cannot evolve the pet again. */
  evolve: z.strictObject({ pet, into: idField.optional() }),
  bond: z.strictObject({ pet }),
  /** Without `pet`, the hungriest that is out. Without `item`, the food in the bag that adds the most bond. */
  feed: z.strictObject({ pet: pet.optional(), item: idField.optional() }),

  backpack: z.strictObject({ pet }),
  /** `slot` is the bag's. It moves as much as fits. */
  putInBackpack: z.strictObject({ pet, slot, quantity: quantityField.optional() }),
  /** Without `slot`, all that fits. With `expect`, it takes nothing if the slot has come to hold something else. */
  takeFromBackpack: z.strictObject({
    pet,
    slot: indexBelow(MAX_BACKPACK_SLOTS).optional(),
    quantity: quantityField.optional(),
    expect: z.strictObject({ itemId: idField }).optional(),
  }),
  previewBreeding: z.strictObject({ pet, mate: pet }),
  breed: z.strictObject({ pet, mate: pet }),
  /** The top pets of all players. Without `species`, of every species. */
  rankings: z.strictObject({
    by: z.enum(RANKINGS).default("level"),
    species: idField.optional(),
    limit: z.int().min(1).max(MAX_RANKED_PETS).default(10),
  }),

  trade: nothing,
  /** `player` is a name, or a key in `players`. The trade opens once each has invited the other. */
  tradeInvite: z.strictObject({ player: idField }),
  tradeOffer: z.strictObject({ slot, quantity: quantityField.optional() }),
  tradeOfferPet: z.strictObject({ pet }),
  /** With `revision`, it takes nothing back if the lots have changed since then. */
  tradeWithdraw: z.strictObject({ index: indexBelow(MAX_TRADE_LOTS), revision: revision.optional() }),
  tradeConfirm: z.strictObject({ revision }),
  tradeCancel: nothing,

  filter: z.strictObject(filtered),
  filterMode: z.strictObject({ ...filtered, mode: z.enum(FILTER_MODES) }),
  filterAdd: z.strictObject({ ...filtered, ...filterRule }),
  /** With `expect`, that rule is removed, even if it has moved from `index`, and never another. */
  filterRemove: z.strictObject({
    ...filtered,
    index: z.int().min(0),
    expect: z.strictObject({ ...filterRule, value: z.string().max(500) }).optional(),
  }),
  filterClear: z.strictObject(filtered),
  filterPreset: z.strictObject({ ...filtered, preset: z.enum(Object.keys(FILTER_PRESETS) as FilterPreset[]) }),
};

export type RequestName = keyof typeof REQUESTS;
export type RequestPayload<N extends RequestName> = z.input<(typeof REQUESTS)[N]>;

export interface CollectionEntry {
  species: string;
  name: string;
  section?: string;
  unlocked: boolean;
  /** Fragments carried, of the `required` number. */
  fragments: number;
  required: number;
}

interface ChestContents extends Position {
  slots: SlotDetails[];
}

type PetRequest = "petDetails" | "summon" | "dismiss" | "rename" | "stance" | "revive" | "reroll" | "unlock";

type GrowthRequest = "skills" | "learnSkill" | "resetSkills" | "evolutions" | "evolve" | "bond" | "feed";

/** `trade` is null when none is open, as after the confirmation that completes one. */
type TradeAnswers = Record<Exclude<Extract<RequestName, `trade${string}`>, "tradeCancel">, { trade: TradeView | null }>;

interface Answers
  extends TradeAnswers,
    Record<PetRequest | GrowthRequest | Extract<RequestName, `filter${string}`>, { pet: PetDetails }> {
  command: unknown;
  travel: { world: string };
  /** `chosen` is false while it follows the join option. */
  language: { language: Language; chosen: boolean };
  use: UseOutcome;
  drop: { drop: string };
  inventory: { slots: SlotDetails[] };
  /** `cooldownSeconds` must pass before the next attack. */
  attack: { cooldownSeconds: number };
  /** The block breaks after `seconds`, if the player stays in reach. */
  mine: { seconds: number };
  openChest: ChestContents;
  putInChest: ChestContents;
  takeFromChest: ChestContents;
  offers: { offers: TraderOffer[] };
  buy: { offers: TraderOffer[] };
  /** `pages` comes only if a page was asked for. */
  pets: { pets: PetDetails[]; pages?: number };
  cast: { pet: PetDetails };
  /** The ids of all the abilities that are self-cast. */
  selfCast: { selfCast: string[] };
  abilities: { pets: PetDetails[] };
  /** An attempt that fails has still used its bait, so it is no refusal. */
  tame: { tamed: true; pet: PetDetails } | { tamed: false };
  /** `misses` is the player's count toward the guarantee. */
  eggOdds: MysteryEgg & { itemId: string; misses: number };
  history: { history: HistoryEntry[] };
  backpack: { pet: PetDetails };
  putInBackpack: { pet: PetDetails };
  takeFromBackpack: { pet: PetDetails };
  previewBreeding: BreedingPreview;
  rankings: Ranking;
  /** The young. */
  breed: { pet: PetDetails };
  transfer: { petId: string; to: string; level: number };
  collection: { companions: CollectionEntry[]; unlocked: number; total: number };
}

/** The `data` of a successful answer. */
export type RequestData<N extends RequestName> = N extends keyof Answers ? Answers[N] : undefined;
