import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { createLog } from "../../server/ops/log.ts";

test("a log on a full disk throws nothing, holds at most a megabyte, and goes on once there is room", () => {
  const disk = { isFull: true, text: "" };
  vi.spyOn(fs, "writeSync").mockImplementation((_fd, text) => {
    if (disk.isFull) throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
    disk.text += text;
    return Buffer.byteLength(text);
  });
  const log = createLog("info");
  log.error("first");
  for (let line = 0; line < 200; line++) log.error("x".repeat(10_000));
  disk.isFull = false;
  log.error("x".repeat(10_000));
  log.info("last");
  const messages = disk.text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line).msg);
  expect([messages[0], messages.at(-1)]).toEqual(["first", "last"]);
  expect(disk.text.length / 2 ** 20).toBeCloseTo(1, 1);
});
