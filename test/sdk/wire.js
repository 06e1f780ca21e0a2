// A relay on loopback that stands for the network: slow, one-way or down as a test needs. Its address also stays
// the same while the server behind it restarts on another port.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

export async function wireTo(server, { delayMs = 0 } = {}) {
  const sockets = new Set();
  const clients = new Set();
  let down = false;
  let losingAnswers = false;
  let silent = false;

  function carry(from, to, isLost) {
    const later = (action) => (delayMs > 0 ? setTimeout(action, delayMs) : action());
    sockets.add(from.setNoDelay());
    from.on("data", (bytes) => isLost() || later(() => to.write(bytes)));
    from.on("error", () => {});
    from.on("close", () => {
      sockets.delete(from);
      if (!silent) later(() => to.end());
    });
  }

  const relay = createServer((client) => {
    if (down) return void client.destroy();
    const upstream = connect(Number(new URL(server.url).port), "127.0.0.1");
    clients.add(client);
    carry(client, upstream, () => silent);
    carry(upstream, client, () => silent || losingAnswers);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");

  const wire = {
    url: `http://127.0.0.1:${relay.address().port}`,
    loseAnswers() {
      losingAnswers = true;
    },
    /** Nothing passes either way, not even a close. */
    silence() {
      silent = true;
    },
    cut() {
      down = true;
      for (const socket of sockets) socket.destroy();
    },
    /** The client's end closes and the server's does not, as when a phone changes network. */
    strand() {
      for (const socket of clients) socket.removeAllListeners("close").destroy();
    },
    mend() {
      down = losingAnswers = silent = false;
    },
  };
  onTestFinished(() => {
    wire.cut();
    relay.close();
  });
  return wire;
}
