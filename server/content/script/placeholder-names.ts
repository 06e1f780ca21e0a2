// Every placeholder of the language. The parser, `menagerie check` and the manual all read these.
import type { Topic } from "./vocabulary.ts";

export interface PlaceholderRule {
  is: string;
  /** What it needs beyond the pet itself: an action that is running, or an event that tells of this. */
  needs?: Topic | "action";
}

const placeholders = {
  player: { is: "The owner's name" },
  player_health: { is: "The owner's health", needs: "action" },
  world: { is: "The id of the owner's world" },
  pet_name: { is: "The pet's name" },
  pet_id: { is: "Its id" },
  code: { is: "Its code" },
  tags: { is: "Its tags, with commas between" },
  level: { is: "Its level" },
  max_level: { is: "Its highest level" },
  skill_points: { is: "Its free skill points" },
  bond: { is: "Its bond, from 0 to 1000" },
  bond_tier: { is: "wary, friendly, close, loyal or devoted" },
  hunger: { is: "Its hunger, from 0 to 100" },
  mood: { is: "happy, content, sulky, hungry or starving" },
  exp: { is: "Its XP within this level" },
  cost: { is: "The XP that this level takes; 0 at the highest" },
  progress: { is: "A bar of ten squares" },
  progress_percentage: { is: "The same as a whole number from 0 to 100" },
  cooldown: { is: "The seconds left of this action's cooldown, rounded up", needs: "action" },
  cooldown_formatted: { is: "The same, as in `1m 5s`", needs: "action" },
  pet_health: { is: "The pet's health; 0 for one that cannot be hurt", needs: "action" },
  party_size: { is: "How many pets its owner has out", needs: "action" },
  ability: { is: "The ability that is being cast", needs: "action" },
  enemies: { is: "How many `ENEMIES` there are", needs: "action" },
  allies: { is: "How many `ALLIES` there are", needs: "action" },
  natural: { is: "`false` for what a player placed or dropped, and for mobs in `xpBlacklist`", needs: "action" },
  entity_type: { is: "A mob's type, `player` or `pet`", needs: "entity" },
  entity_name: { is: "Its name", needs: "entity" },
  entity_x: { is: "Where it is", needs: "entity" },
  entity_y: { is: "Where it is", needs: "entity" },
  entity_z: { is: "Where it is", needs: "entity" },
  entity_world: { is: "Where it is", needs: "entity" },
  damage: { is: "The damage of the blow", needs: "damage" },
  block: { is: "The block's id", needs: "block" },
  block_x: { is: "Where it is", needs: "block" },
  block_y: { is: "Where it is", needs: "block" },
  block_z: { is: "Where it is", needs: "block" },
  block_world: { is: "Where it is", needs: "block" },
  itemstack_material: { is: "The id of the event's item, or else of the one in the owner's hand", needs: "action" },
  itemstack_name: { is: "Its name", needs: "action" },
  itemstack_amount: { is: "How many there are", needs: "action" },
  message: { is: "What was said", needs: "chat" },
  command: { is: "The whole line, with its slash", needs: "command" },
  from_world: { is: "The id of the world that was left", needs: "worlds" },
  to_world: { is: "The id of the world that was entered", needs: "worlds" },
} satisfies Record<string, PlaceholderRule>;

export type PlaceholderName = keyof typeof placeholders;
export const PLACEHOLDERS: Record<PlaceholderName, PlaceholderRule> = placeholders;

/** The placeholders that take something. */
export const FORMS = {
  "%variable_{name}%": "A variable of the pet; empty if it has none of that name",
  "%text_{key}%": "The message `script.key` from `locales/`, in the owner's language",
  "%args_N%": "Word N, from 1, of the chat line or of what follows the command; or an argument of `EXECUTE_ACTION`",
  "%math_EXPR%": "The value of a formula",
  "{local_math_EXPR}": "The same",
  "{random_A-B}": "A random number from A to B, whole if both are",
  "%rng_A,B%": "The same",
};
