// A checkout has `@pm2/io`, which Colyseus loads. It must not keep alive what would end an installed server.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { scratchEnvironment } from "../../loadtest/child.ts";

test("only the test runner listens for unhandled rejections", async () => {
  await import("@pm2/io");
  expect(process.listeners("unhandledRejection")).toHaveLength(1);
});

test("an unhandled rejection ends a process that a test starts", () => {
  const program = `require("@pm2/io"); Promise.reject(new Error("unheard")); setTimeout(() => process.exit(0));`;
  const { status, stderr } = spawnSync(process.execPath, ["-e", program], { env: scratchEnvironment("token") });
  expect([status, String(stderr)]).toEqual([1, expect.stringMatching(/unheard[\s\S]*^Node\.js v\d/m)]);
});
