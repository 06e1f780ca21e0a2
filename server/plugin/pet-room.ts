// The pets of one room of another game: their lease, their members and their clock. It knows nothing of Colyseus.
import type { CloseReason } from "../../shared/protocol/connection.ts";
import type { Language } from "../../shared/protocol/languages.ts";
import { isRefusal, ok, type Refusal, type Result, refuse } from "../../shared/protocol/results.ts";
import { TICK_MS } from "../../shared/rules/time.ts";
import { readerOf, t } from "../content/text.ts";
import { dispatch } from "../hosting/dispatch.ts";
import { PlayerJoinError, refusingTo } from "../hosting/join-refusal.ts";
import type { WorldHost } from "../hosting/world-host.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import { acceptRequest } from "../pets/requests/parse.ts";
import { actingOn, EMBEDDER, requestFrom } from "../pets/requests/request.ts";
import type { Identity } from "../store/store.ts";
import { BodyMirror } from "./body-mirror.ts";
import { Border } from "./border.ts";
import { Member } from "./member.ts";
import type { PetsOptions, RoomReport } from "./options.ts";
import type { RoomGroup } from "./room-group.ts";
import { RoomHost } from "./room-host.ts";

/** One call to `step` runs at most this many ticks. The rest of a long stall is skipped. */
const MAX_TICKS_PER_STEP = 10;
/** A game that has not stepped its pets for this long has paused them. */
const PAUSED_AFTER_MS = MAX_TICKS_PER_STEP * TICK_MS;
const REOPEN_EVERY_MS = 2000;

/** How the room reaches its clients. */
export interface RoomClients {
  /** Sends each connected member what their `drain` gives. */
  flush(members: ReadonlyMap<string, Member>): void;
  /** An operator has kicked or banned them. */
  remove(key: string, reason: CloseReason): void;
}

export class PetRoom {
  readonly name: string;
  readonly group: RoomGroup;
  /** By key. */
  readonly members = new Map<string, Member>();
  readonly #registry: WorldRegistry;
  readonly #options: PetsOptions;
  readonly #clients: RoomClients;
  readonly #border: Border;
  readonly #mirror: BodyMirror;
  #open: { host: WorldHost; game: RoomHost } | undefined;
  #opening: Promise<void> | undefined;
  #reopenAt = Number.POSITIVE_INFINITY;
  #steppedAt = Number.NEGATIVE_INFINITY;
  #owedMs = 0;
  #isStepping = false;
  #isClosing = false;

  constructor(registry: WorldRegistry, name: string, group: RoomGroup, options: PetsOptions, clients: RoomClients) {
    this.name = name;
    this.group = group;
    this.#registry = registry;
    this.#options = options;
    this.#clients = clients;
    this.#border = new Border(options.space ?? {}, registry.deps.log, name);
    this.#mirror = new BodyMirror(options, this.#border);
  }

  /** Undefined until it has opened, and while it is recovering from a fault. */
  get host(): WorldHost | undefined {
    return this.#open?.host;
  }

  /** Takes a lease. However many ask at once, it opens once. */
  async open(): Promise<void> {
    if (this.#open) return;
    this.#opening ??= this.#lease().finally(() => {
      this.#opening = undefined;
    });
    await this.#opening;
  }

  /** Resolves once their pets are here, after their final save in any other room. */
  async join(key: string, identity: Identity, language: Language, wantsDifferences = false): Promise<void> {
    const who = { key, playerId: identity.id, language, wantsDifferences };
    const member = new Member(who, this.#options, this.#border, this.#registry.sessions);
    this.members.set(key, member);
    member.playerId = (await this.#registry.deps.store.register(identity)).id;
    await this.bringPets(key);
  }

  /** For a member whose pets have gone to another room. It does nothing if they are here. */
  async bringPets(key: string): Promise<void> {
    const member = this.members.get(key);
    if (!member || member.session) return;
    member.wantsPets = true;
    const { sessions } = this.#registry;
    await refusingTo(
      readerOf(this.#registry, member),
      async () => {
        if (this.#registry.draining)
          throw new PlayerJoinError("unavailable", (reader) => t(reader, "moderation.draining"));
        await this.open();
        const { host } = this;
        if (!host) throw new PlayerJoinError("unavailable", (reader) => t(reader, "admission.closing"));
        // They have left, or have taken their pets elsewhere, while the room was opening.
        if (!member.wantsPets || this.members.get(key) !== member) return;
        const session = await sessions.take(
          member.playerId,
          host,
          key,
          // After a fault, this member succeeds their own earlier session.
          (why, successor) => (successor?.key === key && successor.host === this.host) || this.#evict(member, why),
          member.language,
        );
        if (this.members.get(key) === member) member.begin(session);
        else await sessions.leave(session);
      },
      this.#registry.deps.log,
    );
  }

  /** Resolves after their final save. */
  async leave(key: string): Promise<void> {
    const session = this.members.get(key)?.session;
    this.members.delete(key);
    if (session) await this.#registry.sessions.leave(session);
  }

  async request(key: string, name: string, message: unknown): Promise<Result<unknown>> {
    const member = this.members.get(key);
    const result = member?.session
      ? await dispatch(this.#registry, member.session, name, message)
      : this.#noPets(member);
    if (!result.ok) this.group.meter.countRefusal(result.code);
    return result;
  }

  /** It never rejects. A report for a member is queued at once, so it counts even if they leave next. */
  async report(key: string, given: RoomReport): Promise<Result<unknown>> {
    const member = this.members.get(key);
    const [session, open] = [member?.session, this.#open];
    if (!session || !open) return this.#noPets(undefined);
    const report = open.game.combat ? open.game.combat.withoutOwnBlow(session.owner, given) : given;
    if (!report) return ok("Reported.");
    if ("attacked" in report || "hurtBy" in report) {
      const monster = "attacked" in report ? report.attacked : report.hurtBy;
      if (typeof monster !== "string") return refuse("invalid_request", "A monster's key must be text.");
      const { damage = 0 } = report;
      if (!open.game.combat) return refuse("disabled", "A fight can be reported only with the option `combat`.");
      if (!(Number.isFinite(damage) && damage >= 0)) return refuse("invalid_request", "damage must be 0 or more.");
      open.game.reportFight(session.owner, { ...report });
      return ok("Reported.");
    }
    const { content, deps } = this.#registry;
    const playerId = session.owner.id;
    const job = acceptRequest(deps.commands, content, requestFrom(EMBEDDER, "report", { ...report, player: playerId }));
    return isRefusal(job) ? job : session.host.submit(actingOn(playerId, job));
  }

  /** Runs as many ticks as the game's elapsed time calls for. */
  step(elapsedMs: number): void {
    if (!(Number.isFinite(elapsedMs) && elapsedMs >= 0)) {
      this.#border.report("step", new TypeError("step takes the milliseconds since its last call."));
      return;
    }
    this.#steppedAt = this.#registry.deps.elapsed();
    this.group.meter.countLost(Math.floor((this.#owedMs + elapsedMs) / TICK_MS) - MAX_TICKS_PER_STEP);
    this.#owedMs = Math.min(this.#owedMs + elapsedMs, MAX_TICKS_PER_STEP * TICK_MS);
    // The margin keeps three steps of 1000 / 60 ms from falling a hair short of a tick.
    const ticks = Math.floor((this.#owedMs + 1e-6) / TICK_MS);
    this.#owedMs -= ticks * TICK_MS;
    if (ticks > 0) this.#run(ticks, false);
  }

  /** Call once a tick. Joins, requests, saves and the lease do not depend on the game calling `step`. */
  keepUp(): void {
    const now = this.#registry.deps.elapsed();
    if (now >= this.#reopenAt) this.#reopen(now);
    if (this.#isClosing || now - this.#steppedAt > PAUSED_AFTER_MS) this.#run(1, true);
  }

  /** Saves everyone, and gives up the lease. `keepUp` must still be called until then. */
  async close(): Promise<void> {
    this.#isClosing = true;
    this.#registry.faultedRooms.delete(this);
    this.#reopenAt = Number.POSITIVE_INFINITY;
    await Promise.all([...this.members.keys()].map((key) => this.leave(key)));
    await this.#opening?.catch(() => {});
    await this.host?.close();
  }

  async #lease(): Promise<void> {
    const registry = this.#registry;
    const { commands, now, newSeed } = registry.deps;
    const host = await registry.openRoom(this.name, ({ epoch, tick }) => {
      const setup = { id: this.name, epoch, tick, now: now(), seed: newSeed(), content: registry.content, commands };
      return new RoomHost(this.#options, this.#border, setup);
    });
    this.#open = { host, game: host.pets.host as RoomHost };
    registry.faultedRooms.delete(this);
    this.group.watch(host);
    host.events.on("stopped", (fault) => {
      this.#open = undefined;
      for (const member of this.members.values()) member.end("world_closed");
      this.#publish();
      if (!fault || this.#isClosing) return;
      this.#reopenAt = registry.deps.elapsed();
      registry.faultedRooms.add(this);
    });
  }

  /** After a fault, the room goes on from its players' last saves, under a new lease. */
  #reopen(now: number): void {
    this.#reopenAt = Number.POSITIVE_INFINITY;
    const waiting = [...this.members.values()].filter(({ wantsPets }) => wantsPets);
    if (waiting.length === 0) this.#registry.faultedRooms.delete(this);
    void Promise.allSettled(waiting.map(({ key }) => this.bringPets(key))).then((outcomes) => {
      const hasFailed = outcomes.some(({ status }) => status === "rejected");
      if (hasFailed && !this.#isClosing) this.#reopenAt = Math.min(this.#reopenAt, now + REOPEN_EVERY_MS);
    });
  }

  #run(ticks: number, paused: boolean): void {
    const open = this.#open;
    // A callback of the game's may call `step`.
    if (!open || this.#isStepping) return;
    this.#isStepping = true;
    open.game.paused = paused;
    for (let left = ticks; left > 0; left--) {
      this.group.meter.measurePart((lap) => open.host.step(left === 1 ? this.#publish : undefined, lap));
    }
    this.#isStepping = false;
  }

  readonly #publish = (): void => {
    const game = this.#open?.game;
    this.#mirror.sync(game?.pets);
    if (game && game.rederived.size > 0) {
      for (const { key } of game.rederived) this.members.get(key)?.tellGame();
      game.rederived.clear();
    }
    this.#clients.flush(this.members);
  };

  #evict(member: Member, reason: CloseReason): void {
    member.wantsPets = false;
    member.end(reason);
    if (reason !== "kicked" && reason !== "banned") return;
    this.#clients.flush(this.members);
    this.#clients.remove(member.key, reason);
  }

  #noPets(member: Member | undefined): Refusal {
    const reader = readerOf(this.#registry, member ?? { language: "en" });
    return member?.wantsPets
      ? refuse("unavailable", t(reader, "refused.worldClosing"))
      : refuse("offline", t(reader, "refused.petsElsewhere"));
  }
}
