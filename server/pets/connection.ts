// An owner whose connection is lost waits in the world with their pets. Nothing is won or lost meanwhile.
import type { PetSystem } from "./system.ts";

export interface ConnectionChanges {
  /** By player id: whether they are connected, if that has changed since the last tick. Like inputs, it is recorded. */
  readonly connectionChanges: Map<string, boolean>;
}

/** Before the tick's requests, of which one may be the very sign that they are back. */
export function applyConnectionChanges(system: PetSystem): void {
  if (system.connectionChanges.size === 0) return;
  for (const [playerId, connected] of system.connectionChanges) {
    const owner = system.owners.get(playerId);
    if (!owner || owner.connected === connected) continue;
    owner.connected = connected;
    system.events.emit("connectionChanged", owner);
  }
  system.connectionChanges.clear();
}
