import type { Client, Room } from "@colyseus/core";

/** Colyseus has no hook for the moment when a client has acknowledged its join and been sent the state. */
export function afterFullState(room: Room, listener: (client: Client) => void): void {
  const internals = room as unknown as { sendFullState(client: Client): void };
  const send = internals.sendFullState.bind(room);
  internals.sendFullState = (client) => {
    send(client);
    listener(client);
  };
}
