// All that a game which embeds the server sees of it. Every name here is public, and is kept once released.
// Its code is given copies, and acts only through requests, so it cannot leave a world half changed.

import type { z } from "zod";
import type { HomeReason } from "../../shared/protocol/events.ts";
import type { Language } from "../../shared/protocol/languages.ts";
import type { OperationData, ScriptRan } from "../../shared/protocol/operation-results.ts";
import type { OPERATIONS, OperatorRequest } from "../../shared/protocol/operations.ts";
import type { PetData, WholePet } from "../../shared/protocol/pet-data.ts";
import type { RequestData, RequestName, RequestPayload } from "../../shared/protocol/requests.ts";
import type { Result } from "../../shared/protocol/results.ts";
import type { AttributeRule, Attributes } from "../../shared/rules/attributes.ts";
import type { BondTier } from "../../shared/rules/bond.ts";
import type { PetKind } from "../../shared/rules/kinds.ts";
import type { Position } from "../../shared/rules/space.ts";
import type { itemSchema, recipeSchema } from "../content/schemas/items.ts";
import type { lootTableSchema } from "../content/schemas/loot.ts";
import type { mobSchema } from "../content/schemas/mobs.ts";
import type { speciesSchema } from "../content/schemas/species.ts";

export type { PetData, ScriptRan, WholePet };

export interface Menagerie {
  readonly adminToken: string;
  /** Tells of something that happened in your own game. All of it is done, or none. `player` is an id or a name. */
  report(player: string, report: Report & { onlyIfRan: boolean }): Promise<Result<{ ran: ScriptRan[] }>>;
  report(player: string, report: Report): Promise<Result>;
  /** Makes one of the player's own requests for them, wherever they are. One that needs no body works offline too. */
  request<N extends RequestName>(player: string, name: N, ...payload: PayloadFor<N>): Promise<Result<RequestData<N>>>;
  /** All that the player owns, wherever the items are, oldest first and a page at a time. */
  pets(
    player: string,
    page?: Omit<z.input<(typeof OPERATIONS)["readPets"]>, "player">,
  ): Promise<Result<OperationData<"readPets">>>;
  /** Does all of the steps in one commit, or none. A repeat of `requestId` does nothing more, even after a crash. */
  transact(player: string, steps: Step[], requestId?: string): Promise<Transacted>;
  /** Any operation of the operator's API. */
  admin<N extends OperatorRequest>(
    name: N,
    payload: z.input<(typeof OPERATIONS)[N]> & { requestId?: string },
  ): Promise<Result<OperationData<N>>>;
  /** The listener hears of an event once it is saved. Returns a function that removes it. */
  on<E extends keyof Events>(event: E, listener: (event: Events[E]) => unknown): () => void;
  /** `judge` is asked inside the tick, and returns its reason to refuse, or nothing. Returns a function that removes it. */
  veto<A extends keyof Attempts>(attempt: A, judge: (attempt: Attempts[A]) => string | undefined): () => void;
  /** Saves every world and stops. False if something could not be saved. */
  stop(): Promise<boolean>;
}

export type Report = Omit<z.input<(typeof OPERATIONS)["report"]>, "player"> & {
  /** A report that repeats the id of one that succeeded does nothing more, even after a restart. */
  requestId?: string;
};

type Fields<N extends RequestName> = (RequestPayload<N> extends Record<string, never> ? unknown : RequestPayload<N>) & {
  requestId?: string;
};
type PayloadFor<N extends RequestName> =
  Record<never, never> extends Fields<N> ? [payload?: Fields<N>] : [payload: Fields<N>];

export type Step = z.input<(typeof OPERATIONS)["transact"]>["steps"][number];
export type Transacted = Result<OperationData<"transact">>;

export interface Monster {
  key: string;
  type: string;
  position: Position;
}

export interface Player {
  /** "user:" and the id from your sign-in, or "guest:" and one of ours. */
  id: string;
  /** "user:" and the id from your sign-in, for a guest who has become an account and so kept their `id`. */
  account?: string;
  name: string;
  roles: string[];
  language: Language;
  /** Null for someone offline whom an operator is editing. */
  world: string | null;
  /** Which copy of that world. Absent in the first. */
  copy?: number;
  /** The id of the private instance that they are in. */
  instance?: string;
  position: Position;
  /** False while they are dead, spectating or offline. */
  present: boolean;
  /** Ours and every extension's, from the pets that they have out. */
  attributes: Attributes & Record<string, number>;
}

export interface Pet {
  id: string;
  species: string;
  kind: PetKind;
  name: string;
  level: number;
  /** Absent for none. */
  variant?: string;
}

export interface Items {
  itemId: string;
  quantity: number;
}

/** What one side of a trade gives. A pet's own item is not among `items`. */
export interface Offer {
  player: Player;
  items: Items[];
  pets: Pet[];
  /** What is in those pets' backpacks, and changes hands with them. */
  packed: Items[];
}

export interface Attempts {
  /** `species` is what the monster would become. */
  tame: { player: Player; monster: Monster; species: string };
  /** Of a mystery egg, before it is rolled. */
  openEgg: { player: Player; itemId: string };
  summon: { player: Player; pet: Pet };
  /** `pet` is the one that fetches it, if the player is not picking it up themselves. */
  pickup: Items & { player: Player; pet: Pet | undefined };
  trade: { offers: [Offer, Offer] };
  breed: { player: Player; parents: [Pet, Pet] };
  /** A player puts items into a pet's backpack, or takes them out. What a collector fetches is a `pickup`. */
  backpack: { player: Player; pet: Pet; items: Items[]; how: "put" | "taken" };
}

export interface Events {
  /** A new pet: from an egg, a mystery egg, fragments or taming, or from an operator. */
  hatched: { player: Player; pet: Pet; how: "hatched" | "unlocked" | "given" | "bred" | "tamed" | "revealed" };
  /** A mystery egg, after its `hatched`. `misses` is the count toward its guarantee from now on. */
  eggOpened: Attempts["openEgg"] & { pet: Pet; guaranteed: boolean; misses: number };
  /** Bait was spent. `pet` is undefined if the attempt failed. */
  taming: Attempts["tame"] & { pet: Pet | undefined };
  summoned: Attempts["summon"];
  sentHome: { player: Player; pet: Pet; reason: HomeReason };
  /** Earned in play or from a script, with the pet's own Pet XP counted in. */
  xpGained: { player: Player; pet: Pet; amount: number };
  /** One for a rise of any number of levels. */
  levelUp: { player: Player; pet: Pet; fromLevel: number };
  skillLearned: { player: Player; pet: Pet; skill: string; rank: number };
  /** With a scroll. */
  skillsReset: { player: Player; pet: Pet };
  evolved: { player: Player; pet: Pet; fromSpecies: string };
  hungry: { player: Player; pet: Pet };
  fed: { player: Player; pet: Pet; itemId: string; favourite: boolean };
  /** Time, food or a defeat has taken its bond into another tier. */
  bondTier: { player: Player; pet: Pet; tier: BondTier["name"]; fromTier: BondTier["name"] };
  /** `extra` is what Loot Luck added. `natural` is false for what a player dropped, placed or stored. */
  pickup: Attempts["pickup"] & { extra: number; natural: boolean };
  /** `recoversAt` is in ms since 1970. */
  defeated: { player: Player; pet: Pet; recoversAt: number };
  /** `by` is who chose to. `targets` are the keys of the monsters, players and pets that it reached. */
  cast: { player: Player; pet: Pet; ability: string; by: "owner" | "pet"; targets: string[] };
  /** `pet` is the young, whose `hatched` comes first. */
  bred: Attempts["breed"] & { pet: Pet };
  backpackChanged: Omit<Attempts["backpack"], "how"> & { how: "put" | "taken" | "fetched" };
  traded: Attempts["trade"];
  /** A blow has landed on a monster. `pet` is the one that struck, if the player did not. */
  dealt: Events["killed"] & { amount: number };
  killed: { player: Player; pet: Pet | undefined; monster: Monster };
}

/** Content is written as in a data folder's files, which can in turn override it. */
export interface Extension {
  /** Letters, digits and underscores. It names the extension in faults. */
  name: string;
  items?: Record<string, z.input<typeof itemSchema>>;
  mobs?: Record<string, z.input<typeof mobSchema>>;
  recipes?: Record<string, z.input<typeof recipeSchema>>;
  lootTables?: Record<string, z.input<typeof lootTableSchema>>;
  /** By `<kind>/<name>`. */
  species?: Record<string, z.input<typeof speciesSchema>>;
  /** By a name such as `fishingLuck`. */
  attributes?: Record<string, AttributeDefinition>;
  /** By the name of its typed request. */
  commands?: Record<string, CommandDefinition>;
  /** By a name such as `FISH_CAUGHT`. */
  scriptEvents?: Record<string, ScriptEventDefinition>;
  /** By a name such as `GIVE_COINS`. */
  rewards?: Record<string, RewardDefinition>;
}

export interface AttributeDefinition {
  label: string;
  /** A `share` is a fraction: 0.5 is 50%. */
  unit: AttributeRule["unit"];
  /** Default 0. */
  base?: number;
  /** The most that pets may add together. */
  cap: number;
}

export interface CommandDefinition {
  /** Such as "/sell <item> [note...]". */
  usage: string;
  help: string;
  /** Default: `game.<name>`, which every player has. */
  permission?: string;
  /** It runs outside the tick. Text is a success. */
  run(call: CommandCall): string | Result<unknown> | Promise<string | Result<unknown>>;
}

export interface CommandCall {
  player: Player;
  /** By their names in the usage. */
  args: Record<string, string | undefined>;
  /** Reports for this player, under an id made from the request's, so that a client's retry does nothing more. */
  report(report: Report & { onlyIfRan: boolean }): Promise<Result<{ ran: ScriptRan[] }>>;
  report(report: Report): Promise<Result>;
  /** The same, for several steps in one commit. */
  transact(steps: Step[]): Promise<Transacted>;
}

export interface ScriptEventDefinition {
  /** What its subject is, so that the names in scripts can be checked. */
  subject?: "item" | "mob" | "text";
}

export interface RewardDefinition {
  /** The names of its arguments; those in brackets, such as "[note]", are optional. */
  takes?: string[];
  /** Called once the tick in which a script gave it is saved. */
  grant(call: { player: Player; pet: Pet; args: string[] }): unknown;
}

export interface Account {
  /** Up to 64 characters, and never another's. */
  id: string;
  /** A number is added if another player has it. */
  name: string;
  roles?: string[];
}

/** Returns nothing for a token that is not good. */
export type SignIn = (token: string) => Account | undefined | null | Promise<Account | undefined | null>;
