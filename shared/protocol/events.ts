import type { Attributes } from "../rules/attributes.ts";
import type { BondTier } from "../rules/bond.ts";
import type { CastShape, DamageType, ScrollAction } from "../rules/kinds.ts";
import type { TerrainSettings } from "../rules/landscape.ts";
import type { Position } from "../rules/space.ts";
import type { BlockChange } from "../rules/terrain.ts";
import type { CopyOrInstance } from "./copies.ts";
import type { PetDetails, SlotDetails, TraderOffer, Vitals } from "./details.ts";
import type { Language } from "./languages.ts";
import type { RefusalCode } from "./results.ts";
import type { TextSpan } from "./text.ts";
import type { Thinning } from "./thinning.ts";
import type { TradeEnding, TradeView } from "./trade.ts";

export type HomeReason =
  | "dismissed"
  | "replaced"
  | "item_left"
  | "defeated"
  | "owner_died"
  | "owner_left"
  | "spectating"
  | "teleported"
  | "disabled";

/** Creatures are named by their keys in the state, and pets that the player owns by `petId`. */
export interface GameEvents {
  // The player's own state. All of it is sent after every join and reconnection, and each part when it changes.
  /** Comes first, and voids whatever the client knew of blocks and pets. */
  welcome: { playerId: string; name: string; world: string; terrain: TerrainSettings } & CopyOrInstance;
  /** The world's updates have thinned out or recovered. After a `welcome` it is step 0, until this says otherwise. */
  thinning: { step: number } & Thinning;
  /** How many inputs one frame may hold on this connection. Until this comes, it is one. */
  inputLimit: { perFrame: number };
  /** The language of every text that follows: the one chosen with `/kslang`, or else the join option's. */
  language: { language: Language };
  inventory: { slots: SlotDetails[]; held: number };
  attributes: { attributes: Attributes };
  vitals: { vitals: Vitals };
  pet: { pet: PetDetails };
  petGone: { petId: string };
  /** In place of `pet`, when nothing else of it has changed. */
  petBond: { petId: string } & Pick<PetDetails, "bond" | "hunger" | "mood">;
  /** Replaces what is known of a cell that has come into view. Not sent for one that was never changed. */
  cell: { cell: number; changes: BlockChange[] };

  // To the player alone.
  /** `discovered` is true for the first pet of its species that this player hatches. */
  hatched: { petId: string; species: string; discovered: boolean; variant?: string; tamed?: true };
  /** Follows the `hatched` of a mystery egg. `misses` is the count toward its guarantee from now on. */
  eggOpened: { itemId: string; petId: string; guaranteed: boolean; misses: number };
  summoned: { petId: string; body: string };
  sentHome: { petId: string; reason: HomeReason };
  /** Show a notice, play a sound, and sparkle at `body` if the pet is out. */
  levelUp: { petId: string; level: number; body?: string };
  skillLearned: { petId: string; skill: string; rank: number };
  skillsReset: { petId: string };
  /** `from` and `into` are species. Everyone nearby sees the `species` of `body` change. */
  evolved: { petId: string; from: string; into: string; discovered: boolean; body?: string };
  /** It has begun to take food. */
  hungry: { petId: string };
  /** `gained` is the bond that the food added. */
  fed: { petId: string; itemId: string; favourite: boolean; gained: number };
  bondTier: { petId: string; tier: BondTier["name"]; rose: boolean };
  /** `petId` is the pet that fetched it; `extra` is what Loot Luck added. */
  pickup: { itemId: string; quantity: number; extra: number; petId?: string };
  /** The part of a `pickup` that went into the pet's backpack, since the bag had no room for it. */
  stowed: { petId: string; itemId: string; quantity: number };
  /** Follows the young's `hatched`. */
  bred: { petId: string; parents: [string, string] };
  kill: { mob: string; mobType: string; petId?: string };
  defeated: { petId: string; recoversAt: number };
  mined: BlockChange;
  /** `dropped` is where their items fell, if any did. */
  died: { cause: DamageType; dropped?: Position & { stacks: number } };
  /** After a join or a reconnection: a death that they may have missed. A `notice` that words it comes next. */
  missedDeath: GameEvents["died"] & { world: string } & CopyOrInstance;
  respawned: Position;
  /** `/world` was accepted: the client should now join this world. */
  travel: { world: string };
  /** `from` is their key in `players`. Inviting them back opens the trade. */
  tradeInvitation: { from: string; name: string };
  /** The whole table, when a trade opens and after every change or confirmation. */
  trade: { trade: TradeView };
  tradeEnded: { reason: TradeEnding };
  /** The chest that they last looked into has changed, and they are still in reach of it. */
  chest: Position & { slots: SlotDetails[] };
  /** The same, for the trader whose offers they last looked at. */
  offers: { trader: string; offers: TraderOffer[] };
  notice: { text: string };
  /** From a pet's script, perhaps another player's. `text` is the spans without their styles. */
  message: { petId: string; text: string; spans: TextSpan[] };
  /** Large text over the view, for a few seconds. */
  title: { petId: string; title: TextSpan[]; subtitle: TextSpan[] };
  /** `name` is whatever the script says. 1 is the usual volume and pitch. */
  sound: { petId: string; name: string; volume: number; pitch: number };
  /** Something that was sent without waiting for an answer has been refused. */
  refused: { code: RefusalCode; text: string };

  // To everyone nearby.
  /** One damage number. `amount` is 0 when the target is invulnerable. */
  damage: Position & { target: string; attacker?: string; amount: number; damageType: DamageType; critical: boolean };
  projectile: { from: Position; target: string; seconds: number; damageType: DamageType };
  /** A pet has cast an ability from there. `targets` are the keys of the monsters, players and pets that it reached. */
  cast: Position & {
    body: string;
    ability: string;
    radius: number;
    shape: CastShape;
    color: string;
    targets: string[];
  };
  /** `player` has offered bait to `mob`, which is gone if it was `tamed`. */
  taming: Position & { mob: string; player: string; tamed: boolean };
  explosion: Position & { radius: number };
  block: BlockChange;
  chat: { from: string; name: string; text: string };
}

export type GameEventType = keyof GameEvents;
export type GameEvent<T extends GameEventType = GameEventType> = { [K in T]: { type: K } & GameEvents[K] }[T];

/** Sent in place of `inventory` and `pet` to a client that joined with `differences: true`, once it has the whole. */
export type Difference =
  /** `slots` replace those of the same number. */
  | { type: "inventoryChange"; slots: SlotDetails[]; emptied?: number[]; held: number }
  /** Each field of `set` replaces that field whole, and those of `unset` are now absent. */
  | { type: "petChange"; petId: string; set: Partial<PetDetails>; unset?: (keyof PetDetails)[] };

/** An event as it travels. The SDK makes a difference whole again before any listener sees it. */
export type SentEvent = GameEvent | Difference;

/** What `use` did with an item. */
export type UseOutcome =
  | { action: "hatched" | "summoned" | "dismissed" | "revived" | "fed"; pet: PetDetails }
  /** An egg for an account-bound pet: `hatched` follows unless `stop` comes first. */
  | { action: "charging"; seconds: number }
  /** A stat scroll: nothing is used up until the client confirms with `reroll`. */
  | { action: "scroll"; scroll: ScrollAction; pet: PetDetails }
  /** A skill scroll: nothing is used up until the client names a pet with `resetSkills`. */
  | { action: "skillScroll" }
  /** The item did nothing itself, and a pet's script answered. */
  | { action: "scripted" }
  | { action: "ate" | "equipped" | "crumbled" };
