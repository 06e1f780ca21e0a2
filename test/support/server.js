// A real server on a free port, with a data folder of its own, for the length of one test.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Client } from "@colyseus/sdk";
import { expect, onTestFinished, vi } from "vitest";
import { startServer } from "../../server/index.ts";

export const ADMIN_TOKEN = "operator-token-for-tests";

/** Waits until `check` returns something truthy, and returns that. */
export function until(check) {
  return vi.waitUntil(check, { timeout: 15_000, interval: 10 });
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === "string" ? content : JSON.stringify(content));
  }
}

export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), "menagerie-test-"));
  return { path, remove: () => rmSync(path, { recursive: true, force: true }) };
}

export function dataFolder(files = {}) {
  const { path, remove } = scratchFolder();
  writeFiles(path, files);
  onTestFinished(remove);
  return path;
}

/** What an outside program can do with a server's address: HTTP, and the stock Colyseus SDK. */
export function outside(url) {
  const http = async (path, { body, token = ADMIN_TOKEN } = {}) => {
    const response = await fetch(url + path, {
      method: body === undefined ? "GET" : "POST",
      headers: {
        "content-type": "application/json",
        connection: "close",
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    return { status: response.status, body: await response.json() };
  };
  const tryAdmin = async (line) => (await http("/api/admin/command", { body: { line } })).body;
  const guest = async (name) => (await http("/api/guest", { body: { name }, token: null })).body;
  const joinWith = async (account, options, client = new Client(url)) => {
    client.auth.token = account.token;
    return watch(await client.joinOrCreate("world", options), account);
  };
  const join = (account, world = "sandbox", client) => joinWith(account, { world }, client);
  return {
    url,
    http,
    guest,
    join,
    joinWith,
    tryAdmin,
    admin: async (line) => succeeded(await tryAdmin(line)),
    report: async (name) => (await http(`/api/admin/players/${encodeURIComponent(name)}`)).body,
    enter: async (name, world) => join(await guest(name), world),
  };
}

export async function useServer(files = {}, options = {}) {
  const dataDir = options.dataDir ?? dataFolder(files);
  const server = await startServer({
    dataDir,
    port: 0,
    adminToken: ADMIN_TOKEN,
    logLevel: "silent",
    thinning: "off",
    ...options,
  });
  onTestFinished(() => server.stop());
  return { ...server, ...outside(server.url), dataDir };
}

export function succeeded(result) {
  expect(result, result.text).toMatchObject({ ok: true });
  return result.data;
}

async function watch(room, account) {
  const player = {
    ...account,
    room,
    events: [],
    closed: undefined,
    try: (line) => room.request("command", { line }),
    do: async (line) => succeeded(await player.try(line)),
    heard: (type) => player.events.filter((event) => event.type === type),
    get me() {
      return room.state.players.get(room.sessionId);
    },
  };
  room.reconnection.enabled = false;
  room.onMessage("events", (events) => player.events.push(...events));
  room.onLeave((code, reason) => {
    player.closed = { code, reason };
  });
  await until(() => player.heard("inventory").length > 0 || player.closed);
  return player;
}
