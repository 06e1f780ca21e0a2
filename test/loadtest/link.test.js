import { once } from "node:events";
import { Protocol } from "@colyseus/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocketServer } from "ws";
import { Link } from "../../loadtest/bots/link.ts";
import { BotSocket } from "../../loadtest/bots/socket.ts";
import { emptyTally } from "../../loadtest/bots/tally.ts";
import { readInputs } from "../../server/colyseus-internals/plain-inputs.ts";
import { NO_INPUT } from "../../shared/rules/movement.ts";

/** Resolves to what `open` made of the address, the server's end of that connection, and all that the server hears. */
async function connected(open) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  const client = open(`ws://127.0.0.1:${server.address().port}/room?sessionId=1`);
  const [peer, { socket }] = await once(server, "connection");
  onTestFinished(() => {
    peer.terminate();
    server.close();
  });
  const heard = [];
  peer.on("message", (message) => heard.push(message));
  return { client, peer, socket, heard };
}

test("a bot's socket carries messages of every length, however they are cut up, and answers pings and a close", async () => {
  const got = [];
  const { client, peer, socket, heard } = await connected((url) => new BotSocket(url, (it) => got.push(it.toString())));
  const texts = [0, 125, 126, 65_535, 65_536, 700_000].map((length) => "".padEnd(length, `${length} bytes`));
  for (const text of texts) peer.send(Buffer.from(text));
  await vi.waitFor(() => expect(got).toEqual(texts));

  for (const byte of [0x82, 126, 0, 2, ...Buffer.from("hi")]) {
    socket.write(Uint8Array.of(byte));
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
  for (const text of texts.slice(0, 3)) client.send(Buffer.from(text));
  peer.ping("there?");
  expect(String(await once(peer, "pong"))).toBe("there?");
  expect(got.at(-1)).toBe("hi");
  expect(heard.map(String)).toEqual(texts.slice(0, 3));

  peer.close(4002);
  expect(await client.closed).toEqual({ code: 4002, error: undefined });
});

test("paired inputs share a frame, a request overtakes none, and latency counts the wait for a partner", async () => {
  const tally = emptyTally();
  const { client: link, peer, heard } = await connected((url) => new Link(url, tally));
  peer.send(Uint8Array.of(Protocol.JOIN_ROOM));
  await once(peer, "message");
  link.pairsInputs = true;
  const inputs = [1, -1, 0.5].map((moveX) => ({ ...NO_INPUT, moveX, jump: moveX < 0 }));
  link.sendInput(inputs[0], performance.now() - 2000);
  link.sendInput(inputs[1]);
  link.sendInput(inputs[2]);
  void link.request("attack", {});
  await vi.waitFor(() => expect(heard).toHaveLength(4));
  expect(readInputs(NO_INPUT, heard[1], 1)).toEqual(inputs.slice(0, 2));
  expect(readInputs(inputs[1], heard[2], 1)).toEqual([inputs[2]]);
  expect(heard[3][0]).toBe(Protocol.ROOM_REQUEST);

  const acknowledgesTheFirst = Uint8Array.of(Protocol.ROOM_STATE_PATCH, 0, 0, 0, 0, 1, 0, 0, 0);
  peer.send(acknowledgesTheFirst);
  await vi.waitFor(() => expect(tally.latencies.indexOf(1)).toBeGreaterThanOrEqual(2000));
});
