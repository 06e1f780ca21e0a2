import { defineConfig } from "vitest/config";

const timeouts = { testTimeout: 30_000, hookTimeout: 30_000 };
/** These touch no socket, clock or global, so a worker imports the game and loads its content once for all of them. */
const handTicked = ["test/{actions,game,rules}/**/*.test.{js,ts}"];

export default defineConfig({
  test: {
    // A project that inherited this would ignore --maxWorkers.
    maxWorkers: 2,
    projects: [
      { test: { ...timeouts, name: "rules", include: handTicked, isolate: false } },
      { test: { ...timeouts, name: "rest", include: ["test/**/*.test.{js,ts}"], exclude: handTicked } },
    ],
  },
});
