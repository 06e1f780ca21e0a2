import { expect, test } from "vitest";
import { outside, succeeded, until } from "../support/server.js";
import { useStage } from "./stage.js";
import { wireTo } from "./wire.js";

const stage = useStage({ "worlds/sandbox.json": { maxCopies: 3 }, "config.json": { reconnectSeconds: 0 } });
const placeOf = ({ world, copy, instance }) => ({ world, copy, instance });

async function openInstance(world, game) {
  const body = { world, players: [game.me.playerId] };
  return succeeded((await outside(stage.url).http("/api/admin/operations/openInstance", { body })).body).instance.id;
}

test("a player goes to a copy or to a friend, even one who is in the same room", async () => {
  const [ana, ben] = [await stage.enter({ copy: 3 }), await stage.enter({ world: "end" })];
  for (let visit = 0; visit < 2; visit++) {
    expect(await ben.changeWorld({ friend: ana.me.name })).toMatchObject({ ok: true, data: { world: "sandbox" } });
    expect([placeOf(ben), ben.status]).toEqual([{ world: "sandbox", copy: 3 }, "connected"]);
  }
  const { key } = ben;
  succeeded(await ben.changeWorld("sandbox"));
  expect(await ben.changeWorld({ world: "sandbox", copy: 4 })).toMatchObject({ code: "unknown_world" });
  expect([ben.key, ben.copy]).toEqual([key, 3]);
  succeeded(await ben.changeWorld({ world: "sandbox", copy: 1 }));
  expect(ben.copy).toBe(1);
  succeeded(await ben.changeWorld({ copy: 2 }));
  expect(placeOf(ben)).toEqual({ world: "sandbox", copy: 2 });
});

test("a player who is cut off returns to their instance, and its end takes them back to where they came from", async () => {
  const wire = await wireTo(stage);
  const game = await stage.enter({ url: wire.url, copy: 2 });
  const instance = await openInstance("end", game);
  succeeded(await game.changeWorld({ instance }));
  wire.cut();
  await until(async () => !(await stage.report(game)).online);
  wire.mend();
  expect(await game.next("connected")).toEqual({ how: "rejoined", world: "end" });
  expect(placeOf(game)).toEqual({ world: "end", instance });

  const heard = Promise.all([game.next("reconnecting"), game.next("connected")]);
  await stage.command(`/petadmin endinstance ${instance}`);
  expect(await heard).toEqual([{ reason: "instance_ended" }, { how: "changed_world", world: "sandbox" }]);
  expect(placeOf(game)).toEqual({ world: "sandbox", copy: 2 });
});

test("/world leads out of an instance to the world that it is an instance of", async () => {
  const game = await stage.enter();
  succeeded(await game.changeWorld({ instance: await openInstance("sandbox", game) }));
  const arrived = game.next("connected");
  succeeded(await game.travel({ world: "sandbox" }));
  await arrived;
  expect(placeOf(game)).toEqual({ world: "sandbox", copy: 1 });
});
