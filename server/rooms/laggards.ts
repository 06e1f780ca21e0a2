// Ends connections that make the server hold frames for them: those that do not read, and those that never
// acknowledge their join.
import { type Client, ClientState } from "@colyseus/core";
import { backlogOf, cutOff } from "../colyseus-internals/sockets.ts";

export interface LagLimits {
  backlogBytes: number;
  acknowledgeSeconds: number;
}

/** Call the result once a second. A client that is still waiting to be admitted has nothing to acknowledge. */
export function laggardSweep(limits: LagLimits, isAdmitted: (client: Client) => boolean) {
  const secondsJoining = new WeakMap<Client, number>();
  return (clients: readonly Client[]): void => {
    for (const client of [...clients]) {
      const isJoining = client.state === ClientState.JOINING && isAdmitted(client);
      const seconds = isJoining ? (secondsJoining.get(client) ?? 0) + 1 : 0;
      if (isJoining) secondsJoining.set(client, seconds);
      if (seconds > limits.acknowledgeSeconds || backlogOf(client) > limits.backlogBytes) cutOff(client);
    }
  };
}
