import { defineConfig } from "vitest/config";
import { AS_INSTALLED } from "../../loadtest/child.ts";

export default defineConfig({
  test: { include: ["test/simulation/*.planted.js"], env: AS_INSTALLED, testTimeout: 240_000 },
});
