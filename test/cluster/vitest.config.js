import { defineConfig } from "vitest/config";
import { AS_INSTALLED } from "../../loadtest/child.ts";

export default defineConfig({
  test: {
    include: ["test/cluster/*.cluster.js"],
    env: AS_INSTALLED,
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
