import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../server/package-root.ts";

// Vite is vitest's dependency and not ours, so it is looked up from there.
const require = createRequire(import.meta.url);
const { build } = await import(createRequire(require.resolve("vitest/package.json")).resolve("vite"));

test("a browser bundle of the SDK holds no server code, no zod and no Node module", async () => {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "silent",
    root: PACKAGE_ROOT,
    build: { write: false, minify: false, lib: { entry: join(PACKAGE_ROOT, "client-sdk/index.ts"), formats: ["es"] } },
  });
  const [{ moduleIds, imports, exports }] = output;
  const modules = moduleIds.map((id) => relative(PACKAGE_ROOT, id.replace("\0", "")).replaceAll("\\", "/"));

  expect(exports).toContain("join");
  expect(modules).toContain("shared/rules/movement.ts");
  expect(modules.filter((id) => /^(server|loadtest)\/|\/zod\/|@colyseus\/core|node:/.test(id))).toEqual([]);
  expect(imports).toEqual([]);
});
