// A process's rooms of one name. Operators see them as one, so that nothing they are shown grows with the rooms.
import { TickMeter } from "../hosting/tick-meter.ts";
import type { WorldHost } from "../hosting/world-host.ts";

export class RoomGroup {
  /** What operators know it by: the rooms' name, marked if one of our worlds has that name too. */
  readonly id: string;
  /** One of its ticks is all that its rooms did in a twentieth of a second. */
  readonly meter = new TickMeter();
  /** Those of its rooms that hold a lease. */
  readonly hosts = new Set<WorldHost>();
  /** What the leases that have ended had counted, so that no counter falls. */
  readonly ended = { kills: 0, pickups: 0, saves: 0, saveFailures: 0 };
  rooms = 0;

  constructor(id: string) {
    this.id = id;
  }

  watch(host: WorldHost): void {
    this.hosts.add(host);
    host.events.on("stopped", () => {
      this.hosts.delete(host);
      this.ended.kills += host.pets.totals.kills;
      this.ended.pickups += host.pets.totals.pickups;
      this.ended.saves += host.saver.saves;
      this.ended.saveFailures += host.saver.failures;
    });
  }
}
