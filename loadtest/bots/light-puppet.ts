// Most bots. The server does the same work for one as for any client, but it predicts nothing and decodes little.
import { setTimeout as sleep } from "node:timers/promises";
import { Controls } from "../../client-sdk/controls.ts";
import { type Knowledge, knowledgeFrom, learn } from "../../client-sdk/knowledge.ts";
import type { SentEvent } from "../../shared/protocol/events.ts";
import type { MoveInput } from "../../shared/rules/movement.ts";
import type { Position } from "../../shared/rules/space.ts";
import type { Terrain } from "../../shared/rules/terrain.ts";
import type { Puppet } from "./actor.ts";
import { Glance } from "./glance.ts";
import { Link } from "./link.ts";
import type { Plan, Tally } from "./tally.ts";

const JOIN_MS = 30_000;

/** A process plays in one world, so its bots generate the landscape once between them. */
let sharedTerrain: Terrain | undefined;

export class LightPuppet implements Puppet {
  readonly state: Glance;
  readonly self: Glance["self"];
  readonly predicted: Position;
  readonly #link: Link;
  readonly #running: Tally;
  readonly #controls = new Controls();
  /** Set before `join` resolves. */
  #known!: Knowledge;
  #seated = () => {};

  static async join(plan: Plan, token: string, running: Tally): Promise<LightPuppet> {
    const { address, sessionId } = await Link.reserve(
      plan,
      token,
      plan.checkout?.isFirstRelease ? {} : { differences: true },
    );
    const puppet = new LightPuppet(address, sessionId, running);
    const seated = new Promise<void>((resolve) => {
      puppet.#seated = resolve;
    });
    const failure = await Promise.race([seated, puppet.#link.closed, sleep(JOIN_MS, "A join timed out.")]);
    if (!failure) return puppet;
    await puppet.leave();
    throw new Error(failure);
  }

  private constructor(address: string, key: string, running: Tally) {
    this.state = new Glance(key);
    this.self = this.state.self;
    this.predicted = this.self;
    this.#running = running;
    this.#link = new Link(address, running, {
      state: (frame, offset) => this.state.read(frame, offset),
      events: (events) => {
        for (const event of events) this.#hear(event);
      },
    });
  }

  get connected() {
    return this.#link.isOpen;
  }

  get me() {
    return this.#known.owner;
  }

  get terrain() {
    return this.#known.terrain;
  }

  get playersInView() {
    return this.state.players.size;
  }

  move(controls: Partial<MoveInput>) {
    this.#controls.hold(controls);
  }

  update(now: number) {
    this.#link.sendInput(this.#controls.nextInput(), now);
  }

  attack(payload: object) {
    return this.#link.request("attack", payload);
  }

  mine(payload: object) {
    return this.#link.request("mine", payload);
  }

  use(payload: object) {
    return this.#link.request("use", { ...payload, requestId: crypto.randomUUID() });
  }

  summon(payload: object) {
    return this.#link.request("summon", { ...payload, requestId: crypto.randomUUID() });
  }

  leave() {
    return this.#link.leave();
  }

  #hear(event: SentEvent): void {
    if (event.type === "welcome") {
      this.#known = knowledgeFrom(event);
      sharedTerrain ??= this.#known.terrain;
      this.#known.terrain = sharedTerrain;
    } else learn(this.#known, event);
    if (event.type === "inventory") this.#seated();
    else if (event.type === "inputLimit") this.#link.pairsInputs = event.perFrame >= 2;
    else if (event.type === "mined") this.#running.blocksMined++;
    else if (event.type === "died") this.#running.deaths++;
  }
}
