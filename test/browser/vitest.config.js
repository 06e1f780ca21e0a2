import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/browser/*.browser.js"], testTimeout: 480_000, hookTimeout: 60_000, maxWorkers: 1 },
});
