import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import pino from "pino";
import { describe, expect, test } from "vitest";
import { openRecordingFolder, readRecording, recordingsIn } from "../../server/replay/folder.ts";
import { decodeFrames, encodeFrame } from "../../server/replay/frames.ts";
import { replay } from "../../server/replay/replay.ts";
import { InputState } from "../../shared/protocol/state.ts";
import { dataFolder, until, useServer, writeFiles } from "../support/server.js";

const menagerie = (...args) => spawnSync(process.execPath, ["dist/server/cli/main.js", ...args], { encoding: "utf8" });

test("a real server's recording replays to the same state, and tells where a pet went", async () => {
  const server = await useServer({}, { recordMegabytes: 8 });
  const [ada, bo] = [await server.enter("Ada"), await server.enter("Bo")];
  await server.admin("/give Ada Pet_Egg_Fox");
  const { pet } = await ada.do("/use 3");
  await ada.do("/pet summon fox");
  await server.admin("/spawn mob sandbox zombie 9 0 9");
  const input = ada.room.input({ type: InputState });
  for (let step = 0; step < 4; step++) {
    Object.assign(input.data, { moveX: 1, moveZ: 0, yaw: 0 });
    input.send();
  }
  await until(() => ada.me.x > 0.5);
  writeFiles(server.dataDir, { "config.json": { petTeleportDistance: 12 } });
  await server.admin("/petadmin reload");
  await ada.do("/pet dismiss");
  const { x, z } = await until(
    (
      (key) => () =>
        ada.room.state.drops.get(key)
    )((await ada.do("/drop 3")).drop),
  );
  await server.admin(`/tp Bo ${x} 0 ${z}`);
  await until(() => bo.heard("pet").some((event) => event.pet.id === pet.id));
  await server.stop();

  const folder = join(server.dataDir, "recordings");
  const [file] = recordingsIn(folder);
  if (process.platform !== "win32") expect(statSync(file).mode & 0o777).toBe(0o600);
  const told = menagerie("replay", folder, "--pet", pet.id, "--player", "bo");
  expect(told).toMatchObject({ status: 0, stderr: "" });
  const story = [
    "Bo carries",
    "is in the inventory of Ada",
    `saved: ${pet.id} hatched`,
    "is on the ground at",
    "is in the inventory of Bo",
    "saved: Bo holds the valid item",
    "Bo is no longer in this world",
    "Same state as recorded",
  ];
  expect(told.stdout).toMatch(new RegExp(story.join("[^]*")));
  expect(told.stdout).not.toContain("Ada carries");

  const frames = [...decodeFrames(readRecording(file))];
  const withoutMoves = frames.map((frame) => (frame.type === "tick" ? { ...frame, moves: new Map() } : frame));
  const altered = join(server.dataDir, "altered.replay");
  writeFileSync(altered, gzipSync(Buffer.concat(withoutMoves.map(encodeFrame))));
  const refuted = menagerie("replay", altered, join(server.dataDir, "config.json"), "--pet", "nobody");
  expect(refuted.status).toBe(1);
  expect(refuted.stdout).toContain("DIFFERS");
  expect(refuted.stderr).toMatch(/^Cannot replay .*config\.json: it is damaged, or not a recording/);
  expect(refuted.stderr).toContain("Nothing in these recordings concerns nobody.");

  // As a crash leaves it.
  writeFileSync(altered, readFileSync(file).subarray(0, -40));
  expect(replay(readRecording(altered))).toMatchObject({ complete: false, diverged: false });
});

describe("the folder of recordings", () => {
  const log = pino({ level: "silent" });
  const LIMIT = 400_000;
  const sizeOf = (folder) => recordingsIn(folder).reduce((total, file) => total + statSync(file).size, 0);

  test("stays within its size by deleting the oldest, those of earlier runs included", async () => {
    const folder = dataFolder({ "19700101T000000Z-old-1-0.replay": "x".repeat(150_000), "notes.txt": "mine" });
    const recordings = openRecordingFolder(folder, LIMIT, log);
    for (let second = 1; second <= 40; second++) {
      const segment = recordings.open({ fullId: "sandbox", now: second * 1000, epoch: 1, tick: second });
      segment.write(randomBytes(30_000));
      segment.close();
      await recordings.settled();
      expect(sizeOf(folder)).toBeLessThanOrEqual(LIMIT);
    }
    expect(recordingsIn(folder).at(-1)).toContain("sandbox-1-40");
    expect(recordingsIn(folder)[0]).not.toContain("old");
    expect(readFileSync(join(folder, "notes.txt"), "utf8")).toBe("mine");
  });

  test("says when an open segment has used its share", async () => {
    const recordings = openRecordingFolder(dataFolder(), LIMIT, log);
    const segment = recordings.open({ fullId: "sandbox", now: 0, epoch: 1, tick: 0 });
    expect(segment.fullness).toBe(0);
    segment.write(randomBytes(LIMIT / 8));
    await until(() => segment.fullness >= 2);
    segment.close();
    await recordings.settled();
  });
});
