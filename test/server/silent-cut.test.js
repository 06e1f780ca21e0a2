import { Client } from "@colyseus/sdk";
import { expect, test } from "vitest";
import { readRecording, recordingsIn } from "../../server/replay/folder.ts";
import { replay } from "../../server/replay/replay.ts";
import { wireTo } from "../sdk/wire.js";
import { until, useServer } from "../support/server.js";

const MOBS = {
  gnat: { temper: "hostile", health: 100, speed: 0.001, sightRange: 4, attack: { damage: 1, range: 4 } },
  slayer: { temper: "hostile", health: 100, speed: 0.001, sightRange: 4, attack: { damage: 5000, range: 4 } },
};

test("a silent cut shelters a stock client, idleness does not, a missed death is told, and it all replays", async () => {
  const server = await useServer({ "mobs/cut.json": MOBS }, { recordMegabytes: 8 });
  const wire = await wireTo(server);
  const overWire = async (name) => server.join(await server.guest(name), "sandbox", new Client(wire.url));
  const [ada, bo, cy] = [await overWire("Ada"), await overWire("Bo"), await server.enter("Cy")];
  for (const [index, name] of ["Ada", "Bo", "Cy"].entries()) await server.admin(`/tp ${name} ${10 * index} 0 20`);
  await server.admin("/give Bo Dirt 5");
  wire.silence();
  for (const [index, mob] of ["gnat", "slayer", "gnat"].entries())
    await server.admin(`/spawn mob sandbox ${mob} ${10 * index} 0 22`);

  // The gnats bite at one pace, so the bites that Cy goes on getting count the time.
  const bitesOn = ({ room }) => cy.heard("damage").filter(({ target }) => target === room.sessionId).length;
  await until(() => bitesOn(cy) - bitesOn(ada) >= 3);
  expect(bitesOn(ada)).toBeGreaterThan(0);
  expect(bitesOn(ada)).toBeLessThanOrEqual(5);

  const back = await server.join(bo);
  const dropped = { x: 10, y: 0, z: 20, stacks: 1 };
  expect(back.heard("missedDeath")).toEqual([
    { type: "missedDeath", cause: "melee", world: "sandbox", copy: 1, dropped },
  ]);
  expect(back.heard("notice")[0].text).toContain("Your items fell at 10, 0, 20.");
  wire.cut();
  await server.stop();
  const [file] = recordingsIn(`${server.dataDir}/recordings`);
  expect(replay(readRecording(file))).toMatchObject({ complete: true, diverged: false });
}, 40_000);
