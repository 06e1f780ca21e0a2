import { readFileSync } from "node:fs";
import { pack, unpackMultiple } from "msgpackr";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { CLOSE_CODES, JOIN_REFUSALS } from "../../shared/protocol/connection.ts";
import * as STATE from "../../shared/protocol/state.ts";
import { until, useServer } from "../support/server.js";

const page = readFileSync("docs/protocol.md", "utf8");

test("the page has a row for every event and code, and names every field of the state", () => {
  const [, events] = /interface GameEvents \{(.*?)^\}/ms.exec(readFileSync("shared/protocol/events.ts", "utf8"));
  const types = [...events.matchAll(/^ {2}(\w+):/gm)].map(([, type]) => `| \`${type}\` `);
  const codes = [JOIN_REFUSALS, CLOSE_CODES].flatMap(Object.values);
  const fields = Object.values(STATE).flatMap((schema) => Object.values(schema[Symbol.metadata]));
  expect(types).toContain("| `welcome` ");
  const wanted = [...types, ...codes.map((code) => `| ${code} `), ...fields.map(({ name }) => `\`${name}\``)];
  expect(wanted.filter((text) => !page.includes(text))).toEqual([]);
});

test.each([
  [true, [142, 13]],
  [undefined, [142, 143]],
])("with differences %s, the frames after the acknowledgement begin %j", async (differences, codes) => {
  const server = await useServer();
  const { token } = await server.guest("Ana");
  const joined = await server.http("/matchmake/joinOrCreate/world", { body: { world: "sandbox", differences }, token });
  const { processId, roomId, sessionId } = joined.body;
  const socket = new WebSocket(`${server.url.replace("http", "ws")}/${processId}/${roomId}?sessionId=${sessionId}`);
  const heard = [];
  socket.on("message", ([code]) => (code === 10 ? socket.send(Buffer.of(10)) : heard.push(code)));
  await until(() => heard.length >= 2);
  socket.send(Buffer.of(12));
  expect(heard.slice(0, 2)).toEqual(codes);
});

test("a client with no SDK can join, ask, hear and leave as the page says", async () => {
  const server = await useServer();
  const { token } = await server.guest("Ana");
  const join = (world) => server.http("/matchmake/joinOrCreate/world", { body: { world, language: "de" }, token });
  expect((await join("nowhere")).body).toEqual({ code: 404, error: expect.stringContaining("nowhere") });
  const { processId, roomId, sessionId } = (await join("sandbox")).body;
  const socket = new WebSocket(`${server.url.replace("http", "ws")}/${processId}/${roomId}?sessionId=${sessionId}`);
  const frames = [];
  socket.on("message", (frame) => frames.push(frame));
  const received = (code) => frames.filter(([first]) => first === code);
  const bodies = (code) => received(code).map((frame) => unpackMultiple(frame.subarray(1)));
  const send = (code, ...parts) => socket.send(Buffer.concat([Buffer.of(code), ...parts.map((part) => pack(part))]));

  await until(() => received(10).length > 0);
  send(10);
  send(21, 7, "use", { slot: 0 });
  send(13, "summon", { pet: "nothing" });
  const events = () => bodies(13).flatMap(([name, list]) => (name === "events" ? list : []));
  await until(() => received(22).length > 0 && events().some(({ type }) => type === "refused"));
  expect(bodies(22)).toMatchObject([[7, 0, { ok: true, data: { action: "hatched" } }]]);
  expect(events()[0]).toMatchObject({ type: "welcome", name: "Ana", world: "sandbox" });
  expect(events()).toContainEqual({ type: "language", language: "de" });
  expect([received(142).length, received(143).length > 0]).toEqual([1, true]);
  send(12);
  await until(() => socket.readyState === WebSocket.CLOSED);
});
