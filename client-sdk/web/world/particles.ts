import { Color, Matrix4, Vector3 } from "three";
import type { Position } from "../../index.ts";
import type { Shapes } from "../art/shapes.ts";

interface Effect {
  colors: string[];
  size: number;
  /** In blocks a second: outwards, and upwards. */
  spread: number;
  rise: number;
  gravity: number;
  seconds: number;
}

const drifting = (colors: string[], rise: number, size = 0.09): Effect => ({
  colors,
  size,
  spread: 0.3,
  rise,
  gravity: 0,
  seconds: 1.6,
});
const SPARK = drifting(["#fff3a0", "#ffffff"], 0.3, 0.07);

/** The first eight are what looks name. A name that is not here is drawn as sparks. */
const EFFECTS = new Map<string, Effect>(
  Object.entries({
    spark: SPARK,
    ember: drifting(["#ff7a1e", "#ffc845"], 0.9),
    portal: drifting(["#b45cff", "#f09cff"], 0.3),
    bubble: drifting(["#a8e4ff"], 0.6),
    cloud: drifting(["#ffffff", "#dfe8f2"], 0.1, 0.17),
    smoke: drifting(["#3a3740", "#5c5864"], 0.6, 0.17),
    snowflake: drifting(["#ffffff", "#cdeeff"], -0.4),
    sculk: drifting(["#29dfeb", "#0e7f8c"], 0.4),
    sparkle: {
      colors: ["#ffd84d", "#fff6c2", "#7df0c8"],
      size: 0.15,
      spread: 1.8,
      rise: 3.6,
      gravity: 4,
      seconds: 1.3,
    },
    puff: { colors: ["#ffffff", "#e4e0ea"], size: 0.3, spread: 1.5, rise: 0.8, gravity: 0, seconds: 0.55 },
    chips: { colors: ["#ffffff"], size: 0.15, spread: 2.2, rise: 3.5, gravity: 16, seconds: 0.55 },
    blast: { colors: ["#ffc845", "#ff6a1e", "#4a4450"], size: 0.8, spread: 6, rise: 1.5, gravity: 0, seconds: 0.6 },
  }),
);

interface Particle {
  at: Vector3;
  velocity: Vector3;
  color: Color;
  effect: Effect;
  age: number;
}

/** Past this, new ones are not made. */
const MAX_PARTICLES = 600;
const TURN = 2 * Math.PI;
const [place, size] = [new Matrix4(), new Vector3()];

export class Particles {
  #live: Particle[] = [];

  /** `count` may be a fraction, which is the chance of one more. */
  emit(name: string, at: Position, count: number, radius = 0.3, color?: string): void {
    const effect = EFFECTS.get(name) ?? SPARK;
    for (let left = count; left > Math.random() && this.#live.length < MAX_PARTICLES; left--) {
      const outward = new Vector3().randomDirection().multiplyScalar(Math.cbrt(Math.random()));
      const velocity = outward.clone().multiplyScalar(effect.spread);
      velocity.y += effect.rise;
      const paint = color ?? effect.colors[Math.floor(Math.random() * effect.colors.length)];
      this.#live.push({
        at: outward.multiplyScalar(radius).add(at),
        velocity,
        color: new Color(paint),
        effect,
        age: 0,
      });
    }
  }

  shoot(from: Position, to: Position, seconds: number, color: string): void {
    if (seconds <= 0) return;
    const velocity = new Vector3().copy(to).sub(from).divideScalar(seconds);
    for (const behind of [0, 1, 2, 3]) {
      const at = new Vector3().copy(from).addScaledVector(velocity, -0.006 * behind);
      this.#live.push({
        at,
        velocity,
        color: new Color(color),
        effect: { ...SPARK, size: 0.3 - 0.05 * behind, seconds },
        age: 0,
      });
    }
  }

  /** Spreads along the ground, as far as `radius`. */
  ring(at: Position, radius: number, color: string): void {
    const effect = { ...SPARK, size: 0.2 + radius / 40, seconds: 0.9 };
    const count = Math.min(64, 12 + 8 * radius);
    for (let step = 0; step < count; step++) {
      const velocity = new Vector3().setFromCylindricalCoords(radius / effect.seconds, (TURN * step) / count, 0);
      this.#add(new Vector3(0, 0.3, 0).add(at), velocity, color, effect);
    }
  }

  beam(from: Position, to: Position, color: string): void {
    const effect = { ...SPARK, size: 0.22, seconds: 0.5 };
    for (let step = 0; step <= 24; step++) {
      const at = new Vector3().copy(from).lerp(to, step / 24);
      this.#add(at, new Vector3().randomDirection().multiplyScalar(0.5), color, effect);
    }
  }

  /** A spiral that rises about whatever stands there. */
  column(at: Position, height: number, color: string, seconds = 1): void {
    const effect = { ...SPARK, size: 0.16, seconds };
    for (let step = 0; step < 14 * height; step++) {
      const place = new Vector3().setFromCylindricalCoords(0.8, 0.55 * step, step / 14 - height / 2);
      this.#add(place.add(at), new Vector3(0, height / seconds, 0), color, effect);
    }
  }

  #add(at: Vector3, velocity: Vector3, color: string, effect: Effect): void {
    if (this.#live.length < MAX_PARTICLES) this.#live.push({ at, velocity, color: new Color(color), effect, age: 0 });
  }

  draw(shapes: Shapes, eye: Vector3, seconds: number): void {
    this.#live = this.#live.filter(({ age, effect }) => age + seconds < effect.seconds);
    for (const particle of this.#live) {
      const { at, velocity, effect, color } = particle;
      particle.age += seconds;
      velocity.y -= effect.gravity * seconds;
      at.addScaledVector(velocity, seconds);
      // One that drifts past the camera would fill the view.
      const nearness = Math.min(1, at.distanceToSquared(eye) / 25);
      size.setScalar(nearness * effect.size * (1 - (particle.age / effect.seconds) ** 3));
      shapes.add(
        "glow",
        place
          .makeRotationY(5 * particle.age)
          .scale(size)
          .setPosition(at),
        color,
      );
    }
  }
}
