// Starts somebody's own game with `openPets`, and enters its rooms with the stock SDK.
import { fileURLToPath } from "node:url";
import { Client } from "@colyseus/sdk";
import { onTestFinished } from "vitest";
import { listening } from "./cli.js";
import { ADMIN_TOKEN, succeeded, until } from "./server.js";

const MAIN = fileURLToPath(new URL("../fixtures/game-with-pets.js", import.meta.url));

export async function startGame(options) {
  const game = await listening(MAIN, [JSON.stringify({ adminToken: ADMIN_TOKEN, ...options })]);
  /** Into a room of their own. */
  const enter = async (name) => {
    const room = await new Client(game.url).create("dungeon", { name });
    room.reconnection.enabled = false;
    onTestFinished(() => room.connection.close());
    const events = [];
    room.onMessage("pets:events", (more) => events.push(...more));
    const heard = (type) => events.filter((event) => event.type === type);
    await until(() => heard("inventory").length > 0);
    const tryLine = (line) => room.request("pets:command", { line });
    return { room, heard, try: tryLine, do: async (line) => succeeded(await tryLine(line)) };
  };
  return { ...game, enter };
}
