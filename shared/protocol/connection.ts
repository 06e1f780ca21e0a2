export const ROOM_NAME = "world";

/** The one message that the server sends unasked: an array of `GameEvent`, at most once a tick, after the patch. */
export const EVENTS_MESSAGE = "events";

/** A client sees this many cells out from its own, so always 32 blocks and never more than 48. */
export const VIEW_CELLS = 2;

/** What is this near is updated on every tick, as are the player's own pets wherever they are. */
export const NEAR_BLOCKS = 16;
/** Anything further off has its place, animation and health updated once in this many ticks. */
export const FAR_EVERY_TICKS = 4;

/**
 * In a crowd a client sees only the nearest of each kind; an owner counts as one with their pets. The player's own
 * pets, and what they or their pets are after, show besides.
 */
export const CROWD_CAPS = { owners: 48, mobs: 64, drops: 128 };

/** How a crowd is updated less often, so that what a client is sent does not grow with it. */
export const CROWD_RULES = {
  /** A client that is over its cap of owners or mobs counts only this many of the nearest creatures as near. */
  nearCreatures: 20,
  /** For such a client, at most this many owners and this many mobs take the places of ones that are further off. */
  swapsPerSecond: 4,
  /** A creature that more clients than this have in range is updated for the far ones once in `farEveryTicks`. */
  viewers: 48,
  farEveryTicks: 10,
};
export type CrowdRules = typeof CROWD_RULES;

/** The `code` of the error that a refused join throws. */
export const JOIN_REFUSALS = {
  invalid_request: 400,
  bad_token: 401,
  banned: 403,
  unknown_world: 404,
  world_full: 409,
  rate_limited: 429,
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
  /** An operator ended the visit. A `notice` event comes first, with their reason. */
  kicked: 4103,
  /** The same, and joins are refused until the ban ends. */
  banned: 4104,
  /** The private instance has ended, and cannot be joined again. */
  instance_ended: 4105,
} as const;
/** Why one player's session was ended. */
export type CloseReason = Exclude<keyof typeof CLOSE_CODES, "instance_ended">;

/** The answer to `POST /api/guest`. */
export interface GuestAccount {
  token: string;
  playerId: string;
  /** The name asked for, with a number added if another player has it. */
  name: string;
}

/** The `data` of the answer to `POST /api/guest/upgrade`. The id is the one that they had as a guest. */
export type UpgradedGuest = Omit<GuestAccount, "token">;
