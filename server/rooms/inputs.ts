import type { MoveInput } from "../../shared/rules/movement.ts";
import type { InputSource, Player } from "../game/world/entities.ts";

/** Inputs waiting for a step. Past this the oldest is dropped, so that a stall cannot become lasting lag. */
export const MAX_WAITING_INPUTS = 8;

/** Hands the game only sound inputs. One that is not takes no step, and the player is told. */
export function checkedInputs(player: Player, next: () => MoveInput | undefined): InputSource {
  return {
    next() {
      const input = next();
      if (!input) return undefined;
      if (Number.isFinite(input.moveX) && Number.isFinite(input.moveZ) && Number.isFinite(input.yaw)) return input;
      player.outbox.push({ type: "refused", code: "invalid_request", text: "An input's numbers must be finite." });
      return undefined;
    },
  };
}
