export const ROOM_NAME = "world";

/** The one message that the server sends unasked: an array of `GameEvent`, at most once a tick, after the patch. */
export const EVENTS_MESSAGE = "events";

/** A client sees this many cells out from its own, so always 32 blocks and never more than 48. */
export const VIEW_CELLS = 2;

/** The `code` of the error that a refused join throws. */
export const JOIN_REFUSALS = {
  bad_token: 401,
  unknown_world: 404,
  world_full: 409,
  unavailable: 503,
} as const;
export type JoinRefusal = keyof typeof JOIN_REFUSALS;

/** The close codes that Menagerie adds to those of Colyseus. */
export const CLOSE_CODES = {
  /** The account joined this world again from somewhere else. */
  replaced: 4100,
  /** The account joined another world. */
  changed_world: 4101,
  /** The world stopped after a fault. Joining again opens it from its last save. */
  world_closed: 4102,
} as const;
export type CloseReason = keyof typeof CLOSE_CODES;

/** The answer to `POST /api/guest`. */
export interface GuestAccount {
  token: string;
  playerId: string;
  /** The name asked for, with a number added if another player has it. */
  name: string;
}
