import type { MoveInput } from "../../shared/rules/movement.ts";
import type { InputSource, Player } from "../survival/entities.ts";

/** Inputs waiting for a step. Past this the oldest is dropped. */
export const MAX_WAITING_INPUTS = 8;
/** A queue that has stayed longer than `waiting` for this many steps is lag, and not jitter. */
const LAG = { waiting: 1, steps: 10 };

export interface InputQueue {
  readonly size: number;
  next(): MoveInput | undefined;
}

/**
 * Hands the game only sound inputs. One that is not takes no step, and the player is told.
 *
 * A player earns one step a tick, so what queued up while the server stalled would delay all that they do until they
 * next stood still. It is shed one step at a time, which their client smooths over. A jump is never shed.
 */
export function checkedInputs(player: Player, queue: () => InputQueue): InputSource {
  let laggingSteps = 0;
  return {
    next() {
      const waiting = queue();
      let input = waiting.next();
      laggingSteps = waiting.size > LAG.waiting ? laggingSteps + 1 : 0;
      if (laggingSteps >= LAG.steps && !input?.jump) {
        laggingSteps = LAG.steps / 2;
        input = waiting.next();
      }
      if (!input) return undefined;
      if (Number.isFinite(input.moveX) && Number.isFinite(input.moveZ) && Number.isFinite(input.yaw)) return input;
      player.owner.outbox.push({
        type: "refused",
        code: "invalid_request",
        text: "An input's numbers must be finite.",
      });
      return undefined;
    },
  };
}
