import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

function sourcesIn(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  expect(files).not.toEqual([]);
  return files.map((file) => ({ path: join(folder, file), text: readFileSync(join(folder, file), "utf8") }));
}

/** Relative imports as paths from the root, and packages as they are named. */
function importsOf({ path, text }) {
  return [...text.matchAll(/\b(?:from|import) ?\(?"([^"]+)"/g)].map(([, name]) =>
    name.startsWith(".") ? join(dirname(path), name) : name,
  );
}

test.each([
  ["shared", /^(node:|server\/|client-sdk\/|loadtest\/)/],
  ["client-sdk", /^(node:|server\/|loadtest\/)/],
  ["server/pets", /^(node:(?!crypto$)|@colyseus\/|drizzle|server\/(?!pets\/|content\/|navigation\/))/],
  ["server/survival", /^(node:|@colyseus\/|drizzle|server\/(?!survival\/|pets\/|content\/|navigation\/))/],
  ["server/content", /^server\/(?!content\/|package-root)/],
  ["server/store", /^(@colyseus\/|server\/(hosting|rooms|replication|ops)\/)/],
  ["server/hosting", /^(@colyseus\/|server\/(survival|commands|replay|embedding|rooms|replication|ops)\/)/],
  ["server/embedding", /^(@colyseus\/|server\/(store|rooms|replication|ops)\/)/],
])("%s imports nothing from the layers above it", (folder, forbidden) => {
  const breaches = sourcesIn(folder).flatMap((source) =>
    importsOf(source).flatMap((target) => (forbidden.test(target) ? [`${source.path} -> ${target}`] : [])),
  );
  expect(breaches).toEqual([]);
});

test("no two folders of server/ import each other, even by way of a third", () => {
  const folderOf = (path) => /^server\/([^/]+)\//.exec(path)?.[1];
  const imports = new Map();
  for (const source of sourcesIn("server")) {
    const from = folderOf(source.path);
    const targets = importsOf(source).map(folderOf);
    if (from) imports.set(from, new Set([...(imports.get(from) ?? []), ...targets.filter((to) => to && to !== from)]));
  }
  expect(imports.get("survival")).toContain("pets");
  const cyclesFrom = (path) =>
    [...(imports.get(path.at(-1)) ?? [])].flatMap((next) => {
      if (next === path[0]) return [[...path, next].join(" -> ")];
      return path.includes(next) ? [] : cyclesFrom([...path, next]);
    });
  expect([...imports.keys()].flatMap((folder) => cyclesFrom([folder]))).toEqual([]);
});

test.each(["shared", "server/navigation", "server/pets", "server/survival"])(
  "%s reads no clock, draws no unseeded number and never awaits",
  (folder) => {
    const impure = /Math\.random|Date\.now|new Date\(\)|performance\.now|setTimeout|\basync\b/;
    const code = ({ text }) => text.replace(/\/\*.*?\*\/|\/\/.*?$/gms, "");
    expect(sourcesIn(folder).flatMap((source) => (impure.test(code(source)) ? [source.path] : []))).toEqual([]);
  },
);

/** The files and packages that importing these loads at once. */
function loadedBy(...entries) {
  const loaded = new Set(entries);
  for (const path of loaded) {
    if (!path.endsWith(".ts")) continue;
    const text = readFileSync(path, "utf8").replace(/^(import|export) type [^;]*;|import\("[^"]+"\)/gm, "");
    for (const target of importsOf({ path, text })) loaded.add(target);
  }
  return [...loaded];
}

test("menagerie/plugin loads nothing that leans on Colyseus's internals", () => {
  const loaded = loadedBy("server/plugin/index.ts");
  expect(loaded).toContain("server/pets/tick.ts");
  // That one file imports nothing of Colyseus.
  expect(loaded.filter((path) => /colyseus-internals\/(?!global-websocket)/.test(path))).toEqual([]);
});

test("the tick's thread loads no database, and the store's thread no game", () => {
  const [ticks, store] = [loadedBy("server/cli/main.ts", "server/server.ts"), loadedBy("server/store/sqlite-store.ts")];
  const [database, game] = [/^(drizzle-orm|better-sqlite3)/, /^(zod$|server\/content\/)/];
  const has = (loaded) => [database, game].map((part) => loaded.some((path) => part.test(path)));
  expect([has(ticks), has(store)]).toEqual([
    [false, true],
    [true, false],
  ]);
});
