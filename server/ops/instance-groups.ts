// Operators see a process's private instances of one world as one, so that nothing they are shown grows with them.
import { createNanoEvents } from "nanoevents";
import { isInstance } from "../../shared/protocol/copies.ts";
import type { WorldStatus } from "../../shared/protocol/status.ts";
import type { WorldHost } from "../hosting/world-host.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import type { Rooms } from "../rooms/rooms.ts";
import { roomStatus } from "./status.ts";

const COUNTERS = [
  "ticks",
  "lostTicks",
  "bytesSent",
  "bytesReceived",
  "pickups",
  "kills",
  "saves",
  "saveFailures",
] as const;
const GAUGES = ["players", "afk", "pets", "mounts", "mobs", "drops"] as const;

export interface InstanceGroup {
  readonly id: string;
  readonly hosts: Set<WorldHost>;
  /** The sum of those that have ended, so that no counter falls. */
  ended?: WorldStatus;
}

export class InstanceGroups {
  /** By world. A group lasts from its first instance to its last. */
  readonly groups = new Map<string, InstanceGroup>();
  readonly events = createNanoEvents<{ ended(group: InstanceGroup): void }>();
  readonly #rooms: Rooms;

  constructor(registry: WorldRegistry, rooms: Rooms) {
    this.#rooms = rooms;
    registry.events.on("opened", (host) => {
      if (isInstance(host.lease.world) && host.state !== "stopped") this.#watch(host);
    });
  }

  statuses(): WorldStatus[] {
    return [...this.groups].map(([world, { id, hosts, ended }]) => {
      const open = [...hosts].flatMap((host) => roomStatus(this.#rooms, host) ?? []).reduce(together);
      return { ...(ended ? withCountsOf(open, ended) : open), id, rooms: hosts.size, instancesOf: world };
    });
  }

  #watch(host: WorldHost): void {
    const world = host.pets.id;
    const group: InstanceGroup = this.groups.get(world) ?? { id: `${world} (instances)`, hosts: new Set() };
    this.groups.set(world, group);
    group.hosts.add(host);
    host.events.on("stopped", () => {
      const last = roomStatus(this.#rooms, host);
      if (last) group.ended = group.ended ? withCountsOf(last, group.ended) : last;
      group.hosts.delete(host);
      if (group.hosts.size > 0) return;
      this.groups.delete(world);
      this.events.emit("ended", group);
    });
  }
}

/** What cannot be added up is that of the worse of the two. */
function together(a: WorldStatus, b: WorldStatus): WorldStatus {
  const slowest = ({ recentTickMs }: WorldStatus) => Math.max(...recentTickMs);
  return {
    ...withCountsOf(a, b),
    ...Object.fromEntries(GAUGES.map((name) => [name, a[name] + b[name]])),
    petsByKind: addedUp(a.petsByKind, b.petsByKind),
    recentTickMs: (slowest(b) > slowest(a) ? b : a).recentTickMs,
    thinningStep: Math.max(a.thinningStep, b.thinningStep),
    saveLagMs: Math.max(a.saveLagMs, b.saveLagMs),
    overloaded: a.overloaded || b.overloaded,
    saving: a.saving && b.saving,
  };
}

function withCountsOf(a: WorldStatus, b: WorldStatus): WorldStatus {
  return {
    ...a,
    ...Object.fromEntries(COUNTERS.map((name) => [name, a[name] + b[name]])),
    phaseMs: addedUp(a.phaseMs, b.phaseMs),
    refusals: addedUp(a.refusals, b.refusals),
  };
}

function addedUp<T extends Partial<Record<string, number>>>(a: T, b: T): T {
  return { ...a, ...Object.fromEntries(Object.entries(b).map(([key, count = 0]) => [key, (a[key] ?? 0) + count])) };
}
