// Apart from the transports themselves, so that the status and the metrics do not load them.
import type { TransportName } from "../../shared/protocol/status.ts";

let inUse: TransportName = "ws";

/** Of the one server that a process can run. */
export function transportInUse(): TransportName {
  return inUse;
}

export function noteTransport(name: TransportName): void {
  inUse = name;
}
