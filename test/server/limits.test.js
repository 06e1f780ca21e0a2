import { once } from "node:events";
import { join } from "node:path";
import { matchMaker } from "@colyseus/core";
import Sqlite from "better-sqlite3";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { Link } from "../../loadtest/bots/link.ts";
import { REQUEST_LIMITS } from "../../server/hosting/allowances.ts";
import { Gate } from "../../server/ops/gate.ts";
import { CLOSE_CODES } from "../../shared/protocol/connection.ts";
import { InputState } from "../../shared/protocol/state.ts";
import { until, useServer } from "../support/server.js";
import { contentWith } from "../support/world.js";

test("requests past the burst are refused, and a flood is disconnected while others play on", async () => {
  const server = await useServer();
  const [ana, ben] = [await server.enter("Ana"), await server.enter("Ben")];
  const answers = await Promise.all(Array.from({ length: 300 }, () => ana.try("/inventory")));
  expect(answers.slice(0, 100).every(({ ok }) => ok)).toBe(true);
  expect(answers.at(-1)).toMatchObject({ ok: false, code: "rate_limited" });

  for (let sent = 0; sent < 5000; sent++) ana.room.send("inventory");
  await until(() => ana.closed);
  expect([(await ben.try("/inventory")).ok, ben.closed]).toEqual([true, undefined]);
});

test.each([
  ["pongs, from a player", "pong", true],
  ["messages, from a socket that names no room", "send", false],
])("a flood of %s is ended too", async (_, frame, isSeated) => {
  const server = await useServer();
  const seat = async () =>
    (await Link.reserve({ ...server, world: "sandbox" }, (await server.guest("Ana")).token)).address;
  const socket = new WebSocket(isSeated ? await seat() : server.url).on("error", () => {});
  onTestFinished(() => socket.terminate());
  await once(socket, "open");
  let answers = 0;
  socket.on("message", () => answers++);
  for (let sent = 0; sent < 3000; sent++) socket[frame]("x");
  const [code] = await once(socket, "close");
  expect([code, answers < 2000]).toEqual([4002, true]);
});

test("a join option that is nested too deep to copy is ignored, like any other that we do not know", async () => {
  const server = await useServer();
  const { token } = await server.guest("Ana");
  const response = await fetch(`${server.url}/matchmake/joinOrCreate/world`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: `{"world":"sandbox","x":${"[".repeat(7000)}${"]".repeat(7000)}}`,
  });
  expect(await response.json()).toHaveProperty("sessionId");
});

test("a client that stops reading is cut off before its backlog grows without bound", async () => {
  const server = await useServer();
  const ben = await server.enter("Ben");
  const room = matchMaker.getLocalRoomById(ben.room.roomId);
  const { address, sessionId } = await Link.reserve({ ...server, world: "sandbox" }, (await server.guest("Ana")).token);
  const socket = new WebSocket(address).on("error", () => {});
  onTestFinished(() => socket.terminate());
  await once(socket, "message");
  socket.pause();
  // The system's own buffers take several megabytes first.
  for (let sent = 0; sent < 24; sent++) room.clients.get(sessionId).raw(new Uint8Array(1_000_000));
  // Sooner than an unanswered ping would end it.
  await vi.waitUntil(() => room.clients.length === 1, { timeout: 5000 });
  expect([(await ben.try("/inventory")).ok, room.clients.length]).toEqual([true, 1]);
});

test("while a commit is held up, 128 requests wait, and the rest are refused at once", async () => {
  // Out of the way, since the rate limit refuses with the same code.
  const { burst } = REQUEST_LIMITS;
  REQUEST_LIMITS.burst = 1000;
  onTestFinished(() => Object.assign(REQUEST_LIMITS, { burst }));
  const server = await useServer();
  const ana = await server.enter("Ana");
  const writer = new Sqlite(join(server.dataDir, "pets.db")).exec("begin immediate");
  const answers = [ana.try("/use 0"), ...Array.from({ length: 149 }, () => ana.try("/inventory"))];
  await answers.at(-1).finally(() => writer.close());
  const codes = (await Promise.all(answers)).map(({ code }) => code);
  expect(codes).toEqual([...Array(128).fill(undefined), ...Array(22).fill("rate_limited")]);
});

test("each size is accepted at its limit, and refused one past it", async () => {
  const server = await useServer();
  const ana = await server.enter("Ana");
  await ana.do("/use 0");
  const codeOf = async (name, payload) => (await ana.room.request(name, payload)).code;
  for (const [name, limit, payload] of [
    ["command", 500, (length) => ({ line: "/inventory".padEnd(length) })],
    ["say", 256, (length) => ({ text: "x".repeat(length) })],
    ["rename", 32, (length) => ({ pet: "duck", name: "x".repeat(length) })],
    ["filterAdd", 64, (length) => ({ type: "name", value: "x".repeat(length) })],
  ]) {
    const codes = [await codeOf(name, payload(limit)), await codeOf(name, payload(limit + 1))];
    expect(codes, name).toEqual([undefined, "invalid_request"]);
  }

  await ana.do("/pet filter clear");
  const rules = Array.from({ length: 49 }, (_, index) => codeOf("filterAdd", { type: "name", value: `x${index}` }));
  expect(await Promise.all(rules)).toEqual([...Array(48).fill(undefined), "no_room"]);

  const statusOf = async (bytes) => (await server.http("/api/guest", { body: '{"name": "Ben"}'.padEnd(bytes) })).status;
  expect([await statusOf(16_384), await statusOf(16_385)]).toEqual([200, 413]);
});

test("of a burst of inputs, the oldest are dropped rather than left to become lag", async () => {
  const ana = await (await useServer()).enter("Ana");
  const input = ana.room.input({ type: InputState });
  for (let sent = 1; sent <= 100; sent++) {
    Object.assign(input.data, { moveX: 1, moveZ: 0, yaw: sent === 100 ? 1 : 0 });
    input.send();
  }
  await until(() => ana.me.yaw > 0);
  // A step is 4.5 / 20 blocks. A tick that falls within the burst takes a few more than the last 8.
  const steps = Math.round(ana.me.x / 0.225);
  expect(steps).toBeGreaterThanOrEqual(8);
  expect(steps).toBeLessThan(50);
});

test("a tick that throws disconnects its own world's players, who rejoin from the last commit", async () => {
  const server = await useServer();
  const [ana, ben] = [await server.enter("Ana"), await server.enter("Ben", "end")];
  const { pet } = await ana.do("/use 0");
  matchMaker.getLocalRoomById(ana.room.roomId).broadcastPatch = () => {
    throw new Error("a planted bug");
  };
  expect((await until(() => ana.closed)).code).toBe(CLOSE_CODES.world_closed);
  expect([(await ben.try("/inventory")).ok, ben.closed]).toEqual([true, undefined]);
  expect((await (await server.join(ana)).do("/pet list")).pets).toMatchObject([{ id: pet.id }]);
});

test("guests and joins are limited for each address, with a refusal that a client can read", async () => {
  const limits = { guestsPerMinute: 2, joinsPerMinute: 1, exemptLoopback: false };
  const server = await useServer({ "config.json": { limits } });
  const [ana, ben] = [await server.guest("Ana"), await server.guest("Ben")];
  expect(await server.http("/api/guest", { body: { name: "Cara" } })).toMatchObject({
    status: 429,
    body: { ok: false, code: "rate_limited" },
  });
  await server.join(ana);
  await expect(server.join(ben)).rejects.toMatchObject({ code: 429, message: expect.stringContaining("1 a minute") });
});

describe("an address", () => {
  function gateWith(settings) {
    const { limits } = contentWith({ "config.json": { limits: { guestsPerMinute: 1, ...settings } } }).config;
    const gate = new Gate(() => limits);
    return (peer, forwarded, now = 1e6) => {
      const header = (name) => (name === "x-forwarded-for" ? forwarded : undefined);
      return gate.check({ method: "POST", url: "/api/guest", peer, header }, now) === undefined;
    };
  }

  test("gets its allowance back over a minute, and loopback has no limit", () => {
    const passes = gateWith();
    expect([0, 59_000, 61_000].map((ms) => passes("203.0.113.1", undefined, 1e6 + ms))).toEqual([true, false, true]);
    expect(["127.0.0.1", "127.0.0.1", "::ffff:127.0.0.1", "::1"].every((peer) => passes(peer))).toBe(true);
  });

  test("may open three sockets for each join that it may make", () => {
    const limits = { ...contentWith().config.limits, joinsPerMinute: 2 };
    const gate = new Gate(() => limits);
    const knock = { method: "GET", url: "/", peer: "203.0.113.1", header: () => undefined };
    expect(Array.from({ length: 7 }, () => gate.admitsSocket(knock, 0))).toEqual([...Array(6).fill(true), false]);
  });

  test("cannot be changed by a header, or within one IPv6 network", () => {
    const passes = gateWith();
    expect([passes("203.0.113.1", "198.51.100.1"), passes("::ffff:203.0.113.1", "127.0.0.1")]).toEqual([true, false]);
    expect(["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"].map((peer) => passes(peer))).toEqual([true, false, true]);
  });

  test.each([
    ["203.0.113.1:50001", "203.0.113.1:50002", "203.0.113.1", "::ffff:203.0.113.1:9", "203.0.113.1:7, 10.0.0.2:443"],
    ["[2001:db8::1]:50001", "[2001:db8::1]:50002", "[2001:db8::1]", "2001:db8::1", "2001:db8::1:50003"],
  ])("is the same whatever port a proxy writes after it, as in %s", (first, ...later) => {
    const passes = gateWith({ trustedProxies: ["loopback", "10.0.0.0/8"] });
    expect([passes("127.0.0.1", first), passes("127.0.0.1", "203.0.113.2:50001")]).toEqual([true, true]);
    expect(later.filter((hops) => passes("127.0.0.1", hops))).toEqual([]);
  });

  test("is the one that a trusted proxy saw, not one that the client wrote before it", () => {
    const passes = gateWith({ trustedProxies: ["loopback"] });
    const forwarded = ["203.0.113.1", "203.0.113.2", "198.51.100.9, 203.0.113.1", "127.0.0.1, 203.0.113.2"];
    expect(forwarded.map((hops) => passes("127.0.0.1", hops))).toEqual([true, true, false, false]);
  });

  test("that is no address is a fault in config.json", () => {
    expect(() => gateWith({ trustedProxies: ["my proxy"] })).toThrow(/config\.json:1:\d+: .*address/);
  });
});
