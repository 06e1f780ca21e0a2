// All the worlds of one server, and the content that they share. It knows nothing of sockets.

import { createNanoEvents } from "nanoevents";
import { copyId, isInstance, parseFullId } from "../../shared/protocol/copies.ts";
import { ok, type Result, refuse } from "../../shared/protocol/results.ts";
import type { ThinningSetting } from "../../shared/protocol/thinning.ts";
import type { Content, WorldSettings } from "../content/content.ts";
import { formatFault, type loadContent } from "../content/load.ts";
import { worldSchema } from "../content/schemas/worlds.ts";
import { t } from "../content/text.ts";
import { messageOf } from "../errors.ts";
import type { CommandTables, ServerActions } from "../pets/requests/command.ts";
import type { Job } from "../pets/requests/request.ts";
import { sharedCommits } from "../store/shared-commits.ts";
import type { HeldLease, LoadedWorld } from "../store/store.ts";
import { roomLeaseId } from "../store/store.ts";
import type { Game } from "./game.ts";
import { Instances } from "./instances.ts";
import { HeldElsewhere, PlayerJoinError, playerHeldBy, worldHeldBy } from "./join-refusal.ts";
import { LeaseDirectory } from "./lease-directory.ts";
import { onceAtATime } from "./once-at-a-time.ts";
import type { Peers } from "./peers.ts";
import { Receipts } from "./receipts.ts";
import { type Session, Sessions } from "./sessions.ts";
import { type Life, type WorldDeps, WorldHost } from "./world-host.ts";

/** An empty world that nobody can join. Offline players are loaded into it, so one set of handlers edits everyone. */
export const OFFLINE_WORLD = ":offline";

/** Any copy but the first closes when it is empty, though only after a held seat has run out. */
const EXTRA_COPY: Life = { emptyMs: 60_000, endsAt: Number.POSITIVE_INFINITY };

export interface RegistryOptions extends WorldDeps {
  content: Content;
  loadContent(): ReturnType<typeof loadContent>;
  editors?: ServerActions["editors"];
  /** The name on this process's leases. No other that uses the store may have it. */
  holder?: string;
  /** The content's worlds are never opened here: only a game's own rooms have pets. */
  roomsOnly?: boolean;
  /** In place of the one in config.json. */
  thinning?: ThinningSetting | undefined;
  /** Calls back once rooms' batches have had time to gather. Default: a short timer. */
  gather?(then: () => void): void;
  /** Undefined for a process that has the game to itself. */
  peers?: Peers | undefined;
  commands: CommandTables;
  openGame(loaded: LoadedWorld, settings: WorldSettings, content: Content, deps: WorldDeps, fullId?: string): Game;
  /** Has a world that was just opened stepped, until it stops. */
  run(host: WorldHost): Promise<void>;
}

export class WorldRegistry {
  content: Content;
  draining = false;
  /** Why nothing can be saved until the process is started again. */
  storeFault: string | undefined;
  /** It failed the last `recover`. With no world open, nothing else would notice. */
  storeIsOut = false;
  /** Other games' rooms that stopped on a fault, and whose players are still waiting for their pets. */
  readonly faultedRooms = new Set<{ name: string }>();
  /** Runs an extension's command, which the tick has let through. */
  runAdded: ((session: Pick<Session, "host" | "owner">, job: Job) => Promise<Result<unknown>>) | undefined;
  /** Whether one of this process's rooms cannot keep its tick rate. */
  isOverloaded = () => false;
  /** `opened` comes once a world is running. */
  readonly events = createNanoEvents<{ opened(host: WorldHost): void }>();
  readonly sessions: Sessions;
  readonly directory = new LeaseDirectory(this);
  readonly instances = new Instances(this);
  /** Of the changes to worlds and to the server that this process was asked for. */
  readonly receipts = new Receipts();
  readonly deps: RegistryOptions;
  /** The name on this process's leases. */
  readonly holder: string;
  /** By lease: the copies and instances that are open, and other games' rooms. */
  readonly hosts = new Map<string, WorldHost>();
  readonly #opening = new Map<string, Promise<WorldHost>>();
  /** The worlds that stopped on a fault and have not been opened since. */
  readonly #faulted = new Set<string>();
  readonly #roomDeps: WorldDeps;
  #roomsOpened = 0;
  #closing = false;

  constructor(options: RegistryOptions) {
    this.deps = options;
    this.content = options.content;
    this.sessions = new Sessions(() => options.elapsed(), options.peers);
    this.#roomDeps = { ...options, store: { ...options.store, commit: sharedCommits(options.store, options.gather) } };
    this.holder = options.holder ?? "the only process";
  }

  get ready(): boolean {
    const areWell = [...this.hosts.values()].every(({ pets, isStalled }) => pets.canSave && !isStalled);
    const canMatch = this.deps.peers?.connected ?? true;
    return !this.#closing && !this.draining && !this.#hasFaulted && !this.storeIsOut && areWell && canMatch;
  }

  /** Something has stopped without its final save, and has not opened again. */
  get #hasFaulted(): boolean {
    return this.#faulted.size > 0 || this.faultedRooms.size > 0 || this.storeFault !== undefined;
  }

  /** Stops every world, since whatever is played from here on would be lost. */
  loseStore(cause: string): void {
    this.storeFault = cause;
    this.deps.log.error(`Nothing more can be saved: ${cause}.`);
    for (const host of this.hosts.values()) host.abort("the database is lost");
  }

  get roomsOnly(): boolean {
    return this.deps.roomsOnly ?? false;
  }

  get faulted(): ReadonlySet<string> {
    return this.#faulted;
  }

  get accounts(): ServerActions["accounts"] {
    return this.deps.store;
  }

  get editors(): ServerActions["editors"] {
    return this.deps.editors;
  }

  /** Opens the copy if it is not open. However many ask at once, it opens once. It may be `HeldElsewhere`. */
  world(settings: WorldSettings, copy = 1): Promise<WorldHost> {
    const id = copyId(settings.id, copy);
    return onceAtATime(this.#opening, id, () => this.#open(id, settings, copy > 1 ? EXTRA_COPY : undefined));
  }

  /** For `instances`, which knows who may enter it. */
  openInstance(id: string, settings: WorldSettings, life: Life): Promise<WorldHost> {
    return onceAtATime(this.#opening, id, () => this.#open(id, settings, life));
  }

  /** Whether this process is willing to open that copy or instance. */
  canOpen(id: string): boolean {
    const isStopping = this.#closing || this.draining || this.storeFault !== undefined;
    return !this.roomsOnly && !isStopping && !this.isOverloaded() && !(isInstance(id) && this.instances.isAtLimit);
  }

  /** For the pets of another game's room, whose caller steps it. */
  async openRoom(name: string, makeGame: (loaded: LoadedWorld) => Game): Promise<WorldHost> {
    this.refuseIfClosing();
    const id = roomLeaseId(name, `${encodeURIComponent(this.holder)}-${++this.#roomsOpened}`);
    return onceAtATime(this.#opening, id, async () => {
      const host = await WorldHost.open(id, this.#roomDeps, this.holder, makeGame);
      this.#keep(host);
      this.events.emit("opened", host);
      return host;
    });
  }

  offlineWorld(): Promise<WorldHost> {
    const { combatBalance } = this.content.config;
    return this.world({ ...worldSchema.parse({ hunger: false }), id: OFFLINE_WORLD, name: "The store", combatBalance });
  }

  /** Where to load a player who has no session in this process, unless they have one in another. */
  async spareFor(playerId: string): Promise<WorldHost> {
    const lease = this.deps.peers && (await this.deps.store.leaseHolding(playerId));
    if (lease && this.#isAnothers(lease)) throw playerHeldBy(lease);
    return this.offlineWorld();
  }

  /** Opens again whatever stopped on a fault, so that the server becomes ready by itself once the cause is gone. */
  async recover(): Promise<void> {
    for (const id of this.#faulted) await this.reopen(id).catch(() => {});
    const leases = await this.deps.store.heldLeases().catch(() => undefined);
    this.storeIsOut = leases === undefined;
    // Among several processes, those that watch the leases do the rest.
    if (!leases || this.deps.peers || this.roomsOnly) return;
    for (const { world, expired } of leases) if (expired && isInstance(world)) await this.reopen(world).catch(() => {});
  }

  /**
   * False if another process has been quicker, or the content no longer has that copy. An instance is not reopened but
   * ended, which mails its pets home.
   */
  async reopen(id: string): Promise<boolean> {
    const { world, copy } = parseFullId(id);
    const settings = this.content.worlds.get(world);
    try {
      if (id === OFFLINE_WORLD) await this.offlineWorld();
      else if (copy === undefined) await this.#endAbandoned(id);
      else if (settings && copy <= settings.maxCopies) await this.world(settings, copy);
    } catch (error) {
      if (!(error instanceof HeldElsewhere)) throw error;
    }
    this.#faulted.delete(id);
    return this.hosts.has(id);
  }

  /** Between two ticks, so that no world ever runs on a mix of old and new. */
  reload(): Result<unknown> {
    const loaded = this.deps.loadContent();
    if (!loaded.ok) return refuse("invalid_content", loaded.faults.map(formatFault).join("\n"));
    this.content = loaded.content;
    for (const host of this.hosts.values()) host.useContent(this.content);
    const summary = `Reloaded ${this.content.species.size} species and ${this.content.items.size} items.`;
    return ok([summary, ...(loaded.warnings ?? []).map(formatFault)].join("\n"));
  }

  /** True if every world saved everything. */
  async close(): Promise<boolean> {
    this.#closing = true;
    const closeAll = () => [...this.hosts.values()].map((host) => host.close());
    // Those that are open do not wait for one that is still opening.
    const closing = closeAll();
    await Promise.allSettled(this.#opening.values());
    const saved = await Promise.all([...closing, ...closeAll()]);
    return saved.every(Boolean) && !this.#hasFaulted;
  }

  /** Taking the lease first makes sure that its holder has not renewed it meanwhile. */
  async #endAbandoned(id: string): Promise<void> {
    if (this.#closing || this.hosts.has(id) || this.#opening.has(id)) return;
    const { store, log } = this.deps;
    // Under no name, or it would take the lease from this very process if a retry has just opened the instance again.
    const taken = await store.openWorld(id, undefined, true);
    if (taken === "leased") return;
    await store.closeWorld({ world: id, epoch: taken.epoch });
    log.warn({ world: id }, "Ended an instance whose process stopped saving");
  }

  async #open(id: string, settings: WorldSettings, life: Life | undefined): Promise<WorldHost> {
    this.refuseIfClosing();
    const current = this.hosts.get(id);
    if (current?.state === "open") return current;
    await current?.ended;

    // Asking for the lease would wait for its holder's commit, and most of a cluster's requests come this way.
    const lease = await this.directory.leaseOn(id);
    if (lease && this.#isAnothers(lease)) throw worldHeldBy(id, lease);
    const host = await WorldHost.open(id, isInstance(id) ? this.#roomDeps : this.deps, this.holder, (loaded) =>
      this.deps.openGame(loaded, this.content.worlds.get(settings.id) ?? settings, this.content, this.deps, id),
    );
    host.life = life;
    this.#keep(host);
    this.#faulted.delete(id);
    host.events.on("stopped", (fault) => fault && !isInstance(id) && this.#faulted.add(id));
    await this.deps.run(host).catch((error) => {
      host.abort(`it could not be started: ${messageOf(error)}`);
      throw error;
    });
    this.events.emit("opened", host);
    return host;
  }

  #keep(host: WorldHost): void {
    const id = host.lease.world;
    if (host.pets.content !== this.content) host.useContent(this.content);
    this.hosts.set(id, host);
    void host.ended.then(() => {
      if (this.hosts.get(id) === host) this.hosts.delete(id);
    });
  }

  refuseIfClosing(): void {
    if (this.#closing) throw new PlayerJoinError("unavailable", (reader) => t(reader, "admission.shuttingDown"));
  }

  #isAnothers({ holder, expired }: HeldLease): boolean {
    return !expired && holder !== this.holder;
  }
}
