// The game behind the shipped nginx files.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:http";
import { matchMaker, Room } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { startServer } from "../../server/index.ts";
import { EVENTS_MESSAGE } from "../../shared/protocol/connection.ts";
import { ADMIN_TOKEN, outside, succeeded } from "../support/server.js";
import { eventually, petsOf, player } from "./game.js";
import { gameBehindProxy, startProxy } from "./proxy.js";
import { freePort, startPostgres } from "./services.js";

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.remove());

/** It stands for a process: it answers every request with its own address, and takes every socket. */
async function standIn(host, port) {
  const server = createServer((_, response) => response.end(host)).listen(port, host);
  new WebSocketServer({ server });
  onTestFinished(() => void server.close());
  await once(server, "listening");
}

/** A name server that answers every question with `addressNow()`. Returns where it listens. */
async function nameServer(addressNow) {
  const socket = createSocket("udp4").bind(0, "127.0.0.1");
  onTestFinished(() => void socket.close());
  socket.on("message", (query, { port, address }) => {
    // The flags and counts of one answer, and its record: the name that was asked, type A, an hour to live.
    const [header, record] = ["81800001000100000000", "c00c0001000100000e100004"].map((hex) => Buffer.from(hex, "hex"));
    const answer = [query.subarray(0, 2), header, query.subarray(12), record, Buffer.from(addressNow().split("."))];
    socket.send(Buffer.concat(answer), port, address);
  });
  await once(socket, "listening");
  return `127.0.0.1:${socket.address().port}`;
}

test("with every process down, a join gets the documented 503, and no socket's token is logged", async () => {
  const [port, down] = [await freePort(), `127.0.0.1:${await freePort()}`];
  const proxy = await startProxy(port, { one: down, two: down });
  for (const path of ["process/one/id/room", "process/two/id/room", "id/room"]) {
    const [error] = await once(new WebSocket(`wss://127.0.0.1:${port}/${path}?_authToken=hunter2`), "error");
    expect(error.message).toMatch(/502/);
  }
  expect((await fetch(`https://127.0.0.1:${port}/process/three/healthz`)).status).toBe(404);
  const joining = new Client(`https://127.0.0.1:${port}`).joinOrCreate("world");
  await expect(joining).rejects.toMatchObject({ code: 503, message: expect.stringMatching(/Try again/) });
  await eventually(() => proxy.output().includes("/matchmake"));
  expect(proxy.output()).not.toContain("hunter2");
});

test("the proxy follows a process to its new address", async () => {
  const [port, inner] = [await freePort(), await freePort()];
  await Promise.all([standIn("127.0.0.1", inner), standIn("127.0.0.2", inner)]);
  let address = "127.0.0.1";
  await startProxy(port, { one: `one:${inner}`, two: `two:${inner}`, names: await nameServer(() => address) });
  const paths = ["", "matchmake/", "process/one/", "process/two/"];
  const reached = () =>
    Promise.all(paths.map(async (path) => (await fetch(`https://127.0.0.1:${port}/${path}`)).text()));
  expect(await reached()).toEqual(paths.map(() => "127.0.0.1"));
  address = "127.0.0.2";
  await eventually(async () => (await reached()).every((host) => host === "127.0.0.2"));
});

test("the proxy holds more sockets than nginx's stock 1,024 connections would", async () => {
  const [port, inner] = [await freePort(), await freePort()];
  await standIn("127.0.0.1", inner);
  await startProxy(port, { one: `127.0.0.1:${inner}`, two: `127.0.0.1:${inner}` });
  const sockets = [];
  while (sockets.length < 600) {
    const more = Array.from({ length: 50 }, () => new WebSocket(`wss://127.0.0.1:${port}/process/one/id/room`));
    sockets.push(...more);
    await Promise.all(more.map((socket) => once(socket, "open")));
  }
  expect(sockets.filter(({ readyState }) => readyState === WebSocket.OPEN)).toHaveLength(600);
  for (const socket of sockets) socket.terminate();
});

test("a socket that is opened where its seat was asked for reaches its room, of whatever kind", async () => {
  const { front } = await gameBehindProxy(postgres, async (options) => {
    const server = await startServer({ ...options, port: 0, adminToken: ADMIN_TOKEN, logLevel: "silent" });
    onTestFinished(() => server.stop());
    server.colyseus.define(
      "chat",
      class extends Room {
        autoDispose = false;
      },
    );
    return outside(server.url);
  });
  const { roomId } = await matchMaker.handleCreateRoom("chat", {});
  // As the native SDK does: no public address, and no token.
  const urlBuilder = (url) => {
    url.pathname = url.pathname.replace(/^\/process\/\w+/, "");
    url.searchParams.delete("_authToken");
    return url.href;
  };
  // The proxy begins with either process by chance.
  for (let round = 0; round < 6; round++) {
    const client = new Client(front.url, { urlBuilder });
    client.auth.token = (await front.guest(`Ana${round}`)).token;
    await (await client.joinById(roomId)).leave();
    for (const world of ["sandbox", "overworld"]) {
      const room = await client.joinOrCreate("world", { world });
      const [welcome] = await new Promise((heard) => room.onMessage(EVENTS_MESSAGE, heard));
      expect([welcome.world, room.connection.url]).toEqual([world, expect.not.stringContaining("/process/")]);
      await room.leave();
    }
  }
});

test.for(["SIGKILL", "SIGSTOP"])("after a %s, a client that never retries joins through the proxy", async (signal) => {
  const { one, front } = await gameBehindProxy(postgres);
  one.signal(signal);
  const names = ["Ana", "Ben", "Cy", "Di"];
  const players = await Promise.all(names.map((name) => front.enter(name, "sandbox")));
  expect(players.map(({ me }) => me.name)).toEqual(names);
});

test("behind the TLS proxy, players reach both processes, operators sign in, and a frozen one is left", async () => {
  const { one, front } = await gameBehindProxy(postgres);
  const body = JSON.stringify({ token: ADMIN_TOKEN });
  const headers = { origin: front.url, "sec-fetch-site": "same-origin", "content-type": "application/json" };
  const signIn = await fetch(`${front.url}/api/admin/session`, { method: "POST", headers, body });
  expect(signIn.headers.get("set-cookie")).toMatch(/; Secure/i);

  const ana = await player(front, "Ana", "overworld");
  succeeded(await ana.use({ slot: 0 }));
  succeeded(await ana.changeWorld("sandbox"));
  one.signal("SIGSTOP");
  await eventually(() => ana.heard.some(({ how }) => how === "rejoined"));
  expect(petsOf(ana)).toMatchObject([{ species: "collector/duck" }]);
});
