import type { ClientInputs } from "../colyseus-internals/plain-inputs.ts";
import type { InputSource, Player } from "../survival/entities.ts";

/** Inputs waiting for a step. Past this the oldest is dropped: eight, and the second of a pair. */
export const MAX_WAITING_INPUTS = 9;
/** A queue that has stayed longer than `waiting` for this many steps is lag, and not jitter. */
const LAG = { waiting: 1, steps: 10 };

/**
 * Hands the game only sound inputs. One that is not takes no step, and the player is told.
 *
 * A player earns one step a tick, so what queued up while the server stalled would delay all that they do until they
 * next stood still. It is shed one step at a time, which their client smooths over. A jump is never shed.
 *
 * Steps that a player has saved up would run both inputs of a pair in one tick and none in the next, which others
 * would see as a limp. So the last input of one who sends pairs waits for a tick of its own.
 */
export function checkedInputs(player: Player, waiting: ClientInputs, clock: { readonly tick: number }): InputSource {
  let laggingSteps = 0;
  let steppedAt: number | undefined;
  return {
    next() {
      const { tick } = clock;
      if (tick === steppedAt && waiting.size === 1 && waiting.hadPair) return undefined;
      let input = waiting.next();
      if (input) steppedAt = tick;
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
