// The players that this browser can sign in as. A guest's token is the only way to their pets, so a token that
// another takes the place of is kept.
import { recall, remember } from "./storage.ts";

export interface SavedPlayer {
  token: string;
  /** These three are unknown until the token has been used here. */
  playerId?: string;
  name?: string;
  world?: string;
}

const MAX_PLAYERS = 20;

/** The one who last played comes first. Read afresh each time, because another tab may have changed them. */
export function savedPlayers(): SavedPlayer[] {
  const [token, listed] = [recall("token"), readList()];
  if (!token) return listed;
  return [listed.find((each) => each.token === token) ?? { token }, ...listed.filter((each) => each.token !== token)];
}

/** Only for a token that the server has accepted. */
export function savePlayer(player: SavedPlayer & { playerId: string }): void {
  const others = savedPlayers().filter(({ token, playerId }) => token !== player.token && playerId !== player.playerId);
  remember("players", JSON.stringify([player, ...others].slice(0, MAX_PLAYERS)));
  remember("token", player.token);
}

function readList(): SavedPlayer[] {
  try {
    return JSON.parse(recall("players") ?? "[]").filter(({ token }: SavedPlayer) => typeof token === "string");
  } catch {
    return [];
  }
}
