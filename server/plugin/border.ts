// The border between a game and its pets: the one place where units and axes change, and where its faults stop.
import type { Logger } from "pino";
import { type Attributes, ruleOf } from "../../shared/rules/attributes.ts";
import type { Position } from "../../shared/rules/space.ts";
import type { Content } from "../content/content.ts";
import type { Point, Point3, Space } from "./options.ts";

export class Border {
  readonly #isFlat: boolean;
  readonly #units: number;
  readonly #log: Logger;
  readonly #room: string;
  readonly #reported = new Set<string>();

  constructor({ plane = "xz", unitsPerBlock = 1 }: Partial<Space>, log: Logger, room: string) {
    this.#isFlat = plane === "xy";
    this.#units = unitsPerBlock;
    this.#log = log;
    this.#room = room;
  }

  /** For a distance or a speed. */
  units(blocks: number): number {
    return blocks * this.#units;
  }

  point({ x, y, z }: Position): Point3 {
    const units = this.#units;
    return this.#isFlat ? { x: x * units, y: z * units, z: y * units } : { x: x * units, y: y * units, z: z * units };
  }

  attributes(attributes: Attributes, { additions }: Content): Attributes {
    const inUnits = Object.entries(attributes).map(([name, value]) => [
      name,
      ruleOf(name, additions.attributes)?.unit === "blocks" ? this.units(value) : value,
    ]);
    return Object.fromEntries(inUnits);
  }

  /** It throws if that is no place. */
  position(point: Point): Position {
    const across = this.#isFlat ? point.y : point.z;
    const up = (this.#isFlat ? point.z : point.y) ?? 0;
    if (!isPlace(point.x) || !isPlace(across) || !isPlace(up)) {
      throw new TypeError(`A position needs finite numbers for x and ${this.#isFlat ? "y" : "z"}.`);
    }
    return { x: point.x / this.#units, y: up / this.#units, z: across / this.#units };
  }

  /** In either direction. On the plane "xy", 0 faces +x and a quarter turn +y, as `Math.atan2(y, x)` has it. */
  yaw(yaw: number): number {
    return this.#isFlat ? Math.PI / 2 - yaw : yaw;
  }

  /** Runs the game's callback `name`. If it throws, or what it gives does not check out, the answer is undefined. */
  ask<T>(name: string, call: () => T): T | undefined {
    try {
      return call();
    } catch (error) {
      this.report(name, error);
      return undefined;
    }
  }

  /** Once for each callback, since it would otherwise come twenty times a second. */
  report(name: string, error: unknown): void {
    if (this.#reported.has(name)) return;
    this.#reported.add(name);
    this.#log.error({ room: this.#room, err: error }, `PetsPlugin: ${name} threw or gave a wrong answer`);
  }

  /** For a callback whose answer is not wanted, and which may therefore be async. */
  tell(name: string, call: () => unknown): void {
    const answer = this.ask(name, call);
    if (answer instanceof Promise) answer.catch((error) => this.report(name, error));
  }
}

/** `PetState` holds 32-bit floats. */
function isPlace(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) < 1e30;
}

/** Anything that JavaScript counts as true or false will do, but a promise is neither. */
export function yesOrNo(answer: unknown): boolean {
  return Boolean(atOnce(answer));
}

/** Every answer that is used passes through here, since a promise that rejects unheard would end the process. */
export function atOnce<T>(answer: T): T {
  if (!(answer instanceof Promise)) return answer;
  answer.catch(() => {});
  throw new TypeError("It is asked inside the tick, so it cannot be async.");
}

export function checkText(value: unknown, name: string): string {
  if (typeof value === "string" && value.length > 0 && value.length <= 200) return value;
  throw new TypeError(`${name} must be text of 1 to 200 characters.`);
}

export function checkAmount(value: unknown, name: string): number {
  if (typeof value === "number" && value >= 0 && value <= Number.MAX_SAFE_INTEGER) return value;
  throw new TypeError(`${name} must be a finite number, and not negative.`);
}
