// A bot on the real client SDK, which decodes every byte and predicts its own movement.
import { pathToFileURL } from "node:url";
import type * as Sdk from "../../client-sdk/index.ts";
import type { Puppet } from "./actor.ts";
import { countError, countFrame, type Plan, type Tally } from "./tally.ts";

// It is the SDK of the server's own checkout, whose compiled code is the bot process's argument.
const { join }: typeof Sdk = await import(pathToFileURL(`${process.argv[2]}/client-sdk/index.js`).href);

export async function joinWithSdk({ url, world }: Plan, token: string, running: Tally): Promise<Puppet> {
  const game = await join(url, token, { world, autoUpdate: false, interpolationMs: 0 });
  const tap = () => {
    const { events } = game.room.connection;
    const deliver = events.onmessage;
    events.onmessage = (frame: MessageEvent<ArrayBuffer>) => {
      countFrame(running, new Uint8Array(frame.data));
      deliver?.(frame);
    };
  };
  tap();
  game.on("connected", tap);
  game.on("mined", () => running.blocksMined++);
  game.on("died", () => running.deaths++);
  game.on("reconnecting", ({ reason }) => countError(running, `A bot lost its connection (${reason}).`));
  game.on("closed", ({ reason, text }) => reason === "left" || countError(running, text));
  return Object.defineProperties(game, {
    connected: { get: () => game.status === "connected" },
    playersInView: { get: () => game.state.players.size },
  }) as typeof game & Pick<Puppet, "connected" | "playersInView">;
}
