// One game on two real processes, with a database and a Redis of its own.
import { expect, onTestFinished, vi } from "vitest";
import { join } from "../../client-sdk/index.ts";
import { menagerie, serve } from "../support/cli.js";
import { dataFolder } from "../support/server.js";
import { freePort, startRedis } from "./services.js";

export const eventually = (check) => vi.waitUntil(check, { timeout: 40_000, interval: 50 });

export async function twoProcesses(postgres, { dataDir = dataFolder(), databaseUrl } = {}) {
  databaseUrl ??= await postgres.newDatabase();
  const redis = await startRedis();
  onTestFinished(() => redis.remove());
  const flags = ["--database-url", databaseUrl, "--redis-url", redis.url];
  const start = async (port) => {
    port ??= await freePort();
    return { ...(await serve(dataDir, "--port", String(port), ...flags)), port, name: `127.0.0.1:${port}` };
  };
  const [a, b] = await Promise.all([start(), start()]);
  const audit = async () => {
    const { code, output } = await menagerie("audit", "--database-url", databaseUrl);
    expect({ code, output }).toEqual({ code: 0, output: expect.stringMatching(/Faults: 0\./) });
    return output;
  };
  return { a, b, redis, dataDir, databaseUrl, flags, start, audit };
}

/** By world: the process that runs it. It fails if two do. */
export async function placement(server) {
  const { worlds } = (await server.http("/api/admin/status")).body;
  expect(new Set(worlds.map(({ id }) => id)).size).toBe(worlds.length);
  return Object.fromEntries(worlds.map(({ id, process }) => [id, process]));
}

/** A world opens in the process that is first asked for it. */
export const openOn = (server, world) => server.admin(`/petadmin save ${world}`);

/** A player on our SDK, who asks `server` for their seats. */
export async function player(server, name, world) {
  const game = await join(server.url, (await server.guest(name)).token, { world });
  onTestFinished(() => game.leave());
  const heard = [];
  for (const type of ["connected", "reconnecting", "closed", "notice"])
    game.on(type, (event) => heard.push({ ...event, type }));
  return Object.assign(game, { heard });
}

export const petsOf = (game) => [...game.me.pets.values()];
