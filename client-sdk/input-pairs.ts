// Each frame costs the server a system call, so inputs travel two to a frame: one is held until the next is made.
// Sending a start or a jump at once would not help, since the server would then stand idle until the next pair came.
import { Protocol } from "@colyseus/sdk";
import { TICK_MS } from "../shared/rules/time.ts";

/** For when steps stop coming, as they do in a hidden tab. */
const LONGEST_HOLD_MS = 2 * TICK_MS;

interface Connection {
  readonly isOpen: boolean;
  send(frame: Uint8Array): void;
}

/** Returns what sends a held input alone. Any other frame does that too, so a request never overtakes an input. */
export function pairInputs(connection: Connection): () => void {
  const send = connection.send.bind(connection);
  let held: Uint8Array | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function sendHeld(second: Iterable<number> = []): void {
    if (!held) return;
    const frame = Uint8Array.of(...held, ...second);
    held = undefined;
    clearTimeout(timer);
    if (connection.isOpen) send(frame);
  }

  connection.send = (frame) => {
    if (frame[0] !== Protocol.ROOM_INPUT_RELIABLE) {
      sendHeld();
      send(frame);
    } else if (held) sendHeld(frame);
    else {
      // Colyseus writes the next input over this one.
      held = Uint8Array.from(frame);
      timer = setTimeout(() => sendHeld(), LONGEST_HOLD_MS);
    }
  };
  return sendHeld;
}
