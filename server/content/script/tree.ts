// A script as it is kept after loading: plain data in which every separator, operator and colour is already decided.
// Nothing that is filled in at run time can change its shape.

import type { ItemInfo, TextStyle } from "../../../shared/protocol/text.ts";
import type { CastShape, DamageType } from "../../../shared/rules/kinds.ts";
import type { FunctionName } from "./arithmetic.ts";
import type { PlaceholderName } from "./placeholder-names.ts";
import type { Cancellable, COMPARISONS, EventName, WORD_COMPARISONS } from "./vocabulary.ts";

export type Placeholder =
  | { kind: "named"; name: PlaceholderName }
  | { kind: "variable"; name: Text }
  | { kind: "message"; key: string }
  | { kind: "argument"; index: number }
  | { kind: "math"; formula: Formula }
  | { kind: "random"; min: Formula; max: Formula };

export type Formula = number | Placeholder | { kind: "call"; name: FunctionName; operands: Formula[] };
export type Text = (string | Placeholder)[];
/** A number, or text that has to read as one. */
export type Amount = number | Text;
export type Styled = { style: TextStyle; text: Text; hover?: Text; suggest?: Text }[];

export interface Subject {
  /** In lower case; "all" matches anything. */
  name: string;
  data?: number;
}

export interface Comparison {
  left: Text;
  operator: (typeof COMPARISONS)[number] | (typeof WORD_COMPARISONS)[number];
  right: Text;
  negated: boolean;
  ignoresCase: boolean;
}

/** `isPartial`: a comparison that needs what the game lacks is left out, so it may fail where it should hold. */
export type Requirement = { source: string; isPartial?: true } & (
  | { subjects: Subject[] }
  | { comparisons: Comparison[] }
);

export type Receiver = "owner" | "target" | "pet" | "enemies" | "allies" | Text;

export type Deed =
  | { type: "MESSAGE" | "BROADCAST_MESSAGE" | "JSON" | "JSON_BROADCAST"; message: Styled }
  | { type: "TITLE" | "BROADCAST_TITLE"; title: Styled; subtitle: Styled }
  | { type: "SOUND"; sound: Text; volume: Amount; pitch: Amount }
  | { type: "EFFECT"; effect: Text; seconds: Amount; amplifier: Amount }
  /** A taunt's `amount` is in seconds. Without `damageType`, damage is of the type of the pet's blows. */
  | { type: "DAMAGE" | "HEAL" | "TAUNT"; amount: Amount; damageType?: DamageType | undefined }
  | { type: "GIVE_ITEM" | "WORLD_DROP"; item: Text; amount: Amount }
  | { type: "ADD_EXP" | "SET_EXP" | "REMOVE_EXP" | "ADD_LEVEL" | "SET_LEVEL" | "REMOVE_LEVEL"; amount: Amount }
  | { type: "SET_VARIABLE" | "REMOVE_VARIABLE"; variable: Text; value: Text }
  | { type: "EXECUTE_ACTION"; action: string; arguments: Text[] }
  | { type: "CANCEL_EVENT" | "CANCEL_DROPS" | "CANCEL_MESSAGE"; what: Cancellable }
  /** `fixed` is the words up to the first placeholder. They alone choose the command. */
  | { type: "PLAYER_COMMAND" | "CONSOLE_COMMAND" | "PLAYER_COMMAND_AS_OP"; fixed: string[]; words: Text[] }
  /** One that the content's vocabulary adds. */
  | { type: "ADDED"; arguments: Text[] };

export type Reward = Deed & { name: string; steps: number; receiver: Receiver };

export interface RewardLine {
  source: string;
  percent: Amount;
  perLevel: boolean;
  /** Every group runs, and one reward of each. */
  groups: Reward[][];
}

export interface XpLine {
  source: string;
  subject: Subject;
  amount: Amount;
}

export interface Action {
  name: string;
  /** Its name in lower case. */
  key: string;
  cooldownSeconds: number;
  cooldownPer: "pet" | "player";
  /** What its cooldown is kept under with the player, as it is under `key` with the pet. */
  playerKey: string;
  radius: number;
  maxTargets: number;
  bypassesCooldown: boolean;
  cooldownMessage?: Styled;
  intervalSeconds: number;
  requirements: Requirement[];
  rewards: RewardLine[];
  otherwise: RewardLine[];
}

export interface Ability extends Action {
  id: string;
  displayName: string;
  description: string;
  level: number;
  mana: number;
  shape: CastShape;
  color: string;
}

export interface ItemTemplate extends Omit<ItemInfo, "name" | "lore"> {
  name: Styled;
  lore: Styled[];
}

export interface Script {
  /** Starting values, by name in lower case. */
  variables: ReadonlyMap<string, string>;
  /** By key. */
  actions: ReadonlyMap<string, Action>;
  abilities: readonly Ability[];
  /** Has an entry only for the events that the species does something about. */
  byEvent: ReadonlyMap<EventName, { actions: Action[]; xp: XpLine[] }>;
  item?: ItemTemplate;
  progressLines: Styled[];
  maxedLines: Styled[];
  /** Whether its item's text holds a variable, so that the owner has to be told when one changes. */
  showsVariables: boolean;
}
