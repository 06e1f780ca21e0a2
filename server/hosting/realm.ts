// All the worlds of one server, and the content that they share. It knows nothing of sockets.

import { createNanoEvents } from "nanoevents";
import { ok, type Result, refuse } from "../../shared/protocol/results.ts";
import type { Content, WorldSettings } from "../content/content.ts";
import { formatFault, type loadContent } from "../content/load.ts";
import { worldSchema } from "../content/schemas/worlds.ts";
import { t } from "../content/text.ts";
import { JoinError } from "../errors.ts";
import type { ServerActions } from "../game/commands/command.ts";
import { PlayerJoinError } from "./join-refusal.ts";
import { Seats } from "./seats.ts";
import { type Surroundings, WorldHost } from "./world-host.ts";

/** An empty world that nobody can join. Offline players are loaded into it, so one set of handlers edits everyone. */
export const BACK_OFFICE = ":offline";

export interface RealmOptions extends Surroundings {
  content: Content;
  loadContent(): ReturnType<typeof loadContent>;
  editors?: ServerActions["editors"];
  /** Has a world that was just opened stepped, until it stops. */
  run(host: WorldHost): Promise<void>;
}

export class Realm {
  content: Content;
  draining = false;
  /** `opened` comes once a world is running. */
  readonly events = createNanoEvents<{ opened(host: WorldHost): void }>();
  readonly seats = new Seats();
  readonly around: RealmOptions;
  /** The worlds that are open. */
  readonly hosts = new Map<string, WorldHost>();
  readonly #opening = new Map<string, Promise<WorldHost>>();
  /** The worlds that stopped on a fault and have not been opened since. */
  readonly #faulted = new Set<string>();
  /** The worlds whose lease may be ours with no host to hold it, since a call to the store got no answer. */
  readonly #unaccounted = new Set<string>();
  #closing = false;

  constructor(options: RealmOptions) {
    this.around = options;
    this.content = options.content;
  }

  get ready(): boolean {
    const canSave = [...this.hosts.values()].every(({ game }) => game.canSave);
    return !this.#closing && !this.draining && this.#faulted.size === 0 && canSave;
  }

  get faulted(): ReadonlySet<string> {
    return this.#faulted;
  }

  get accounts(): ServerActions["accounts"] {
    return this.around.store;
  }

  get editors(): ServerActions["editors"] {
    return this.around.editors;
  }

  /** Opens the world if it is not open. However many ask at once, it opens once. */
  world(settings: WorldSettings): Promise<WorldHost> {
    const { id } = settings;
    const opening = this.#opening.get(id) ?? this.#open(settings).finally(() => this.#opening.delete(id));
    this.#opening.set(id, opening);
    return opening;
  }

  backOffice(): Promise<WorldHost> {
    const { combatBalance } = this.content.config;
    return this.world({ ...worldSchema.parse({ hunger: false }), id: BACK_OFFICE, name: "The store", combatBalance });
  }

  /** Opens again whatever stopped on a fault, so that the server becomes ready by itself once the cause is gone. */
  async recover(): Promise<void> {
    for (const id of this.#faulted) {
      const settings = this.content.worlds.get(id);
      await (settings ? this.world(settings) : this.backOffice()).then(
        () => this.#faulted.delete(id),
        () => {},
      );
    }
  }

  /** Between two ticks, so that no world ever runs on a mix of old and new. */
  reload(): Result<unknown> {
    const loaded = this.around.loadContent();
    if (!loaded.ok) return refuse("invalid_content", loaded.faults.map(formatFault).join("\n"));
    this.content = loaded.content;
    for (const host of this.hosts.values()) host.useContent(this.content);
    return ok(`Reloaded ${this.content.species.size} species and ${this.content.items.size} items.`);
  }

  /** True if every world saved everything. */
  async close(): Promise<boolean> {
    this.#closing = true;
    await Promise.allSettled(this.#opening.values());
    const saved = await Promise.all([...this.hosts.values()].map((host) => host.close()));
    return saved.every(Boolean);
  }

  async #open(settings: WorldSettings): Promise<WorldHost> {
    const { id } = settings;
    if (this.#closing) throw new PlayerJoinError("unavailable", (reader) => t(reader, "admission.shuttingDown"));
    const current = this.hosts.get(id);
    if (current?.state === "open") return current;
    await current?.ended;

    const reclaim = this.#unaccounted.has(id);
    const host = await WorldHost.open(settings, this.content, this.around, reclaim).catch((error) => {
      if (!(error instanceof JoinError)) this.#unaccounted.add(id);
      throw error;
    });
    this.#unaccounted.delete(id);
    if (host.game.content !== this.content) host.useContent(this.content);
    this.hosts.set(id, host);
    this.#faulted.delete(id);
    host.events.on("stopped", (fault) => fault && this.#faulted.add(id));
    void host.ended.then(() => {
      if (!host.leaseReturned) this.#unaccounted.add(id);
      if (this.hosts.get(id) === host) this.hosts.delete(id);
    });
    await this.around.run(host);
    this.events.emit("opened", host);
    return host;
  }
}
