/** Why a request can be refused. A refusal changes nothing. */
export const REFUSALS = {
  invalid_request: "The payload or the command's arguments are malformed",
  unknown_command: "No such command or message",
  rate_limited: "Too many requests; slow down",
  forbidden: "The player's roles do not allow it",
  disabled: "The module or feature is switched off",
  unavailable: "The world is closing or cannot save; try again later",
  unknown_player: "No such player",
  unknown_pet: "No such pet",
  unknown_species: "No such species",
  unknown_item: "No such item or recipe",
  unknown_mob: "No such mob or mob type",
  unknown_ability: "None of the pets in question has such an ability",
  ability_locked: "The pet has not learnt that ability yet",
  no_target: "The ability would affect nobody",
  unknown_world: "No such world",
  offline: "The player is not online",
  not_owned: "The player does not have that pet with them",
  not_summoned: "No pet of that kind is out",
  wrong_kind: "That does not work on this kind of pet",
  already_owned: "The companion is already unlocked",
  pet_limit: "Every pet slot is in use",
  recovering: "The pet was defeated and is still recovering",
  not_recovering: "The pet needs no revival",
  stat_locked: "The stat is not unlocked",
  unknown_skill: "The pet's tree has no such skill",
  already_learned: "The pet has that rank of the skill, or its highest",
  skill_locked: "The skill needs a level or another skill first, or one that was learned excludes it",
  no_points: "The pet has too few free skill points",
  cannot_evolve: "The pet has no such evolution",
  not_ready: "The pet's level or bond is too low for the evolution",
  not_hungry: "The pet takes no food yet",
  bound: "A starter pet stays with its first owner",
  no_backpack: "The pet has no backpack slots",
  backpack_not_empty: "A pet cannot be deleted while its backpack holds something",
  cannot_breed: "The species does not breed, or the two are of different groups",
  too_young: "The pet's level is too low for breeding",
  bred_out: "The pet has bred as often as it can",
  empty_slot: "The slot is empty",
  slot_changed: "The slot no longer holds what the request expected",
  not_usable: "The item or block cannot be used that way",
  missing_items: "The player lacks the items, fragments, scroll or mana",
  no_room: "The inventory, chest, filter or ground is full",
  out_of_reach: "Too far away, or behind a wall",
  blocked: "Something is in the way",
  cooldown: "Too soon after the last time",
  busy: "One of the players is in another trade, or in the middle of something",
  not_trading: "No trade is open",
  trade_changed: "The offers are no longer those of the revision that was named",
  cancelled: "A script of the player's own pet stopped it",
  vetoed: "A rule of the game that embeds the server stopped it",
  contested: "Another player is fighting or taming that mob",
  too_healthy: "The mob must be hurt more before it can be tamed",
  sold_out: "The trader has no more",
  incapacitated: "The player is dead or spectating",
  invalid_content: "The content files have faults, so the old content stays",
  stale_revision: "The file has changed since the editor read it",
  needs_confirmation: "The edit has consequences, and was sent with askFirst",
  bad_token: "A token is forged or expired, or is that of a guest who has become an account",
  account_in_use: "The account already has a player, so it cannot take over a guest",
  id_reused: "The request id was used for another request, or another payload",
  data_changed: "The game's data on the pet is not what a step's ifData expects",
  nothing_ran: "A report with onlyIfRan would have run no script",
} as const;

export type RefusalCode = keyof typeof REFUSALS;

export interface Success<T = undefined> {
  ok: true;
  text: string;
  data: T;
}

export interface Refusal {
  ok: false;
  code: RefusalCode;
  text: string;
  /** Of a transaction: the index of the step that was refused. */
  step?: number;
}

export type Result<T = undefined> = Success<T> | Refusal;

export function ok(text: string): Success;
export function ok<T>(text: string, data: T): Success<T>;
export function ok(text: string, data?: unknown): Success<unknown> {
  return (data === undefined ? { ok: true, text } : { ok: true, text, data }) as Success<unknown>;
}

export function refuse(code: RefusalCode, text: string): Refusal {
  return { ok: false, code, text };
}

export function isRefusal(value: object): value is Refusal {
  return "ok" in value && value.ok === false;
}
