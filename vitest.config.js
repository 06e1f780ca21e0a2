import { defineConfig } from "vitest/config";
import { AS_INSTALLED } from "./loadtest/child.ts";

const common = { env: AS_INSTALLED, restoreMocks: true, testTimeout: 60_000, hookTimeout: 60_000 };
/** These call `vi.mock`, which cannot reach a module that another file has already imported. */
const mocking = ["test/ops/access.test.js"];

export default defineConfig({
  test: {
    // Socket tests mostly wait for ticks, so even two cores keep three workers busy.
    maxWorkers: 3,
    projects: [
      // Importing the server and reading its content costs seconds, so a worker does it once for all its files. A test
      // must therefore put back any global that it changes.
      { test: { ...common, name: "shared", include: ["test/**/*.test.{js,ts}"], exclude: mocking, isolate: false } },
      { test: { ...common, name: "isolated", include: mocking } },
    ],
  },
});
