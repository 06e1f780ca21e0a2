import { defineConfig } from "vitest/config";
import { AS_INSTALLED } from "../../loadtest/child.ts";

export default defineConfig({
  test: {
    include: ["test/browser/*.browser.js"],
    env: AS_INSTALLED,
    testTimeout: 480_000,
    hookTimeout: 60_000,
    maxWorkers: 1,
  },
});
