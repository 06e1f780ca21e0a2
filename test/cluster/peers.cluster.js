// Questions between processes, over a real Redis that misbehaves.
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { Redis } from "ioredis";
import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { RedisPeers } from "../../server/cluster/redis-peers.ts";
import { StartupError } from "../../server/errors.ts";
import { eventually } from "./game.js";
import { startRedis } from "./services.js";

const log = pino({ level: "silent" });

async function twoPeers(run) {
  const redis = await startRedis();
  const [a, b] = await Promise.all(["a", "b"].map((name) => RedisPeers.connect(redis.url, name, log)));
  const client = new Redis(redis.url);
  const unhandled = [];
  const note = (error) => unhandled.push(error.message);
  process.on("unhandledRejection", note);
  onTestFinished(async () => {
    process.off("unhandledRejection", note);
    for (const each of [a.presence, b.presence, client]) each.disconnect();
    await redis.remove();
  });
  await b.listen({ run });
  await eventually(() => a.connected);
  return { a, b, client, unhandled };
}

test("a question that is published twice, as after a lost acknowledgement, is carried out once", async () => {
  const done = [];
  const { a, client } = await twoPeers(async (errand) => done.push(errand));
  await client.subscribe("menagerie:b");
  const overheard = new Promise((heard) => client.once("message", (_, message) => heard(JSON.parse(message))));
  await a.ask("b", "run", "give");
  await a.presence.publish("menagerie:b", await overheard);
  await a.ask("b", "run", "give");
  expect(done).toEqual(["give", "give"]);
});

test("a question's age is by Redis's clock, whatever the asker's says", async () => {
  const done = [];
  const { a, client } = await twoPeers(async (errand) => done.push(errand));
  await client.subscribe("menagerie:b");
  const overheard = new Promise((heard) => client.once("message", (_, message) => heard(JSON.parse(message))));
  vi.setSystemTime(Date.now() - 3_600_000);
  onTestFinished(() => vi.useRealTimers());
  await a.ask("b", "run", "give");
  const [question, requestId, [, sentAt]] = await overheard;
  expect(Math.abs(sentAt - vi.getRealSystemTime())).toBeLessThan(60_000);
  await a.presence.publish("menagerie:b", [question, requestId, ["another", sentAt - 16_000, "late"]]);
  await a.ask("b", "run", "give");
  expect(done).toEqual(["give", "give"]);
});

test("an answer that comes after its process has left Redis does not end that process", async () => {
  let answer;
  const { a, b, unhandled } = await twoPeers(() => new Promise((resolve) => (answer = resolve)));
  void a.ask("b", "run", "give");
  await eventually(() => answer);
  b.presence.disconnect();
  await eventually(() => !b.connected);
  answer("late");
  await sleep(50);
  expect(unhandled).toEqual([]);
});

test("nor does a question that is still open when its asker leaves", async () => {
  const { a, b, unhandled } = await twoPeers();
  let asked = false;
  await b.presence.subscribe("menagerie:mute", () => (asked = true));
  const asking = a.ask("mute", "status");
  await eventually(() => asked);
  a.presence.disconnect();
  expect(await asking).toBeUndefined();
  await sleep(50);
  expect(unhandled).toEqual([]);
});

test("a Redis that has frozen counts as out until it answers again", async () => {
  const { a, client } = await twoPeers(async () => "done");
  await client.call("client", "pause", 8000, "all");
  expect(await a.others()).toEqual([]);
  await eventually(() => !a.connected);
  await eventually(() => a.connected);
  expect(await a.ask("b", "run", "give")).toBe("done");
});

test.for(["hunter/2", "hunter#2", "hunter%2"])(
  "a URL with the bare password %s is refused unquoted",
  async (secret) => {
    const error = await RedisPeers.connect(`redis://:${secret}@127.0.0.1:99999`, "a", log).catch((thrown) => thrown);
    expect(inspect(error)).not.toContain("hunter");
    expect(error).toBeInstanceOf(StartupError);
  },
);
