// A game's server sends parties into private instances, which it ends, or which run out, stand empty or crash.
import { between } from "../../shared/rules/random.ts";
import type { Player } from "./player.ts";
import type { Process } from "./process.ts";
import { operatorLine, send } from "./requests.ts";
import { oneOf, type Scene } from "./scene.ts";

export function startInstances(scene: Scene, players: readonly Player[], server: () => Process | undefined): void {
  const { random, clock } = scene;
  const line = operatorLine(server);
  const open = () => {
    const party = [...new Set([oneOf(scene, players), oneOf(scene, players)])];
    const world = oneOf(scene, scene.worlds);
    send(scene, line, {
      name: "openInstance",
      message: { world, players: party.map(({ id }) => id), minutes: between(random, 0.15, 0.5), emptySeconds: 5 },
      // It has no receipt, and is sent again under its id all the same.
      promises: () => [],
      succeeded({ instance: { id: instance } = { id: "" } }) {
        if (scene.rates) for (const player of party) player.destination = { world, instance };
        clock.after(between(random, 3000, 30_000), () =>
          send(scene, line, { name: "endInstance", message: { instance } }),
        );
      },
    });
  };
  clock.repeat(
    () => between(random, 0, 40_000),
    () => {
      if (scene.rates) open();
      return scene.rates !== undefined;
    },
  );
}
