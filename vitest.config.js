import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.{js,ts}"],
    // Importing the server and reading its content costs seconds, so a worker does it once for all its files. A test
    // must therefore put back any global that it changes.
    isolate: false,
    restoreMocks: true,
    // Socket tests mostly wait for ticks, so even two cores keep three workers busy.
    maxWorkers: 3,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
