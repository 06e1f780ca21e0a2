import { once } from "node:events";
import { ClientState, CloseCode, Protocol, Room } from "@colyseus/core";
import { WebSocketClient } from "@colyseus/ws-transport";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { checkColyseus } from "../../server/colyseus-internals/check.ts";
import { guardFrames } from "../../server/colyseus-internals/frame-guard.ts";
import { laggardSweep } from "../../server/rooms/laggards.ts";
import { frameSenderFor } from "../../server/transport/send.ts";

test("start-up names what a different Colyseus has changed", () => {
  checkColyseus();
  const { _onMessage } = Room.prototype;
  onTestFinished(() => Object.assign(Room.prototype, { _onMessage }));
  Room.prototype._onMessage = undefined;
  expect(checkColyseus).toThrow(/has changed a room's frame handler\. Install the versions/);
});

test.each([
  ["the acknowledgement of a join", [Protocol.JOIN_ROOM], true],
  ["a sound request", [Protocol.ROOM_REQUEST, 1, 0xa1, 97], true],
  ["a sound input", [Protocol.ROOM_INPUT_RELIABLE], true],
  ["a request that is cut short", [Protocol.ROOM_REQUEST, 0xcb, 1], false],
  ["an input that is cut short", [Protocol.ROOM_INPUT_RELIABLE, 128, 1], false],
])("an exception on %s is blamed on the right side", (_, bytes, isBug) => {
  const error = new TypeError("a bug");
  const room = {
    _onMessage() {
      throw error;
    },
  };
  const [bug, leave] = [vi.fn(), vi.fn()];
  guardFrames(room, { maxBytes: 100, received() {}, bug });
  room._onMessage({ leave }, Buffer.from(bytes));
  expect(bug.mock.calls).toEqual(isBug ? [[error]] : []);
  expect(leave.mock.calls[0][0]).toBe(isBug ? 1011 : CloseCode.WITH_ERROR);
});

test("a join that is not acknowledged is cut off after its seconds, or sooner if answers pile up for it", () => {
  const clients = ["silent", "asking", "queueing", "joined"].map(
    (name) => new WebSocketClient(name, { bufferedAmount: 0, terminate: vi.fn() }),
  );
  const [, asking, queueing, joined] = clients;
  joined.state = ClientState.JOINED;
  asking.enqueueRaw(Buffer.alloc(1001));
  const sweep = laggardSweep({ backlogBytes: 1000, acknowledgeSeconds: 3 }, (client) => client !== queueing);
  const cut = () => clients.filter(({ ref }) => ref.terminate.mock.calls.length > 0).map(({ sessionId }) => sessionId);
  for (let second = 0; second < 3; second++) sweep(clients);
  expect(cut()).toEqual(["asking"]);
  sweep(clients);
  expect(cut()).toEqual(["silent", "asking"]);
});

test("on a compressing socket, a tick's frames do not overtake an earlier answer", async () => {
  const server = new WebSocketServer({ port: 0, host: "127.0.0.1", perMessageDeflate: { threshold: 0 } });
  onTestFinished(() => server.close());
  await once(server, "listening");
  const reader = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  onTestFinished(() => reader.terminate());
  const heard = [];
  reader.on("message", (frame) => heard.push(frame[0]));
  const client = new WebSocketClient("one", (await once(server, "connection"))[0]);
  client.ref.send(Buffer.alloc(5000, 1));
  frameSenderFor(client)(Uint8Array.of(2), Uint8Array.of(3));
  await vi.waitUntil(() => heard.length === 3, { timeout: 15_000 });
  expect(heard).toEqual([1, 2, 3]);
});
