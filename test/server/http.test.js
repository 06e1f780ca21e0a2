import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { POSIX } from "../support/platform.js";
import { useServer } from "../support/server.js";

test("health, readiness and the catalog need no token", async () => {
  const { http } = await useServer();
  expect((await http("/healthz", { token: null })).status).toBe(200);
  expect((await http("/readyz", { token: null })).status).toBe(200);
  const { species } = (await http("/api/catalog", { token: null })).body;
  const count = (kind) => species.filter((each) => each.kind === kind).length;
  expect([count("collector"), count("combat") >= 13, count("mount")]).toEqual([29, true, 11]);
  expect(species).toContainEqual(
    expect.objectContaining({ id: "collector/duck", name: "Baby Duck", rarity: "uncommon", maxLevel: 50 }),
  );
});

test("the catalog is not sent again to a client that has it, and each language has its own tag", async () => {
  const { url } = await useServer();
  const { headers } = await fetch(`${url}/api/catalog`, { method: "HEAD" });
  const statusOf = async (query) => {
    const asking = { "if-none-match": headers.get("etag"), "cache-control": "max-age=0" };
    return (await fetch(`${url}/api/catalog${query}`, { method: "HEAD", headers: asking })).status;
  };
  expect(headers.get("content-type")).toBe("application/json; charset=utf-8");
  expect([await statusOf(""), await statusOf("?language=de")]).toEqual([304, 200]);
});

test("a guest gets a token, and a name that is theirs alone; a bad name gets a 400", async () => {
  const { guest, http } = await useServer();
  expect(await guest(" Ana ")).toEqual({ token: expect.any(String), playerId: expect.any(String), name: "Ana" });
  expect((await guest("ana")).name).toBe("ana2");
  for (const body of [{}, { name: 7 }, { name: " " }, { name: "x".repeat(33) }, { name: "a\nb" }, "{", "[]"]) {
    expect(await http("/api/guest", { body })).toMatchObject({ status: 400, body: { code: "invalid_request" } });
  }
});

test("operator routes answer 401 to no token, a wrong one and a player's", async () => {
  const { http, guest } = await useServer();
  const player = await guest("Ana");
  for (const token of [null, "wrong", player.token]) {
    for (const path of ["/api/admin/status", "/api/admin/players/Ana", "/API/Admin/status", "/metrics", "/monitor/"]) {
      expect((await http(path, { token })).status).toBe(401);
    }
    expect((await http("/api/admin/command", { token, body: { line: "/give Ana Dirt" } })).status).toBe(401);
  }
});

test("without MENAGERIE_ADMIN_TOKEN a private token is made in the data folder, and kept", async () => {
  const first = await useServer({}, { adminToken: undefined });
  const file = join(first.dataDir, "admin-token");
  const token = readFileSync(file, "utf8").trim();
  if (POSIX) expect(statSync(file).mode & 0o077).toBe(0);
  await first.stop();
  const second = await useServer({}, { adminToken: undefined, dataDir: first.dataDir });
  expect((await second.http("/api/admin/status", { token })).status).toBe(200);
});

test("a player's report is live while they are online, and stored when they are not", async () => {
  const server = await useServer({ "config.json": { starterKit: [{ item: "Dirt", quantity: 5 }] } });
  const name = `Robert"); <b>%2F`;
  const player = await server.enter(name);
  const { pet } = await server.admin(`/petadmin give ${JSON.stringify(name)} fox`);
  await server.admin(`/petadmin xp ${pet.id} 130`);
  await player.do("/kspet summon fox");
  const stored = {
    world: "sandbox",
    health: 100,
    inventory: [
      { slot: 0, itemId: "Dirt", quantity: 5 },
      { slot: 1, itemId: "Pet_Egg_Fox", quantity: 1, petId: pet.id },
    ],
    pets: [{ id: pet.id, species: "collector/fox", name: "Fox", level: 2, stats: [expect.any(Object)] }],
  };
  expect(await server.report(name)).toMatchObject({ ...stored, online: true, pets: [{ summoned: true }] });
  await player.room.leave();
  expect(await server.report(name)).toMatchObject({ ...stored, online: false, attributes: { maxHealth: 100 } });
  expect(await server.http("/api/admin/players/nobody")).toMatchObject({
    status: 404,
    body: { code: "unknown_player" },
  });

  await server.admin(`/petadmin remove ${pet.id}`);
  const { history } = await server.admin(`/petadmin history ${pet.id}`);
  expect(history.map(({ event }) => event)).toEqual(["given", "edited", "removed"]);
});

test("an operator's command opens the world that it names, and a mistake is explained", async () => {
  const server = await useServer();
  const { key } = await server.admin("/spawn mob sandbox test_dummy 3 0 4");
  const ana = await server.enter("Ana");
  expect(ana.room.state.mobs.get(key)).toMatchObject({ x: 3, y: 0, z: 4, type: "test_dummy" });
  for (const [line, code, text] of [
    ["/spawn mob sandbx zombie 0 0 0", "unknown_world", 'Did you mean "sandbox"?'],
    ["/give Ana Ore_Irn", "unknown_item", 'Did you mean "Ore_Iron"?'],
    ["/petadmin giv Ana fox", "unknown_command", 'Did you mean "/petadmin give"?'],
    ["/tp Ana 1 2", "invalid_request", "Usage: /tp <player> <x> <y> <z>"],
    ["/tp Ana 9999 0 0", "invalid_request", "outside"],
    ["/petadmin level p0-0 5", "unknown_pet", "p0-0"],
    ["/pet summon fox", "offline", "Only a player"],
  ]) {
    expect(await server.tryAdmin(line)).toEqual({ ok: false, code, text: expect.stringContaining(text) });
  }
  expect((await server.http("/api/admin/command", { body: { line: 5 } })).status).toBe(400);
});
