// How long a heavily built world holds up the thread that all worlds share. It starts a real server in a temporary
// folder, and reports the longest stall of its event loop, in ms, during each thing that could be slow.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Client } from "@colyseus/sdk";
import { startServer } from "../../server/server.ts";
import { EVENTS_MESSAGE, type GuestAccount, ROOM_NAME } from "../../shared/protocol/connection.ts";
import { BIG_WORLD, buildBigWorld } from "../big-world-rows.ts";

const SPECIES = "collector/fox";

const text = (fallback: number) => ({ type: "string", default: String(fallback) }) as const;
const { values } = parseArgs({
  options: {
    blocks: text(BIG_WORLD.blocks),
    chests: text(BIG_WORLD.chests),
    seconds: text(65),
    record: { type: "boolean" },
  },
});
const [blocks = 0, chests = 0, seconds = 0] = [values.blocks, values.chests, values.seconds].map(Number);
if (![blocks, chests, seconds].every((number) => Number.isInteger(number) && number > 0 && number <= 5_000_000)) {
  console.error("--blocks, --chests and --seconds (of play) are whole numbers from 1 to 5000000.");
  process.exit(1);
}

const dataDir = mkdtempSync(join(tmpdir(), "menagerie-big-world-"));
try {
  buildBigWorld(join(dataDir, "pets.db"), { blocks, chests });
  console.log(JSON.stringify({ blocks, chests, record: values.record === true, ...(await measure()) }));
} finally {
  rmSync(dataDir, { recursive: true, force: true });
}

async function measure(): Promise<object> {
  const server = await startServer({
    dataDir,
    port: 0,
    logLevel: "warn",
    ...(values.record && { recordMegabytes: 256 }),
  });
  const post = async <T>(path: string, body: object): Promise<T> => {
    const headers = { "content-type": "application/json", authorization: `Bearer ${server.adminToken}` };
    const response = await fetch(server.url + path, { method: "POST", headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${path} answered ${await response.text()}`);
    return (await response.json()) as T;
  };
  const operate = <T>(name: string, payload: object) => post<{ data: T }>(`/api/admin/operations/${name}`, payload);
  const enter = async (world: string) => {
    const client = new Client(server.url);
    client.auth.token = (await post<GuestAccount>("/api/guest", { name: world })).token;
    const room = await client.joinOrCreate(ROOM_NAME, { world });
    room.reconnection.enabled = false;
    room.onMessage(EVENTS_MESSAGE, () => {});
  };

  const longestStallMs: Record<string, number> = {};
  const tookMs: Record<string, number> = {};
  const during = async (name: string, work: () => Promise<unknown>) => {
    const delays = monitorEventLoopDelay({ resolution: 1 });
    delays.enable();
    // It measures between two of its own samples, so it needs one on either side.
    await sleep(20);
    const start = performance.now();
    await work();
    tookMs[name] = Math.round(performance.now() - start);
    await sleep(20);
    delays.disable();
    longestStallMs[name] = Math.round(delays.max / 1e6);
  };
  try {
    await enter("nether");
    await during("open", () => enter(BIG_WORLD.id));
    await during("play", () => sleep(seconds * 1000));
    await during("reload", () => operate("reload", {}));
    await during("consoleSave", async () => {
      const { data } = await operate<{ entries: { revision: string }[] }>("readContent", {
        editor: "species",
        id: SPECIES,
      });
      await operate("editSpecies", { id: SPECIES, revision: data.entries[0]?.revision, changes: { defaultScale: 2 } });
    });
    await during("stop", () => server.stop());
  } finally {
    await server.stop();
  }
  return { longestStallMs, tookMs };
}
