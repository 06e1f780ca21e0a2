// Every name in the language but the placeholders. The parser, `menagerie check` and the manual all read these.
import { FIRST_EVENTS, FIRST_REWARDS } from "../first-release.ts";

/** The things that an event can tell of, each with its placeholders. */
export type Topic = "entity" | "block" | "item" | "chat" | "command" | "worlds" | "damage";
export type Cancellable = "event" | "drops" | "message";

export interface EventRule {
  when: string;
  subject?:
    | "mob"
    | "entity"
    | "block"
    | "item"
    | "world"
    | "damage type"
    | "command"
    | "message"
    | "level"
    | "reason"
    | "text";
  topics?: readonly Topic[];
  cancels?: readonly Cancellable[];
  /** Only a game that embeds the server can emit it. */
  foreign?: true;
}

const mob = { subject: "mob", topics: ["entity", "item"] } as const;
const block = { subject: "block", topics: ["block", "item"], cancels: ["event"] } as const;
const item = { subject: "item", topics: ["item"] } as const;
const foreign = { when: "Never, unless a game that embeds the server emits it", foreign: true } as const;

const events = {
  BLOCK_BREAK: { ...block, when: "The owner finishes mining a block", cancels: ["event", "drops"] },
  BLOCK_PLACE: { ...block, when: "The owner places a block" },
  BLOCK_INTERACT: { ...block, when: "The owner swings a door, opens a chest, or uses `/touch`" },
  PLAYER_ATTACK: { ...mob, when: "The owner swings or shoots at a mob", cancels: ["event"] },
  PLAYER_ATTACKED: {
    when: "A mob's blow reaches the owner",
    subject: "mob",
    topics: ["entity", "item", "damage"],
    cancels: ["event"],
  },
  PLAYER_KILLS: { ...mob, when: "The owner, or any pet of theirs, kills a mob", cancels: ["drops"] },
  PLAYER_DIE: {
    when: "The owner dies. Cancelled, they are left with 1 health",
    subject: "damage type",
    topics: ["entity", "item"],
    cancels: ["event", "drops"],
  },
  PLAYER_RESPAWN: { when: "The owner is back from death" },
  ENTITY_INTERACT: {
    when: "The owner uses `/interact` on a mob, player or pet, or looks at a trader's offers",
    subject: "entity",
    topics: ["entity", "item"],
    cancels: ["event"],
  },
  ITEM_CRAFT: { ...item, when: "The owner has crafted something" },
  ITEM_INTERACT: { ...item, when: "The owner uses any item", cancels: ["event"] },
  ITEM_CONSUME: { ...item, when: "The owner eats or drinks", cancels: ["event"] },
  ITEM_BREAK: { ...item, when: "The owner's glider wears out" },
  ITEM_PICKUP: { ...item, when: "The owner has picked up a stack themselves" },
  ITEM_DROP: { ...item, when: "The owner drops a stack", cancels: ["event"] },
  ITEM_HELD: { ...item, when: "An item comes into the owner's hand, in any way" },
  ITEM_UNHELD: { ...item, when: "An item leaves the owner's hand, in any way" },
  ITEM_SELECT: { ...item, when: "The owner turns to a hotbar slot. An empty one is `Air`" },
  ITEM_UNSELECT: { ...item, when: "The owner turns from a hotbar slot" },
  PLAYER_EQUIP_PIECE: { ...item, when: "The owner puts on armour or a glider" },
  PLAYER_UNEQUIP_PIECE: { ...item, when: "Armour or a glider comes off" },
  PLAYER_JOIN: { when: "The owner has entered a world", subject: "world" },
  PLAYER_LEAVE: { when: "The owner is leaving a world", subject: "world" },
  PLAYER_CHANGE_WORLD: {
    when: "The owner has entered another world than their last",
    subject: "world",
    topics: ["worlds"],
  },
  PLAYER_COMMAND: {
    when: "The owner types a player's command that changes something, or one that the server does not know",
    subject: "command",
    topics: ["command"],
    cancels: ["event"],
  },
  PLAYER_CHAT: {
    when: "The owner says something",
    subject: "message",
    topics: ["chat"],
    cancels: ["event", "message"],
  },
  PLAYER_SPRINT: { when: "The owner starts to sprint" },
  PLAYER_UNSPRINT: { when: "The owner stops sprinting" },
  PLAYER_SNEAK: { when: "The owner starts to sneak" },
  PLAYER_UNSNEAK: { when: "The owner stops sneaking" },
  PLAYER_FLY: { when: "The owner starts to glide" },
  PLAYER_UNFLY: { when: "The owner stops gliding" },

  PET_SUMMON: { when: "This pet has come out" },
  PET_DISMISS: { when: "This pet is going home, for any reason", subject: "reason" },
  PET_LEVELUP: { when: "This pet has gained one or more levels", subject: "level" },
  PET_PICKUP: { ...item, when: "This pet has fetched a stack" },
  PET_ATTACK: { when: "This pet's blow has landed", subject: "mob", topics: ["entity", "item", "damage"] },
  PET_KILLS: { ...mob, when: "This pet kills a mob", cancels: ["drops"] },
  PET_DEFEATED: { when: "This pet has lost all its health" },
  PET_CAST: { when: "This pet has cast an ability, which is the subject", subject: "text", topics: ["entity"] },
  PET_LEARN: { when: "This pet has learned a rank of a skill, whose id is the subject", subject: "text" },
  PET_EVOLVE: { when: "This pet has evolved into this species. The subject is the id of its last", subject: "text" },
  PET_HUNGRY: { when: "This pet has become hungry" },
  PET_FED: { ...item, when: "This pet has eaten" },
  PET_BOND: { when: "This pet's bond has entered another tier, whose name is the subject", subject: "text" },
  TIMER: { when: "Every `interval` seconds" },

  PLAYER_CAUGHT_FISH: { ...foreign, ...item },
  PLAYER_CAUGHT_ENTITY: { ...foreign, ...mob },
  PLAYER_FISH: foreign,
  ITEM_ENCHANT: { ...foreign, ...item },
  PLAYER_LEVELUP: { ...foreign, subject: "level" },
  PLAYER_BED_ENTER: foreign,
  PLAYER_BED_LEAVE: foreign,
} satisfies Record<string, EventRule>;

/** One of ours, or one that a loaded content's vocabulary adds. */
export type EventName = keyof typeof events | (string & {});

export interface RewardRule {
  /** Its arguments; those in brackets are optional. */
  takes: readonly string[];
  does: string;
  /** Whether it may name a receiver. */
  addressed?: true;
  /** The receiver may be `ENEMIES` or `ALLIES`. */
  many?: true;
  /** What it costs of the pet's budget, where that is more than one step. */
  steps?: number;
  /** An extension's, which is told of it after the commit. */
  added?: true;
}

const rewards = {
  MESSAGE: { takes: ["text"], does: "Sends a line of chat", addressed: true, many: true },
  BROADCAST_MESSAGE: { takes: ["text"], does: "The same, to everyone in the world", steps: 100 },
  JSON: { takes: ["component"], does: "Sends a line written as a JSON text component", addressed: true, many: true },
  JSON_BROADCAST: { takes: ["component"], does: "The same, to everyone in the world", steps: 100 },
  TITLE: { takes: ["title", "[subtitle]"], does: "Shows large text", addressed: true, many: true },
  BROADCAST_TITLE: { takes: ["title", "[subtitle]"], does: "The same, to everyone in the world", steps: 100 },
  SOUND: { takes: ["name", "[volume]", "[pitch]"], does: "Has the client play a sound", addressed: true, many: true },
  EFFECT: {
    takes: ["name", "seconds", "[amplifier]"],
    does: "Gives a player or a mob a status effect. Amplifier 0 is its first level",
    addressed: true,
    many: true,
    steps: 10,
  },
  DAMAGE: {
    takes: ["amount", "[type]"],
    does: "Hurts a mob, with the credit, XP and Damage bonus of a blow. The receiver is `TARGET` unless it is `ENEMIES`",
    addressed: true,
    many: true,
    steps: 10,
  },
  HEAL: {
    takes: ["amount"],
    does: "Gives health to a player, or to a pet that can be hurt",
    addressed: true,
    many: true,
    steps: 10,
  },
  TAUNT: {
    takes: ["seconds"],
    does: "Makes a mob go for the pet and nobody else. The receiver is `TARGET` unless it is `ENEMIES`",
    addressed: true,
    many: true,
    steps: 10,
  },
  GIVE_ITEM: {
    takes: ["code[amount]"],
    does: "Gives items. What does not fit falls to the ground",
    addressed: true,
    steps: 20,
  },
  WORLD_DROP: { takes: ["code[amount]"], does: "Drops items where the receiver is", addressed: true, steps: 20 },
  ADD_EXP: { takes: ["amount"], does: "Gives the pet XP, raised by its Pet XP", steps: 10 },
  SET_EXP: { takes: ["amount"], does: "Sets the XP within its level. A surplus carries over", steps: 10 },
  REMOVE_EXP: { takes: ["amount"], does: "Takes XP away, down to the start of its level", steps: 10 },
  ADD_LEVEL: { takes: ["levels"], does: "Raises its level, up to the maximum", steps: 10 },
  SET_LEVEL: { takes: ["level"], does: "Puts it at the start of a level", steps: 10 },
  REMOVE_LEVEL: { takes: ["levels"], does: "Puts it at the start of a lower level, down to 1", steps: 10 },
  SET_VARIABLE: { takes: ["name", "value"], does: "Sets a variable of the pet" },
  REMOVE_VARIABLE: { takes: ["name"], does: "Empties a variable" },
  EXECUTE_ACTION: {
    takes: ["action", "[arguments...]"],
    does: "Runs another action now, with its own requirements and cooldown. The arguments are its `%args_N%`",
  },
  CANCEL_EVENT: { takes: [], does: "Stops the event from happening" },
  CANCEL_DROPS: { takes: [], does: "Nothing drops. A dead owner keeps their items, and a chest still spills" },
  CANCEL_MESSAGE: { takes: [], does: "Keeps the owner's chat line from being shown" },
  PLAYER_COMMAND: { takes: ["command"], does: "Runs a command as the player", addressed: true, steps: 50 },
  CONSOLE_COMMAND: { takes: ["command"], does: "Runs an operator's command that `scriptCommands` lists", steps: 50 },
  PLAYER_COMMAND_AS_OP: {
    takes: ["command"],
    does: "Runs an operator's command that `scriptCommands` lists, in the player's name",
    addressed: true,
    steps: 50,
  },
} satisfies Record<string, RewardRule>;

export type RewardName = keyof typeof rewards;

/** The events and rewards that one content's scripts may name, by name in upper case. */
export interface Vocabulary {
  events: ReadonlyMap<string, EventRule>;
  rewards: ReadonlyMap<string, RewardRule>;
}

/** What a game that embeds the server adds. Naming a foreign event says that the game emits it. */
export interface VocabularyAdditions {
  events?: Record<string, Omit<EventRule, "foreign">>;
  rewards?: Record<string, RewardRule & { added: true }>;
}

export const OWN_VOCABULARY: Vocabulary = {
  events: new Map(Object.entries(events)),
  rewards: new Map(Object.entries(rewards)),
};

/** A game keeps its own meaning of any name that came after the first release. */
export function vocabularyWith(added: VocabularyAdditions): Vocabulary {
  const joined = <R extends object>(
    own: ReadonlyMap<string, R>,
    reserved: ReadonlySet<string>,
    more: Record<string, R> = {},
  ) => {
    for (const name of Object.keys(more)) {
      if (!/^[A-Z][A-Z0-9_]{0,63}$/.test(name)) throw new Error(`"${name}" is not a name such as GIVE_COINS.`);
      if (reserved.has(name)) throw new Error(`Scripts already have ${name}. Choose another name.`);
    }
    return new Map([...own, ...Object.entries(more)]);
  };
  return {
    events: joined<EventRule>(OWN_VOCABULARY.events, FIRST_EVENTS, added.events),
    rewards: joined<RewardRule>(OWN_VOCABULARY.rewards, FIRST_REWARDS, added.rewards),
  };
}

export const COMPARISONS = ["<=", ">=", "==", "!=", "<", ">"] as const;
export const WORD_COMPARISONS = ["equalsIgnoreCase", "equals", "startsWith", "contains"] as const;

/** The operator's commands that config.json may allow. None of them makes or removes a hatched pet or its item. */
export const CONSOLE_COMMANDS = [
  "give",
  "tp",
  "effect",
  "gamemode",
  "spawn drop",
  "spawn mob",
  "petadmin level",
  "petadmin xp",
  "petadmin max",
  "petadmin reroll",
  "petadmin revive",
] as const;
