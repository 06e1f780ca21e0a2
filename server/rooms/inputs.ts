import type { Room } from "@colyseus/core";
import type { MoveInput } from "../../shared/rules/movement.ts";
import type { InputSource, Player } from "../game/world/entities.ts";

/** Inputs waiting for a step. Past this the oldest is dropped, so that a stall cannot become lasting lag. */
export const MAX_WAITING_INPUTS = 8;

interface InputClient {
  _input: MoveInput;
  _inputBuffer?: {
    push(input: MoveInput, renderTime: number, reckonTime: number, seq?: number): void;
    accept(seq: number): boolean;
  };
}

/**
 * Colyseus queues each input as a whole schema, change tracking and all, which costs more than the step that it asks
 * for. This replaces its private method with one that queues plain data. Call it after `defineInput`.
 */
export function queuePlainInputs(room: Room): void {
  const { _inputController: inputs } = room as unknown as { _inputController: { capture: unknown } };
  inputs.capture = ({ _input, _inputBuffer: queue }: InputClient, renderTime = 0, reckonTime = 0, seq?: number) => {
    if (!queue || (seq !== undefined && !queue.accept(seq))) return;
    const { moveX, moveZ, yaw, jump, sprint, glide, sneak } = _input;
    queue.push({ moveX, moveZ, yaw, jump, sprint, glide, sneak }, renderTime, reckonTime, seq);
  };
}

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
