import { expect, test } from "vitest";
import { until } from "../support/server.js";
import { useStage } from "./stage.js";
import { wireTo } from "./wire.js";

const stage = useStage();

test("over 150 ms of latency a rider climbs at once, hovers where they let go, and is seen there", async () => {
  const wire = await wireTo(stage, { delayMs: 75 });
  const [game, watcher] = await Promise.all([stage.enter({ url: wire.url }), stage.enter()]);
  const seen = await until(() => watcher.state.players.get(game.key));
  // One who has not flown costs no bytes for it.
  expect(seen.climbSpeed).toBeUndefined();
  await stage.command(`/petadmin give ${game.self.name} pegasus`);
  await game.summon({ pet: "pegasus" });
  await until(() => game.predicted.climbSpeed === 5);

  game.move({ jump: true });
  await until(() => game.predicted.y >= 3);
  expect(game.predicted.y).toBeGreaterThan(game.self.y);
  game.move();
  await until(() => game.predicted.vy === 0);
  const { y } = game.predicted;
  await until(() => game.self.y >= 3 && game.self.vy === 0 && seen.vy === 0);
  expect([game.self.y, game.predicted.y, seen.y, seen.animation]).toEqual([y, y, y, "fly"]);
});
