// A real Redis that answers with errors, and one that two games share.
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import { Redis } from "ioredis";
import { pino } from "pino";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { RedisPeers } from "../../server/cluster/redis-peers.ts";
import { serve } from "../support/cli.js";
import { dataFolder, succeeded } from "../support/server.js";
import { eventually, openOn, placement, player, twoProcesses } from "./game.js";
import { freePort, startPostgres, startRedis } from "./services.js";

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.remove());

function clientOf(redis) {
  const client = new Redis(redis.url);
  onTestFinished(() => client.disconnect());
  return client;
}

async function ownRedis() {
  const redis = await startRedis();
  onTestFinished(() => redis.remove());
  return redis;
}

async function peerOn(url, name) {
  const peer = await RedisPeers.connect(url, name, pino({ level: "silent" }));
  onTestFinished(() => peer.presence.disconnect());
  return peer;
}

/** Each makes Redis answer with that error, and returns what ends it. */
const FAULTS = {
  async MISCONF(client, redis) {
    mkdirSync(join(redis.folder, "dump.rdb"));
    await client.config("SET", "save", "3600 1");
    await client.bgsave();
    return () => client.config("SET", "save", "");
  },
  async OOM(client) {
    await client.config("SET", "maxmemory", "1");
    return () => client.config("SET", "maxmemory", "0");
  },
  async READONLY(client) {
    await client.replicaof("127.0.0.1", await freePort());
    return () => client.replicaof("NO", "ONE");
  },
  async NOREPLICAS(client) {
    await client.config("SET", "min-replicas-to-write", "1");
    return () => client.config("SET", "min-replicas-to-write", "0");
  },
  async NOPERM(client) {
    await client.acl("SETUSER", "default", "-@write");
    return () => client.acl("SETUSER", "default", "+@all");
  },
  async NOAUTH(client) {
    await client.config("SET", "requirepass", "changed");
    for (const type of ["normal", "pubsub"]) await client.client("KILL", "TYPE", type);
    return () => client.config("SET", "requirepass", "");
  },
  async BUSY(client, redis) {
    await client.config("SET", "busy-reply-threshold", "10");
    const script = clientOf(redis).eval("while true do end", 0);
    return () => Promise.all([client.script("KILL"), script.catch(() => {})]);
  },
  async LOADING(client, redis) {
    // Each key takes 10 ms to load, and Redis answers between them.
    const keys = Array.from({ length: 300 }, (_, index) => [`key${index}`, "x".repeat(1100)]);
    await client.mset(keys.flat());
    await client.config("SET", "rdbcompression", "no", "loading-process-events-interval-bytes", "1024");
    await client.config("SET", "key-load-delay", "10000");
    const loaded = clientOf(redis).debug("RELOAD");
    return () => loaded;
  },
};

test.for(Object.keys(FAULTS))("%s is an outage, after which what waited is done in order", async (name) => {
  const redis = await ownRedis();
  const [a, b, client] = [await peerOn(redis.url, "a"), await peerOn(redis.url, "b"), clientOf(redis)];
  await b.listen({ run: async () => "done" });
  const mend = await FAULTS[name](client, redis);
  await eventually(() => !a.connected && !b.connected);

  await expect(a.driver.findOne({ name: "world" })).rejects.toMatchObject({ code: 503 });
  const waiting = [a.presence.rpush("list", "first"), a.presence.rpush("list", "second")];
  const counted = a.presence.hincrbyex("counts", "joins", 1, 60);
  await a.driver.persist({ roomId: "room", name: "world" });
  await sleep(300);
  await mend();
  await Promise.all(waiting);
  await eventually(async () => a.connected && b.connected && (await a.others()).length === 1);
  expect([await client.lrange("list", 0, -1), await counted]).toEqual([["first", "second"], 1]);
  expect(await a.driver.findOne({ name: "world" })).toMatchObject({ roomId: "room" });
  expect(await a.ask("b", "run")).toBe("done");
});

test("after a failover, processes find each other on the primary that the address then leads to", async () => {
  const [old, promoted] = [await ownRedis(), await ownRedis()];
  let primary = old;
  const address = createServer((socket) => {
    pipeline(socket, connect(new URL(primary.url).port, "127.0.0.1"), socket, () => {});
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void address.close());
  await once(address, "listening");
  const url = `redis://127.0.0.1:${address.address().port}`;
  const [a, b] = [await peerOn(url, "a"), await peerOn(url, "b")];
  await b.listen({ run: async () => "done" });

  primary = promoted;
  await FAULTS.READONLY(clientOf(old));
  const client = clientOf(promoted);
  await eventually(async () => (await client.pubsub("CHANNELS")).includes("menagerie:b"));
  await eventually(async () => (await a.ask("b", "run")) === "done");
});

test("a command that is itself wrong fails at once, and is no outage", async () => {
  const peer = await peerOn((await ownRedis()).url, "a");
  await peer.presence.rpush("list", "first");
  await expect(peer.presence.incr("list")).rejects.toThrow(/WRONGTYPE/);
  expect(peer.connected).toBe(true);
});

test("a Redis that refuses writes is refused at start-up, in its own words", async () => {
  const redis = await ownRedis();
  await FAULTS.OOM(clientOf(redis));
  await expect(peerOn(redis.url, "a")).rejects.toThrow(/^Cannot use Redis: OOM .*maxmemory/);
});

test("while Redis answers with errors play goes on, joins get 503, retries back off, and nothing exits", async () => {
  const { a, b, redis, audit } = await twoProcesses(postgres);
  await openOn(a, "sandbox");
  const ana = await player(b, "Ana", "sandbox");
  const client = clientOf(redis);
  const readiness = (status) =>
    eventually(async () =>
      (await Promise.all([a, b].map((each) => each.http("/readyz")))).every((each) => each.status === status),
    );

  for (const name of ["MISCONF", "OOM"]) {
    const leaver = await player(a, `Ben${name}`, "sandbox");
    const mend = await FAULTS[name](client, redis);
    await leaver.leave();
    await readiness(503);
    for (const server of [a, b]) {
      for (const world of ["sandbox", "nether"]) {
        await expect(server.enter(`Cy${name}${server.port}${world}`, world)).rejects.toMatchObject({ code: 503 });
      }
    }
    await expect(new Client(b.url).reconnect("room:token")).rejects.toMatchObject({ code: 503 });
    await openOn(a, "end");
    succeeded(await ana.use({ slot: name === "OOM" ? 1 : 0 }));

    // Waits of 0.25, 0.5, 1 and 2 s leave room for four tries by each process.
    await client.config("RESETSTAT");
    await sleep(3000);
    const refusals = Number(/total_error_replies:(\d+)/.exec(await client.info("stats"))[1]);
    expect(refusals).toBeGreaterThan(0);
    expect(refusals).toBeLessThanOrEqual(8);
    expect(a.output()).toContain(`nobody can join: ${name}`);

    await mend();
    await readiness(200);
    expect((await b.enter(`Di${name}`, "end")).me.name).toBe(`Di${name}`);
  }
  expect(ana.heard.filter(({ type }) => type === "reconnecting")).toEqual([]);
  expect(await placement(b)).toEqual({ sandbox: a.name, end: a.name });
  expect(await audit()).toMatch(/Pets: 2\./);
});

test("games on different database numbers hear none of each other's channels", async () => {
  const redis = await ownRedis();
  const games = await Promise.all([0, 1, 2].map((number) => peerOn(`${redis.url}/${number}`, "same name")));
  const topics = ["$lobby", "$arena", "concurrent:chat:", "news"];
  const heard = games.map(() => []);
  for (const [index, game] of games.entries()) {
    await game.listen({ status: async () => index });
    for (const topic of topics) await game.presence.subscribe(topic, (data) => heard[index].push(data));
  }
  for (const [index, { presence }] of games.entries()) for (const topic of topics) await presence.publish(topic, index);
  // The last game's own messages come after any that it might have overheard.
  await eventually(() => heard[2].filter((from) => from === 2).length === topics.length);
  expect(heard).toEqual([0, 1, 2].map((index) => topics.map(() => index)));
  for (const { presence } of games) expect(await presence.channels("n*")).toEqual(["news"]);
});

test("draining the game on database number 1 leaves the one on number 2 alone", async () => {
  const redis = await ownRedis();
  const start = async (databaseUrl, number) =>
    serve(
      dataFolder(),
      "--port",
      String(await freePort()),
      "--database-url",
      databaseUrl,
      "--redis-url",
      `${redis.url}/${number}`,
    );
  const [first, second] = [await postgres.newDatabase(), await postgres.newDatabase()];
  const servers = await Promise.all([start(first, 1), start(first, 1), start(second, 2)]);
  await openOn(servers[0], "sandbox");
  await servers[1].enter("Ana", "sandbox");
  expect(await placement(servers[2])).toEqual({});
  await servers[0].admin("/petadmin drain");
  const ready = await Promise.all(servers.map(async (server) => (await server.http("/readyz")).status));
  expect(ready).toEqual([503, 503, 200]);
});
