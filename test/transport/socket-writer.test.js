import { once } from "node:events";
import { connect, createServer } from "node:net";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { writerFor } from "../../server/transport/socket-writer.ts";

test("what a full socket cannot take at once still arrives, whole and in order", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const reader = connect(server.address().port, "127.0.0.1");
  const [socket] = await once(server, "connection");
  const write = writerFor(socket);
  const scratch = Buffer.alloc(70_000);
  const sent = [];
  for (let queued = 0; queued < 3; queued += socket.writableLength > 0 ? 1 : 0) {
    write(scratch.fill(sent.length % 251), 60_001);
    sent.push(Buffer.from(scratch.subarray(0, 60_001)));
  }
  socket.end();
  expect((await buffer(reader)).equals(Buffer.concat(sent))).toBe(true);
});
