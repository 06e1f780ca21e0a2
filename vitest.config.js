import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/**/*.test.{js,ts}"], testTimeout: 30_000, hookTimeout: 30_000, maxWorkers: 2 },
});
