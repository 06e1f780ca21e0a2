// Copies the pets that are out into the game's own map of `PetState`.
import { PetState } from "../../shared/protocol/state.ts";
import { animationOf } from "../navigation/walking.ts";
import { type Body, lightOf, looksOf, shownHealth } from "../pets/body.ts";
import type { PetSystem } from "../pets/system.ts";
import type { Border } from "./border.ts";
import type { BodyMap, PetsOptions } from "./options.ts";

/** A schema's setters are costly even when nothing changes, so each body is compared with what it last showed. */
interface Mirrored extends Pick<Body, "x" | "y" | "z" | "yaw" | "health" | "animation"> {
  readonly state: PetState;
  name: string;
  level: number;
  /** The attributes that the rest was copied at. */
  basis: object;
}

export class BodyMirror {
  readonly #options: PetsOptions;
  readonly #border: Border;
  readonly #states = new Map<Body, Mirrored>();
  #map: BodyMap | undefined;

  constructor(options: PetsOptions, border: Border) {
    this.#options = options;
    this.#border = border;
  }

  /** Without a system, it takes every pet away. */
  sync(system: PetSystem | undefined): void {
    this.#border.ask("bodies", () => {
      const map = this.#options.bodies();
      // The game has replaced its state.
      if (map !== this.#map) this.#states.clear();
      this.#map = map;
      const shown = system ? this.#copyAll(system, map) : 0;
      if (shown === this.#states.size) return;
      for (const body of this.#states.keys()) {
        if (system?.bodies.get(body.key) === body && !system.host.isHidden(body.owner)) continue;
        this.#states.delete(body);
        map.delete(body.key);
      }
    });
  }

  /** Returns how many are shown. */
  #copyAll(system: PetSystem, map: BodyMap): number {
    let shown = 0;
    for (const body of system.bodies.values()) {
      if (system.host.isHidden(body.owner)) continue;
      this.#copy(system, body, map);
      shown++;
    }
    return shown;
  }

  #copy(system: PetSystem, body: Body, map: BodyMap): void {
    const known = this.#states.get(body);
    const shown = known ?? {
      state: new PetState(),
      x: Number.NaN,
      y: 0,
      z: 0,
      yaw: 0,
      health: Number.NaN,
      animation: "",
      name: "",
      level: 0,
      basis: {},
    };
    const { state } = shown;
    if (shown.x !== body.x || shown.y !== body.y || shown.z !== body.z || shown.yaw !== body.yaw) {
      const { x, y, z } = this.#border.point(body);
      state.x = x;
      state.y = y;
      state.z = z;
      state.yaw = this.#border.yaw(body.yaw);
      shown.x = body.x;
      shown.y = body.y;
      shown.z = body.z;
      shown.yaw = body.yaw;
    }
    const animation = animationOf(system, body);
    if (shown.animation !== animation) {
      shown.animation = animation;
      state.animation = animation;
    }
    if (shown.health !== body.health) {
      shown.health = body.health;
      state.health = shownHealth(body.health);
    }
    const { name, level, variant } = body.pet;
    if (shown.basis !== body.attributes || shown.name !== name || shown.level !== level) {
      Object.assign(shown, { basis: body.attributes, name, level });
      Object.assign(state, looksOf(body), { species: body.species.id, owner: body.owner.key, name, level, variant });
      Object.assign(state, { maxHealth: shownHealth(body.maxHealth), light: lightOf(body) });
    }
    if (known) return;
    map.set(body.key, state);
    this.#states.set(body, shown);
  }
}
