// A socket to a server that is frozen or cut off stays open, and would be waited on for minutes.
import type { WorldRoom } from "./seat.ts";

const BEAT_MS = 1000;
/** Counted in beats and not by the clock, so that a client which was itself held up does not blame the server. */
const BEATS = { ping: 2, giveUp: 6 };

/** Pings a room that has gone quiet, and calls `silent` if that goes unanswered. Returns what stops the watch. */
export function watchForSilence(room: WorldRoom, silent: () => void): () => void {
  let quietBeats = 0;
  const heard = () => {
    quietBeats = 0;
  };
  room.onStateChange(heard);
  const timer = setInterval(() => {
    quietBeats++;
    if (quietBeats === BEATS.ping) room.ping(heard);
    if (quietBeats === BEATS.giveUp) silent();
  }, BEAT_MS);
  return () => clearInterval(timer);
}
