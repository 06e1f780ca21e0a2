// An inventory is one array: the hotbar, then storage, then what is worn.
export const HOTBAR_SLOTS = 9;
export const CARRY_SLOTS = 36;
export const ARMOR_SLOT = 36;
export const GLIDER_SLOT = 37;
export const INVENTORY_SLOTS = 38;
export const CHEST_SLOTS = 27;

/** How far a player's hands reach, in blocks: for blocks, chests, traders and melee. */
export const REACH = 5;

/** Stacks are replaced, never changed, so a saved or sent inventory can share them. */
export interface Stack {
  readonly itemId: string;
  readonly quantity: number;
  /** On a hatched egg, rune or horn: the pet it stands for. Only the item of the pet's current generation is valid. */
  readonly petId?: string;
  readonly generation?: number;
  /** On a starter pet's item: the one player who can ever take it. */
  readonly boundTo?: string;
  /** Durability used up, fractions included. */
  readonly wear?: number;
}

export type Slots = (Stack | null)[];
