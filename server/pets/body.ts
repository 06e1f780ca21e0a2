import type { Attributes } from "../../shared/rules/attributes.ts";
import type { Position } from "../../shared/rules/space.ts";
import type { Species } from "../content/content.ts";
import type { Walker } from "../navigation/walking.ts";
import type { Loot, Monster } from "./host.ts";
import type { Owner } from "./owner.ts";
import type { Pet } from "./saving/records.ts";

export type Intent = "recall" | "fight" | "fetch" | "follow" | "idle";

/** A pet that is out. Bodies are never stored. */
export interface Body extends Walker {
  readonly type: "pet";
  /** Its key in the state that clients see. */
  readonly key: string;
  readonly owner: Owner;
  readonly pet: Pet;
  species: Species;
  /** Derived from its own powers alone. Replaced after any change to its powers or species, which mirrors rely on. */
  attributes: Attributes;
  /** The places among its species' powers of the boosters that its owner was told are outranked. */
  outranked?: string;
  /** It has gone home. Whoever still points at it must let go. */
  removed: boolean;
  /** Both are 0 for one that cannot be hurt. */
  health: number;
  maxHealth: number;

  /** Where it keeps in its party: 0 for the first of each kind, and a number of its own for any other. */
  readonly place: number;
  intent: Intent;
  target: Monster | undefined;
  fetching: Loot | undefined;
  /** When it set out for `fetching`. */
  setOutAtTick: number;
  /** It does not look for loot before then. */
  searchesAtTick: number;
  /** By key, the loot and monsters that it could not reach, and the tick at which it will try again. */
  readonly givenUp: Map<string, number>;
  /** For a companion: the place that it drifts to, relative to its owner. */
  perch: Position;
  /** For a mount: the distance that it has not yet been given XP for. */
  blocksRidden: number;
}

/** What everyone is shown of a pet, beside where it is. */
export function looksOf({ species, pet }: Body): { scale: number; nameplate: string } {
  const showsLevel = species.showLevelInNameplate && species.progression.curve !== "none";
  return {
    scale: species.defaultScale + species.scalePerLevel * (pet.level - 1),
    nameplate: species.showNameplate ? `${pet.name}${showsLevel ? ` Lv. ${pet.level}` : ""}` : "",
  };
}

/** From 0 to 15. */
export function lightOf({ attributes }: Body): number {
  return Math.max(0, Math.min(15, Math.round(attributes.light)));
}

/** Health is shown in tenths, rounded up, so that slow regeneration is not a change on every tick. */
export function shownHealth(health: number): number {
  return Math.ceil(health * 10 - 1e-6) / 10;
}
