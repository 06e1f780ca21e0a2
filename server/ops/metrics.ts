// Prometheus metrics. Labels name copies of worlds, kinds of room, phases and codes, never players or single rooms
// or instances, so the number of series stays small.
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { isInstance, parseFullId } from "../../shared/protocol/copies.ts";
import { TICK_PHASES, type WorldStatus } from "../../shared/protocol/status.ts";
import type { TickMeter } from "../hosting/tick-meter.ts";
import type { WorldHost } from "../hosting/world-host.ts";
import { OFFLINE_WORLD } from "../hosting/world-registry.ts";
import { isRoom } from "../store/store.ts";
import { transportInUse } from "../transport/in-use.ts";
import { type Watched, worldStatuses } from "./status.ts";

const TICK_BUCKETS = [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.02, 0.035, 0.05, 0.1, 0.25];
const SAVE_BUCKETS = [0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 15];

/** A registry with Node's own metrics. Those hook into the process for good, so they are made only once. */
let processMetrics: Registry | undefined;

/** Only the histograms cost anything between scrapes. The rest are read from the status when they are asked for. */
export function createMetrics(watched: Watched): Registry {
  const { registry, rooms, instanceGroups, petRooms, webhook } = watched;
  if (!processMetrics) {
    processMetrics = new Registry();
    collectDefaultMetrics({ register: processMetrics });
  }
  const metrics = Registry.merge([processMetrics]);
  const described = (name: string, help: string, labelNames: string[] = []) => ({
    name: `menagerie_${name}`,
    help,
    labelNames,
    registers: [metrics],
  });

  /** With a `label`, `read` gives a number for each of its values. A name that ends in "_total" is a counter's. */
  const perWorld = (name: string, help: string, read: (world: WorldStatus) => number | object, label?: string) =>
    new (name.endsWith("_total") ? Counter : Gauge)({
      ...described(name, help, label ? ["world", label] : ["world"]),
      collect(this: Pick<Gauge, "reset" | "inc">) {
        this.reset();
        for (const status of worldStatuses(watched)) {
          const [world, value] = [status.id, read(status)];
          if (typeof value === "number") this.inc({ world }, value);
          else for (const [key, count] of Object.entries(value)) this.inc({ world, [label ?? ""]: key }, count);
        }
      },
    });
  const entities = ({ players, pets, mounts, mobs, drops }: WorldStatus) => ({ players, pets, mounts, mobs, drops });
  perWorld("entities", "What is in the world", entities, "type");
  perWorld("rooms", "A game's own rooms that have pets, or private instances", (world) => world.rooms ?? {});
  perWorld("pets", "Pets that are out", (world) => world.petsByKind, "kind");
  perWorld("afk_players", "Players who are AFK", (world) => world.afk);
  perWorld("ticks_total", "Ticks that ran", (world) => world.ticks);
  perWorld("lost_ticks_total", "Ticks that were due and never ran", (world) => world.lostTicks);
  perWorld("thinning_step", "How far updates are thinned out; 0 is not at all", (world) => world.thinningStep);
  perWorld("overloaded", "1 while even the last step does not keep the tick rate", (world) => Number(world.overloaded));
  perWorld("sent_bytes_total", "Bytes of patches and events sent", (world) => world.bytesSent);
  perWorld("received_bytes_total", "Bytes of frames received", (world) => world.bytesReceived);
  perWorld("refusals_total", "Players' requests that were refused", (world) => world.refusals, "code");
  perWorld("save_lag_seconds", "How long the latest save took, or has been waiting", (world) => world.saveLagMs / 1000);
  perWorld("saves_total", "Batches committed", (world) => world.saves);
  perWorld("save_failures_total", "Attempts to commit that failed", (world) => world.saveFailures);

  const flag = (name: string, help: string, read: () => boolean) => {
    const gauge: Gauge = new Gauge({ ...described(name, help), collect: () => gauge.set(Number(read())) });
  };
  new Gauge(described("transport", "1 for the WebSocket library in use", ["transport"])).set(
    { transport: transportInUse() },
    1,
  );
  flag("ready", "1 while /readyz succeeds", () => registry.ready);
  flag("draining", "1 while an operator has it draining", () => registry.draining);
  new Counter({
    ...described("webhook_events_total", "Pet news for Discord, by what became of it", ["outcome"]),
    collect() {
      this.reset();
      for (const [outcome, count] of Object.entries(webhook.counts)) this.inc({ outcome }, count);
    },
  });

  const histogram = (buckets: number[], ...description: Parameters<typeof described>) =>
    new Histogram({ ...described(...description), buckets });
  const ticks = histogram(TICK_BUCKETS, "tick_seconds", "Time of a whole tick", ["world"]);
  const phases = histogram(TICK_BUCKETS, "tick_phase_seconds", "Time of each phase of a tick", ["world", "phase"]);
  const saves = histogram(SAVE_BUCKETS, "save_seconds", "Time from sending a batch until it is on disk", ["world"]);
  const observeTicks = (world: string, meter: TickMeter | undefined) =>
    meter?.events.on("measured", (tickMs, phaseMs) => {
      ticks.observe({ world }, tickMs / 1000);
      for (const phase of TICK_PHASES) phases.observe({ world, phase }, phaseMs[phase] / 1000);
    });
  const forget = (world: string) => {
    for (const each of [ticks, saves]) each.remove({ world });
    for (const phase of TICK_PHASES) phases.remove({ world, phase });
  };
  const labelOf = ({ lease, pets }: WorldHost) => {
    if (isRoom(lease.world)) return petRooms.groups.get(pets.id)?.id;
    return isInstance(lease.world) ? instanceGroups.groups.get(pets.id)?.id : lease.world;
  };
  registry.events.on("opened", (host) => {
    const world = labelOf(host);
    if (world === undefined || world === OFFLINE_WORLD) return;
    const stopTicks = observeTicks(world, rooms.get(host)?.meter);
    const stopSaves = host.events.on("committed", () => saves.observe({ world }, host.lastSaveMs / 1000));
    host.events.on("stopped", () => {
      // A tick or a commit that ends after its room has given up would bring the series back.
      stopTicks?.();
      stopSaves();
      if ((parseFullId(host.lease.world).copy ?? 1) > 1) forget(world);
    });
  });
  petRooms.events.on("began", ({ id, meter }) => observeTicks(id, meter));
  petRooms.events.on("ended", ({ id }) => forget(id));
  instanceGroups.events.on("ended", ({ id }) => forget(id));
  return metrics;
}
