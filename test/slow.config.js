// The tests that need no other service, but would take `npm test` too near to three minutes.
import { defineConfig } from "vitest/config";
import { AS_INSTALLED } from "../loadtest/child.ts";

export default defineConfig({
  test: { include: ["test/**/*.slow.js"], env: AS_INSTALLED, restoreMocks: true, testTimeout: 60_000 },
});
