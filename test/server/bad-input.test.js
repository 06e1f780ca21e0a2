import { connect } from "node:net";
import { expect, test } from "vitest";
import { until, useServer } from "../support/server.js";

test("a wrong type, NaN, an unknown id or someone else's pet gets a typed refusal and changes nothing", async () => {
  const server = await useServer();
  const [ana] = [await server.enter("Ana"), await server.enter("Ben")];
  const { pet } = await server.admin("/petadmin give Ben fox");
  const before = [await server.report("Ana"), await server.report("Ben")];
  for (const [name, payload, code] of [
    ["command", "/pet dismiss", "invalid_request"],
    ["command", { line: ["/help"] }, "invalid_request"],
    ["command", undefined, "invalid_request"],
    ["command", { line: "/use NaN" }, "invalid_request"],
    ["command", { line: "/drop 0 -1" }, "invalid_request"],
    ["command", { line: "/drop 0 2" }, "missing_items"],
    ["command", { line: "/" }, "unknown_command"],
    ["command", { line: "/__proto__" }, "unknown_command"],
    ["command", { line: "/attack constructor" }, "unknown_mob"],
    ["command", { line: "/petadmin give Ana dragon" }, "forbidden"],
    ["givePet", { player: "Ana", species: "dragon" }, "forbidden"],
    ["use", { slot: Number.NaN }, "invalid_request"],
    ["use", { slot: 0.5 }, "invalid_request"],
    ["use", { slot: 0, level: 50 }, "invalid_request"],
    ["use", { slot: 20 }, "empty_slot"],
    ["mine", { x: Number.POSITIVE_INFINITY, y: 0, z: 0 }, "invalid_request"],
    ["summon", { pet: "unicorn" }, "unknown_species"],
    ["summon", { pet: pet.id }, "not_owned"],
    ["rename", { pet: pet.id, name: "Mine" }, "not_owned"],
    ["filterClear", { pet: pet.id }, "not_owned"],
  ]) {
    expect(await ana.room.request(name, payload), name).toEqual({ ok: false, code, text: expect.any(String) });
  }
  expect([await server.report("Ana"), await server.report("Ben")]).toEqual(before);
});

test("unknown messages and inputs that are not finite are refused, and the player goes on", async () => {
  const server = await useServer();
  const ana = await server.enter("Ana");
  ana.room.send("teleport me", { x: 5 });
  ana.room.send(7);
  ana.room.sendBytes("raw", new Uint8Array([1]));
  for (const name of ["no such request", "*", "__proto__", "constructor", 7]) {
    expect(await ana.room.request(name, {})).toEqual({ ok: false, code: "unknown_command", text: expect.any(String) });
  }
  const input = ana.room.input();
  for (const moveX of [Number.NaN, Number.POSITIVE_INFINITY, 1e30]) {
    input.data.moveX = moveX;
    input.send();
  }
  await until(() => ana.heard("refused").length === 5 && ana.me.x > 0);
  expect(ana.heard("refused").map(({ code }) => code)).toEqual([
    ...Array(3).fill("unknown_command"),
    ...Array(2).fill("invalid_request"),
  ]);
  // One step at walking speed, 4.5 / 20 blocks, however long the direction was.
  expect(ana.me.x).toBeCloseTo(0.225, 2);
});

test("malformed and oversized frames harm nobody but their sender", async () => {
  const server = await useServer();
  const ben = await server.enter("Ben");
  const frames = [
    [],
    [13],
    [13, 0xdb, 255, 255, 255, 127],
    [21],
    [21, 0xce, 1],
    [17, 0xd9],
    [19, 255, 9],
    [20, 200],
    [147],
  ];
  for (const frame of frames) {
    const ana = await server.enter("Ana");
    // Two of the frames read as requests 0 and 1, whose replies must not be taken for that of the request below.
    await Promise.all([ana.do("/inventory"), ana.do("/inventory")]);
    ana.room.connection.send(new Uint8Array(frame));
    // Either the frame is ignored, or its sender is disconnected.
    await ana.try("/inventory").catch(() => until(() => ana.closed));
  }
  const ana = await server.enter("Ana");
  ana.room.connection.send(new Uint8Array(5000));
  expect((await until(() => ana.closed)).code).toBe(1009);
  expect([(await ben.try("/inventory")).ok, ben.closed]).toEqual([true, undefined]);
});

test("malformed HTTP gets an error, and the server goes on", async () => {
  const server = await useServer();
  const send = (text) =>
    new Promise((resolve) => {
      const socket = connect(Number(new URL(server.url).port), "127.0.0.1", () => socket.write(text));
      socket.once("data", (data) => resolve(String(data).split(" ")[1]) ?? socket.destroy());
      socket.on("close", () => resolve("closed")).on("error", () => {});
    });
  const upgrade =
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
  const join = "POST /matchmake/joinOrCreate/world HTTP/1.1";
  for (const request of [
    `${join}\r\nHost: not a [host\r\nContent-Length: 2\r\n\r\n{}`,
    `${join}\r\nHost: a\r\nX-Forwarded-Proto: ::\r\nContent-Length: 2\r\n\r\n{}`,
    `${join}\r\nHost: a\r\nContent-Type: application/json\r\nContent-Length: 4\r\n\r\nnull`,
    `${join}\r\nHost: a\r\nContent-Length: 999999999\r\n\r\n`,
    `${join}\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n`,
    "POST /matchmake/%E0%A4/%zz HTTP/1.1\r\nHost: a\r\nContent-Length: 0\r\n\r\n",
    `GET *:x HTTP/1.1\r\nHost: a\r\n${upgrade}\r\n\r\n`,
    `GET http://a:b/ HTTP/1.1\r\nHost: a\r\n${upgrade}\r\n\r\n`,
  ]) {
    expect(await send(request), request).toMatch(/^([45]\d\d|closed)$/);
  }
  await server.enter("Ana");
});
