// Status and metrics of all the processes of a game, from whichever one is asked.
import { AggregatorRegistry, type Registry } from "prom-client";
import type { ServerStatus, Warning } from "../../shared/protocol/status.ts";
import { askEach, type Peers } from "../hosting/peers.ts";
import { serverStatus, type Watched } from "./status.ts";

export async function gameStatus(watched: Watched): Promise<ServerStatus> {
  const { peers } = watched.registry.deps;
  const own = serverStatus(watched);
  if (!peers) return own;
  const replies = [{ peer: peers.self, reply: own }, ...(await askEach(peers, "status"))];
  const answered = replies.flatMap(({ peer, reply }) => (reply ? [{ name: peer, ...reply }] : []));
  const warningsOf = (peer: string, reply?: ServerStatus): Warning[] =>
    reply?.warnings.map((warning) => ({ ...warning, text: `${peer}: ${warning.text}` })) ?? [
      { code: "process_silent", text: `${peer} does not answer.` },
    ];
  return {
    ...own,
    warnings: replies.flatMap(({ peer, reply }) => warningsOf(peer, reply)),
    worlds: answered.flatMap(({ name, worlds }) => worlds.map((world) => ({ ...world, process: name }))),
    processes: answered.map(({ name, ready, uptimeMs, cpuMs, rssMb }) => ({ name, ready, uptimeMs, cpuMs, rssMb })),
  };
}

/** Each series is labelled with its process, so nothing is added up that Prometheus could not take apart again. */
export async function labelledMetrics(registry: Registry, process: string): Promise<object[]> {
  return (await registry.getMetricsAsJSON()).map((metric) => ({
    ...metric,
    aggregator: "first",
    values: metric.values
      // JSON cannot carry the others.
      .filter(({ value }) => Number.isFinite(value))
      .map((sample) => ({ ...sample, labels: { ...sample.labels, process } })),
  }));
}

export async function gameMetrics(registry: Registry, peers: Peers | undefined): Promise<string> {
  if (!peers) return registry.metrics();
  const others = (await askEach(peers, "metrics")).map(({ reply }) => reply ?? []);
  return AggregatorRegistry.aggregate([await labelledMetrics(registry, peers.self), ...others]).metrics();
}
