import type { HomeReason } from "../../shared/protocol/events.ts";
import type { BondTier } from "../../shared/rules/bond.ts";
import type { Stack } from "../../shared/rules/slots.ts";
import type { Body } from "./body.ts";
import type { Monster } from "./host.ts";
import type { Owner } from "./owner.ts";
import type { Pet } from "./saving/records.ts";
import type { Trade } from "./trade/trade-table.ts";

export type Origin = "hatched" | "unlocked" | "given" | "bred" | "tamed" | "revealed";

/** What the pet system announces, to scripts, to its host and to a game's listeners. Listeners run at once, inside the tick. */
export interface PetEvents {
  /** With their companion out. `fromWorld` is null on their first visit. */
  arrived(owner: Owner, fromWorld: string | null): void;
  /** Before their pets go home, and before their final save. */
  leaving(owner: Owner): void;
  /** `owner.connected` has changed. */
  connectionChanged(owner: Owner): void;
  hatched(owner: Owner, pet: Pet, how: Origin): void;
  /** After the young's `hatched`. */
  bred(owner: Owner, young: Pet, parents: readonly [Pet, Pet]): void;
  backpackChanged(owner: Owner, pet: Pet, stacks: Stack[], how: "put" | "taken" | "fetched"): void;
  /** After the `hatched` of a mystery egg. */
  eggOpened(owner: Owner, pet: Pet, egg: { itemId: string; guaranteed: boolean; misses: number }): void;
  /** Bait has been spent. `pet` is undefined if the attempt failed. */
  taming(owner: Owner, monster: Monster, species: string, pet: Pet | undefined): void;
  summoned(body: Body): void;
  /** It is still out. */
  goingHome(body: Body, reason: HomeReason): void;
  /** It has gone home, and its recovery has begun. */
  defeated(body: Body): void;
  /** Before the XP is added. */
  earning(body: Body, amount: number): void;
  /** Its level has risen, whether or not it is out. */
  grew(owner: Owner, pet: Pet, fromLevel: number): void;
  /** The same, for one that is out. */
  levelled(body: Body): void;
  learned(owner: Owner, pet: Pet, skill: string, rank: number): void;
  skillsReset(owner: Owner, pet: Pet): void;
  /** Its species has changed while it was out, by evolution or by an operator. */
  transformed(body: Body): void;
  evolved(owner: Owner, pet: Pet, fromSpecies: string): void;
  /** It has begun to take food. */
  hungry(owner: Owner, pet: Pet): void;
  fed(owner: Owner, pet: Pet, itemId: string, favourite: boolean): void;
  /** Time, food or a defeat has taken its bond into another tier. */
  bondTier(owner: Owner, pet: Pet, from: BondTier): void;
  /** A collector has chosen its next loot, which is now its `fetching`. */
  setOut(body: Body): void;
  /** `natural` is false for what a player dropped, placed or stored. */
  fetched(body: Body, stack: Stack, natural: boolean, extra: number): void;
  /** The same, for what a player picked up themselves. The host emits it. */
  pickedUp(owner: Owner, stack: Stack, natural: boolean): void;
  /** A blow has landed. `by` is the pet that struck, if the owner did not. */
  dealt(owner: Owner, by: Body | undefined, monster: Monster, amount: number): void;
  killed(owner: Owner, by: Body | undefined, monster: Monster): void;
  /** Before its damage, healing and taunts land. `targets` are the keys of those that it reached. */
  cast(body: Body, ability: string, by: "owner" | "pet", targets: readonly string[]): void;
  /** They asked to stop whatever they were doing. */
  stopped(owner: Owner): void;
  /** Nothing can stop the trade now, and nothing has moved yet. */
  swapping(trade: Trade): void;
  /** Its script gave a reward that an extension added. */
  rewarded(body: Body, reward: string, args: string[]): void;
  /** Once, when its script is switched off. */
  scriptFailed(pet: Pet, report: string): void;
}

export type Question =
  | { about: "tame"; owner: Owner; monster: Monster; species: string }
  | { about: "openEgg"; owner: Owner; itemId: string }
  | { about: "summon"; owner: Owner; pet: Pet }
  | { about: "pickup"; owner: Owner; stack: Stack; by: Body | undefined }
  | { about: "breed"; owner: Owner; parents: readonly [Pet, Pet] }
  | { about: "backpack"; owner: Owner; pet: Pet; stacks: Stack[]; how: "put" | "taken" }
  | { about: "trade"; trade: Trade };

/** A game that embeds the server answers with its reason to refuse, if any. Like inputs, answers are recorded. */
export type Veto = (question: Question) => string | undefined;
