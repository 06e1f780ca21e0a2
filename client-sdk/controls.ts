// What the player is pressing, as the inputs that the server will read.
import { type MoveInput, NO_INPUT } from "../shared/rules/movement.ts";

export class Controls {
  #held: MoveInput = { ...NO_INPUT };
  /** A press that ends between two steps still makes one jump. */
  #jumpPressed = false;

  get yaw(): number {
    return this.#held.yaw;
  }

  /** Numbers are rounded to the 32 bits that travel, so that both sides step with the very same ones. */
  hold({ moveX = 0, moveZ = 0, yaw, jump, sprint, glide, sneak }: Partial<MoveInput>): void {
    const length = Math.hypot(moveX, moveZ);
    const facing = yaw ?? (length > 0 ? Math.atan2(moveX, moveZ) : this.#held.yaw);
    if (!Number.isFinite(length + facing)) throw new RangeError("moveX, moveZ and yaw must be finite numbers.");
    this.#held = {
      moveX: Math.fround(moveX / Math.max(1, length)),
      moveZ: Math.fround(moveZ / Math.max(1, length)),
      yaw: Math.fround(Math.abs(facing) > Math.PI ? Math.atan2(Math.sin(facing), Math.cos(facing)) : facing),
      jump: Boolean(jump),
      sprint: Boolean(sprint),
      glide: Boolean(glide),
      sneak: Boolean(sneak),
    };
    this.#jumpPressed ||= this.#held.jump;
  }

  nextInput(): Readonly<MoveInput> {
    const input = this.#jumpPressed ? { ...this.#held, jump: true } : this.#held;
    this.#jumpPressed = false;
    return input;
  }
}

/** On the ground, such an input does what the server's own idle step does, but for the turn. */
export function isAtRest({ moveX, moveZ, jump, sneak }: MoveInput): boolean {
  return moveX === 0 && moveZ === 0 && !jump && !sneak;
}
