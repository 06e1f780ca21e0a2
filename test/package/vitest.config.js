import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/package/*.package.js"], testTimeout: 180_000, hookTimeout: 900_000, maxWorkers: 1 },
});
