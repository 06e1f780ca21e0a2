// Copies the pets that are out into the game's own map of `PetState`.
import { PetState } from "../../shared/protocol/state.ts";
import { animationOf } from "../navigation/walking.ts";
import { type Body, lightOf, looksOf, shownHealth } from "../pets/body.ts";
import type { PetSystem } from "../pets/system.ts";
import type { Border } from "./border.ts";
import type { BodyMap, PetsOptions } from "./options.ts";

export class BodyMirror {
  readonly #options: PetsOptions;
  readonly #border: Border;
  readonly #states = new Map<Body, { state: PetState; species: Body["species"] | undefined }>();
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
      for (const body of this.#states.keys()) {
        if (system?.bodies.get(body.key) === body && !system.host.isHidden(body.owner)) continue;
        this.#states.delete(body);
        map.delete(body.key);
      }
      if (system)
        for (const body of system.bodies.values()) if (!system.host.isHidden(body.owner)) this.#copy(system, body, map);
    });
  }

  #copy(system: PetSystem, body: Body, map: BodyMap): void {
    const known = this.#states.get(body);
    const entry = known ?? { state: new PetState(), species: undefined };
    const { state } = entry;
    const { pet, species } = body;
    const { x, y, z } = this.#border.point(body);
    state.x = x;
    state.y = y;
    state.z = z;
    state.yaw = this.#border.yaw(body.yaw);
    state.animation = animationOf(system, body);
    state.health = shownHealth(body.health);
    state.maxHealth = shownHealth(body.maxHealth);
    state.light = lightOf(body);
    if (entry.species !== species || state.name !== pet.name || state.level !== pet.level) {
      entry.species = species;
      Object.assign(
        state,
        { species: species.id, owner: body.owner.key, name: pet.name, level: pet.level, variant: pet.variant },
        looksOf(body),
      );
    }
    if (known) return;
    map.set(body.key, state);
    this.#states.set(body, entry);
  }
}
