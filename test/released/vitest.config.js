import { defineConfig } from "vitest/config";
import { AS_INSTALLED } from "../../loadtest/child.ts";

export default defineConfig({
  test: {
    include: ["test/released/*.release.js"],
    globalSetup: "test/released/build.js",
    env: AS_INSTALLED,
    // Both files mostly wait for ticks.
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000, interval: 20 } },
  },
});
