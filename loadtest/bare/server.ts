// The entry point of a Colyseus room that runs no game. It takes the same inputs and sends frames of the same number
// and size by the same code, so its CPU is what the sockets alone cost.
import { type Client, ClientState, Protocol, Room, Server } from "@colyseus/core";
import { type ClientInputs, inputsOf, queuePlainInputs } from "../../server/colyseus-internals/plain-inputs.ts";
import { TickMeter } from "../../server/hosting/tick-meter.ts";
import { type FrameSender, frameSenderFor } from "../../server/transport/send.ts";
import { chooseTransport } from "../../server/transport/transport.ts";
import { ROOM_NAME } from "../../shared/protocol/connection.ts";
import { InputState } from "../../shared/protocol/state.ts";
import type { TransportName } from "../../shared/protocol/status.ts";
import { TICK_SECONDS, TICKS_PER_SECOND } from "../../shared/rules/time.ts";
import { STATE_HEADER_BYTES } from "../bots/link.ts";
import type { Status } from "../operator.ts";
import { WORLD_ID } from "../workload.ts";
import type { Frames } from "./frames.ts";

const { frames, transport } = JSON.parse(process.argv[2] ?? "") as { frames: Frames; transport: TransportName };
const patch = Buffer.alloc(Math.max(STATE_HEADER_BYTES, frames.patchBytes)).fill(Protocol.ROOM_STATE_PATCH, 0, 1);
const events = Buffer.alloc(Math.max(1, frames.eventBytes)).fill(Protocol.ROOM_DATA, 0, 1);
const meter = new TickMeter();

class BareRoom extends Room<{ input: InputState }> {
  override autoDispose = false;
  override inputs = this.defineInput(InputState);
  readonly #connections = new Map<Client, { send: FrameSender; inputs: ClientInputs; hasJoined: boolean }>();

  override onCreate(): void {
    queuePlainInputs(this);
    this.onMessage("attack", () => ({ ok: true, text: "You strike." }));
    this.setFixedTimestep(() => meter.measure(() => this.#tick()), TICKS_PER_SECOND);
    this.patchRate = null;
  }

  override onJoin(client: Client): void {
    this.#connections.set(client, {
      send: frameSenderFor(client),
      inputs: inputsOf(client) as ClientInputs,
      hasJoined: false,
    });
  }

  override onLeave(client: Client): void {
    this.#connections.delete(client);
  }

  #tick(): void {
    for (const [client, connection] of this.#connections) {
      connection.hasJoined ||= client.state === ClientState.JOINED;
      if (!connection.hasJoined) continue;
      const { send, inputs } = connection;
      while (inputs.next());
      if (Math.random() >= frames.patchesPerSecond * TICK_SECONDS) continue;
      patch.writeUInt32LE(inputs.ackSeq, STATE_HEADER_BYTES - 4);
      send(patch, Math.random() * frames.patchesPerSecond < frames.eventFramesPerSecond ? events : undefined);
    }
  }
}

function status(): Status {
  const { user, system } = process.cpuUsage();
  const { rss, heapUsed } = process.memoryUsage();
  const { ticks, lostTicks, recentMs: recentTickMs } = meter;
  const noGame = { mobs: 0, pickups: 0, kills: 0, saves: 0, saveFailures: 0 };
  return {
    transport,
    uptimeMs: performance.now(),
    cpuMs: (user + system) / 1000,
    rssMb: rss / 2 ** 20,
    heapMb: heapUsed / 2 ** 20,
    worlds: [{ id: WORLD_ID, ticks, lostTicks, recentTickMs, ...noGame }],
  };
}

const sockets = await chooseTransport(transport);
const server = new Server({
  transport: sockets.transport,
  express: (app) => void app.get("/api/admin/status", (_request, response) => response.json(status())),
  greet: false,
  gracefullyShutdown: false,
});
server.define(ROOM_NAME, BareRoom);
await server.listen(0, "127.0.0.1");
process.on("SIGTERM", () => process.exit());
console.log(`The bare room is at http://127.0.0.1:${sockets.port()}/`);
