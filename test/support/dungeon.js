// The example, as a process of its own on a free port, for the length of one test.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Client } from "@colyseus/sdk";
import { expect, onTestFinished, vi } from "vitest";
import { petsOf } from "../../client-sdk/index.ts";
import { dataFolder } from "./server.js";

export async function useDungeon(main = "dist/examples/dungeon/main.js", dataDir = dataFolder()) {
  const child = spawn(process.execPath, [main], {
    env: { ...process.env, PORT: "0", HOST: "127.0.0.1", DATA_DIR: dataDir },
  });
  const closed = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += data));
  /** Resolves to its exit code. */
  const stop = async () => {
    child.kill("SIGTERM");
    return (await closed)[0];
  };
  onTestFinished(stop);
  const address = /http:\/\/127\.0\.0\.1:\d+/;
  await vi.waitFor(() => expect(output).toMatch(address), { timeout: 60_000 });
  const [url] = address.exec(output);

  /** `how` is the SDK's way to join. */
  function join(name, how = "joinOrCreate") {
    const client = new Client(url);
    client.auth.token = `the-secret-of-player-${name}`;
    return client[how]("dungeon", { name });
  }

  async function enter(name, how) {
    const room = await join(name, how);
    const pets = petsOf(room);
    await pets.ready();
    return { room, pets, hero: () => room.state.heroes.get(room.sessionId) };
  }

  return { url, dataDir, join, enter, stop, output: () => output };
}
