// One real world on a database in memory, with no sockets and a clock of its own. Its caller ticks it.
import { isRefusal, type Refusal } from "../../shared/protocol/results.ts";
import { TICK_MS } from "../../shared/rules/time.ts";
import { tableFor } from "../commands/table.ts";
import type { Content, Species, WorldSettings } from "../content/content.ts";
import { summon } from "../pets/behaviour/summon.ts";
import type { Body } from "../pets/body.ts";
import type { Owner } from "../pets/owner.ts";
import { givePet } from "../pets/ownership/eggs.ts";
import { requestFrom } from "../pets/requests/request.ts";
import { takeBatch } from "../pets/saving/journal.ts";
import { openSqliteStore } from "../store/sqlite-store.ts";
import type { WorldLease } from "../store/store.ts";
import { openWorld } from "../survival/open.ts";
import { tick } from "../survival/tick.ts";
import type { World } from "../survival/world.ts";

export class HeadlessWorld {
  readonly game: World;
  #now = Date.UTC(2030, 0, 1);
  #sequence = 0;
  readonly #store = openSqliteStore(":memory:", () => this.#now);
  readonly #lease: WorldLease;

  constructor(content: Content, settings: WorldSettings, seed: number) {
    const loaded = this.#store.openWorld(settings.id);
    if (loaded === "leased") throw new Error("A new database has a leased world.");
    this.game = openWorld(loaded, { content, settings, commands: tableFor, now: this.#now, seed });
    this.#lease = { world: settings.id, epoch: loaded.epoch };
  }

  /** `work` runs inside the tick, where requests do. */
  tick(work?: () => void): void {
    const { game } = this;
    const run = () => {
      work?.();
      return { ok: true, text: "", data: undefined } as const;
    };
    if (work) {
      const request = requestFrom("operator", "try", undefined);
      game.pets.jobs.push({
        request,
        command: { name: "try", permission: "" },
        payload: {},
        work: { on: "store", run },
      });
    }
    this.#now += TICK_MS;
    tick(game, this.#now);
    game.announcements.length = 0;
  }

  /** Takes what is unsaved, as the saver would. The function that it returns commits it. */
  takeBatch(): () => void {
    const { batch, committed } = takeBatch(this.game.pets, false);
    return () => {
      const commit = this.#store.commit(this.#lease, ++this.#sequence, batch);
      if (commit === "stale") throw new Error("The world has lost its lease.");
      committed(commit);
    };
  }

  join(names: readonly string[]): Owner[] {
    const owners: Owner[] = [];
    for (const name of names) {
      const id = `user:${name}`;
      this.#store.register({ id, name, roles: [] });
      const loaded = this.#store.acquirePlayer(this.#lease, id, true);
      if (typeof loaded === "string") throw new Error(`${name} cannot join: ${loaded}.`);
      this.game.pets.arrivals.push({ loaded, key: name, arrived: (owner) => owners.push(owner) });
    }
    this.tick();
    return owners;
  }

  /** Gives a new pet, lets `prepare` change it, and brings it out. */
  summonNew(owner: Owner, species: Species, prepare?: (pet: Body["pet"]) => void): Body | Refusal {
    const before = new Set(owner.pets.values());
    const given = givePet(this.game.pets, owner, species);
    const pet = [...owner.pets.values()].find((each) => !before.has(each));
    if (isRefusal(given) || !pet) return given as Refusal;
    prepare?.(pet);
    return summon(this.game.pets, owner, pet);
  }

  close(): void {
    this.#store.close();
  }
}
