import { ColyseusTestServer } from "@colyseus/testing";
import { expect, test } from "vitest";
import { until, useServer } from "../support/server.js";

/** Colyseus's test server, over ours. It reads the port that was asked for, so it is told the one that was taken. */
function testingClient(server) {
  server.colyseus.port = Number(new URL(server.url).port);
  return new ColyseusTestServer(server.colyseus).sdk;
}

const find = (map, wanted) => [...map.values()].find(wanted);

test("one client hatches, summons, fetches, fights and rides; the other sees it; a restart keeps it", async () => {
  const server = await useServer();
  const [anaAccount, benAccount] = [await server.guest("Ana"), await server.guest("Ben")];
  const ana = await server.join(anaAccount, "sandbox", testingClient(server));
  const ben = await server.join(benAccount, "sandbox", testingClient(server));
  await server.admin("/tp Ben -25 0 0");
  const seen = ben.room.state;
  const anas = (map, species) => find(map, (pet) => pet.species === species && pet.owner === ana.room.sessionId);

  const hatched = [];
  for (const slot of [0, 1, 2]) hatched.push((await ana.do(`/use ${slot}`)).pet);
  expect(hatched.map((pet) => pet.species)).toEqual(["collector/duck", "combat/hound", "mount/horse"]);

  await ana.do("/pet summon duck");
  const duck = await until(() => anas(seen.pets, "collector/duck"));
  const { key: ore } = await server.admin("/spawn drop sandbox Ore_Iron 3 -10 0 6");
  await until(() => seen.drops.get(ore)?.itemId === "Ore_Iron" && seen.drops.get(ore).quantity === 3);
  await until(() => duck.x < -7 && duck.animation === "walk");
  await until(() => !seen.drops.has(ore));
  expect(await until(() => ana.heard("pickup")[0])).toMatchObject({ itemId: "Ore_Iron", petId: hatched[0].id });

  const { pet: hound } = await ana.do("/combatpet summon hound");
  const { key: cow } = await server.admin("/spawn mob sandbox cow 3 0 0");
  await ana.do(`/attack ${cow}`);
  await until(() => anas(seen.pets, "combat/hound")?.animation === "attack");
  await until(() => ben.heard("damage").some((hit) => hit.attacker === hound.body && hit.target === cow));
  await until(() => !seen.mobs.has(cow));

  await ana.do("/mount summon horse");
  const horse = await until(() => anas(seen.mounts, "mount/horse"));
  const input = ana.room.input();
  input.data.moveX = -1;
  const riding = setInterval(() => input.send(), 50);
  await until(() => horse.x < -15 && horse.animation === "walk").finally(() => clearInterval(riding));
  expect(seen.players.get(ana.room.sessionId)).toMatchObject({ name: "Ana", x: horse.x, z: horse.z });

  // Ben saw all that, and was told nothing of what Ana has.
  expect(ben.heard("pet")).toEqual([]);
  expect(JSON.stringify(ben.heard("inventory"))).not.toMatch(/Ore_Iron|petId/);

  await ana.do("/mount dismount");
  await ana.do("/pet dismiss");
  const before = await server.report("Ana");
  expect(before.pets.map(({ level, xp }) => level > 1 || xp > 0)).toEqual([true, true, true]);
  expect(before.pets[1].kills).toBe(1);
  expect(await server.stop()).toBe(true);

  const restarted = await useServer({}, { dataDir: server.dataDir });
  const back = await restarted.join(anaAccount, "sandbox", testingClient(restarted));
  const after = await restarted.report("Ana");
  expect(after.inventory).toEqual(before.inventory);
  expect(after.pets).toEqual(before.pets.map(({ body: _, ...pet }) => ({ ...pet, summoned: false })));
  expect((await back.do("/pet summon duck")).pet.id).toBe(hatched[0].id);
});
