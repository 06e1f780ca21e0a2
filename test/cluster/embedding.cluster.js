// One process is someone's own Colyseus server with Menagerie attached, and the other is ours.
import { Server } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { expect, onTestFinished, test } from "vitest";
import { attachMenagerie } from "../../server/index.ts";
import { serve } from "../support/cli.js";
import { ADMIN_TOKEN, dataFolder, outside } from "../support/server.js";
import { eventually, openOn, placement } from "./game.js";
import { freePort, startPostgres, startRedis } from "./services.js";

test("an attached server shares its worlds, reports to players elsewhere, and hears its own worlds", async () => {
  const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
  onTestFinished(() => Promise.all([postgres.remove(), redis.remove()]));
  const [dataDir, databaseUrl, port] = [dataFolder(), await postgres.newDatabase(), await freePort()];
  // On any database number but 0, our presence renames channels that the stock one does not.
  const redisUrl = `${redis.url}/1`;
  const colyseus = new Server({
    transport: new WebSocketTransport(),
    presence: new RedisPresence(redisUrl),
    driver: new RedisDriver(redisUrl),
    publicAddress: `127.0.0.1:${port}`,
    express: (app) => void app.use(menagerie.routes),
    greet: false,
    gracefullyShutdown: false,
  });
  const options = { dataDir, databaseUrl, redisUrl, adminToken: ADMIN_TOKEN, logLevel: "silent" };
  const menagerie = await attachMenagerie(colyseus, options);
  onTestFinished(() => menagerie.stop().then(() => colyseus.gracefullyShutdown(false)));
  await colyseus.listen(port, "127.0.0.1");
  const theirs = outside(`http://127.0.0.1:${port}`);
  const flags = ["--port", String(await freePort()), "--database-url", databaseUrl, "--redis-url", redisUrl];
  const ours = await serve(dataDir, ...flags);
  await openOn(theirs, "sandbox");
  await openOn(ours, "end");
  expect(await placement(ours)).toEqual({ sandbox: `127.0.0.1:${port}`, end: new URL(ours.url).host });

  const hatched = [];
  menagerie.on("hatched", ({ player }) => hatched.push(player.name));
  const [ana, ben] = [await ours.enter("Ana", "sandbox"), await theirs.enter("Ben", "end")];
  for (const each of [ben, ana]) await each.do("/use 0");
  await eventually(() => hatched.length > 0);
  expect(hatched).toEqual(["Ana"]);

  const gift = { gives: { Ore_Iron: 3 }, requestId: "gift" };
  for (let sent = 0; sent < 2; sent++) expect(await menagerie.report(ben.playerId, gift)).toMatchObject({ ok: true });
  const { inventory } = await ours.report("Ben");
  expect(inventory.filter(({ itemId }) => itemId === "Ore_Iron")).toMatchObject([{ quantity: 3 }]);

  const steps = [
    { type: "takeItems", items: { Ore_Iron: 3 } },
    { type: "givePet", species: "fox", data: { note: "\0", none: null } },
  ];
  const bought = await menagerie.transact("Ben", steps, "order");
  expect(await menagerie.transact("Ben", steps, "order")).toEqual(bought);
  expect((await menagerie.transact("Ben", steps, "gift")).code).toBe("id_reused");
  const [petId] = bought.data.petIds;
  expect((await menagerie.request("Ben", "summon", { pet: petId })).data.pet.summoned).toBe(true);
  await menagerie.admin("addPlayer", { account: "7" });
  await menagerie.transact("Ben", [{ type: "transferPet", petId, to: "user:7" }]);
  expect((await menagerie.pets("user:7")).data.pets).toMatchObject([{ id: petId, data: steps[1].data }]);
});
