import { expect, test } from "vitest";
import { TILE } from "../support/room.js";
import { onBothHosts } from "./hosts.js";

const files = { "pet-types/mount/roc.json": { flies: true, climbSpeed: 3, flightCeiling: 12, flightStamina: 8 } };

onBothHosts("flight", (open) => {
  test("the host is told a flier's limits in its own units, and none for another mount", async () => {
    const { game, ana } = await open({ files });
    const [rider, unit] = game.room ? [ana.own, TILE] : [ana.own.player, 1];
    await ana.summon("roc");
    await game.seconds(0.1);
    const flight = { climbSpeed: 3 * unit, ceiling: 12 * unit, staminaPerSecond: 8 };
    expect(rider.ride).toMatchObject({ glides: true, flight });
    await ana.summon("horse");
    await game.seconds(0.1);
    expect(rider.ride.flight).toBeUndefined();
  });
});
