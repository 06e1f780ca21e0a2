// Private instances of worlds. Who may enter one is known only to the process that runs it, since it ends with that
// process. Its lease is all that the others see of it.

import { createHash, randomUUID } from "node:crypto";
import { type InstanceListing, instanceId } from "../../shared/protocol/copies.ts";
import { ok, type Refusal, type Result, refuse } from "../../shared/protocol/results.ts";
import { lookUp } from "../content/names.ts";
import { ENGLISH, suggestion, t } from "../content/text.ts";
import type { InstanceActions, InstanceRequest } from "../pets/requests/command.ts";
import { HeldElsewhere } from "./join-refusal.ts";
import { askEach, noAnswerFrom } from "./peers.ts";
import type { WorldHost } from "./world-host.ts";
import type { WorldRegistry } from "./world-registry.ts";

/** A request that has been checked, with its names looked up. */
export interface InstancePlan {
  id: string;
  world: string;
  players: { id: string; name: string }[];
  minutes: number;
  emptySeconds: number;
}

export type Opened = Result<{ instance: InstanceListing }>;

interface Instance {
  plan: InstancePlan;
  openedAt: number;
  opening: Promise<WorldHost>;
}

export class Instances implements InstanceActions {
  readonly #registry: WorldRegistry;
  /** This process's, from when they start to open until their rows are gone. */
  readonly #here = new Map<string, Instance>();

  constructor(registry: WorldRegistry) {
    this.#registry = registry;
  }

  get isAtLimit(): boolean {
    return this.#here.size >= this.#registry.content.config.limits.instances;
  }

  /** False also for an instance that has ended, or is another process's. */
  admits(id: string, playerId: string): boolean {
    const isOpen = this.#registry.hosts.get(id)?.state === "open";
    return isOpen && (this.#here.get(id)?.plan.players.some((player) => player.id === playerId) ?? false);
  }

  async open(request: InstanceRequest, retryKey: string = randomUUID()): Promise<Opened> {
    const plan = await this.#plan(request, retryKey);
    if ("ok" in plan) return plan;
    // If two processes are asked at once, the lease goes to one, and the other's second try finds it there.
    const first = await this.#openSomewhere(plan);
    const opened = first === "elsewhere" ? await this.#openSomewhere(plan) : first;
    return opened === "elsewhere"
      ? refuse("unavailable", "That instance is not ready yet. Try again shortly.")
      : opened;
  }

  async openHere(plan: InstancePlan): Promise<Opened | "elsewhere"> {
    const ending = this.#registry.hosts.get(plan.id);
    if (ending && ending.state !== "open") await ending.ended;
    const instance = this.#here.get(plan.id) ?? this.#begin(plan);
    if ("ok" in instance) return instance;
    if (termsOf(instance.plan) !== termsOf(plan)) return refuse("id_reused", t(ENGLISH, "refused.idReused"));
    try {
      await instance.opening;
    } catch (error) {
      if (error instanceof HeldElsewhere) return "elsewhere";
      throw error;
    }
    const names = plan.players.map(({ name }) => name).join(", ");
    return ok(`${plan.id} is open to ${names}.`, { instance: this.#listingOf(instance) });
  }

  /** Oldest first. */
  async list(): Promise<Result<{ instances: InstanceListing[] }>> {
    const { peers } = this.#registry.deps;
    if (peers?.connected === false)
      return refuse("unavailable", "Redis does not answer, so the list would be partial.");
    const others = await askEach(peers, "listInstances");
    const silent = others.find(({ reply }) => !reply);
    if (silent)
      return refuse("unavailable", `The process ${silent.peer} did not answer, so the list would be partial.`);
    const instances = [...this.listHere(), ...others.flatMap(({ reply = [] }) => reply)];
    return ok("", { instances: instances.sort((a, b) => a.openedAt - b.openedAt) });
  }

  listHere(): InstanceListing[] {
    const open = [...this.#here.values()].filter(({ plan }) => this.#registry.hosts.get(plan.id)?.state === "open");
    return open.map((instance) => this.#listingOf(instance));
  }

  /** Answers once its pets have been mailed home. */
  async end(id: string): Promise<Result<{ ended: boolean }>> {
    const holder = await this.#registry.directory.holderOf(id);
    const ended =
      holder === undefined || holder === this.#registry.holder
        ? await this.endHere(id)
        : await this.#registry.deps.peers?.ask(holder, "endInstance", id);
    if (ended === undefined) return noAnswerFrom(holder ?? "");
    return ok(ended ? `${id} has ended.` : `${id} is not open.`, { ended });
  }

  async endHere(id: string): Promise<boolean> {
    const host = await this.#here.get(id)?.opening.catch(() => undefined);
    await host?.close();
    return host !== undefined;
  }

  async #plan({ world, players: names, ...life }: InstanceRequest, retryKey: string): Promise<InstancePlan | Refusal> {
    const { content, accounts } = this.#registry;
    const settings = lookUp(content.worlds, world);
    if (!settings) {
      const advice = suggestion(ENGLISH, world, content.worlds.keys());
      return refuse("unknown_world", t(ENGLISH, "refused.noWorld", { name: world }) + advice);
    }
    const players = new Map<string, InstancePlan["players"][number]>();
    for (const name of names) {
      const player = await accounts.findPlayer(name);
      if (!player) return refuse("unknown_player", t(ENGLISH, "refused.noPlayer", { name }));
      players.set(player.id, { id: player.id, name: player.name });
    }
    if (players.size > settings.maxPlayers) {
      return refuse(
        "invalid_request",
        `That is ${players.size} players, and ${settings.id} holds ${settings.maxPlayers}.`,
      );
    }
    // A retry arrives at the same id, and so at the same lease. The id is no secret: the list of players is the guard.
    const unique = createHash("sha256").update(retryKey).digest("hex").slice(0, 16);
    return { ...life, id: instanceId(settings.id, unique), world: settings.id, players: [...players.values()] };
  }

  async #openSomewhere(plan: InstancePlan): Promise<Opened | "elsewhere"> {
    const registry = this.#registry;
    if (this.#here.has(plan.id)) return this.openHere(plan);
    // With none willing, this process says why it is not.
    const holder =
      (await registry.directory.holderOf(plan.id)) ??
      (await registry.directory.chooseProcess(plan.id)) ??
      registry.holder;
    if (holder === registry.holder) return this.openHere(plan);
    return (await registry.deps.peers?.ask(holder, "openInstance", plan)) ?? noAnswerFrom(holder);
  }

  #begin(plan: InstancePlan): Instance | Refusal {
    const registry = this.#registry;
    const settings = registry.content.worlds.get(plan.world);
    if (!settings) return refuse("unknown_world", t(ENGLISH, "refused.noWorld", { name: plan.world }));
    if (registry.draining) return refuse("unavailable", t(ENGLISH, "moderation.draining"));
    if (registry.isOverloaded()) return refuse("unavailable", "The server is too busy to open an instance.");
    if (this.isAtLimit) {
      return refuse(
        "no_room",
        `A process can run ${this.#here.size} instances. limits.instances in config.json sets that.`,
      );
    }
    const life = { emptyMs: plan.emptySeconds * 1000, endsAt: registry.deps.elapsed() + plan.minutes * 60_000 };
    const instance = { plan, openedAt: registry.deps.now(), opening: registry.openInstance(plan.id, settings, life) };
    this.#here.set(plan.id, instance);
    const forget = () => void this.#here.delete(plan.id);
    instance.opening.then((host) => void host.ended.then(forget), forget);
    return instance;
  }

  #listingOf({ plan: { id, world, players, minutes, emptySeconds }, openedAt }: Instance): InstanceListing {
    const owners = this.#registry.hosts.get(id)?.pets.owners;
    return {
      id,
      world,
      players: players.map((player) => ({ ...player, present: owners?.has(player.id) ?? false })),
      openedAt,
      endsAt: openedAt + Math.round(minutes * 60_000),
      emptySeconds,
    };
  }
}

/** What a retry has in common with the request that it repeats. */
function termsOf({ players, minutes, emptySeconds }: InstancePlan): string {
  return JSON.stringify([players.map(({ id }) => id).sort(), minutes, emptySeconds]);
}
