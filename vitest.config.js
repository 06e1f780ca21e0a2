import { defineConfig } from "vitest/config";

/** These touch no socket, clock or global, so a worker imports the game and loads its content once for all of them. */
const HAND_TICKED = ["test/{game,rules}/**"];

export default defineConfig({
  test: {
    testTimeout: 30_000,
    hookTimeout: 30_000,
    maxWorkers: 2,
    projects: [
      { extends: true, test: { name: "rules", include: ["test/{game,rules}/**/*.test.{js,ts}"], isolate: false } },
      { extends: true, test: { name: "rest", include: ["test/**/*.test.{js,ts}"], exclude: HAND_TICKED } },
    ],
  },
});
