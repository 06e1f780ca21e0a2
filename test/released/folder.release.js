// The release's own server writes a data folder, and today's opens it.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { sql, startPostgres } from "../cluster/services.js";
import { menagerie, serve } from "../support/cli.js";
import { dataFolder, succeeded, writeFiles } from "../support/server.js";
import { enter, runRelease, sdk, serveRelease } from "./release.js";

/** Every table of the release but `worlds`, whose rows are leases. */
const TABLES = "secrets players pets mail ledger receipts audit_log drops blocks chests traders".split(" ");
const OWN_CONTENT = {
  "items/own.json": { Moon_Coin: { maxStack: 10 } },
  "pet-types/collector/moonling.yml": "displayName: Moonling\nrarity: epic\nmaxLevel: 33\n",
  "worlds/meadow.json": { name: "The Meadow", hunger: false, terrain: { groundY: 3 } },
};
const SPECIES = ["collector/moonling", "combat/wolf", "mount/camel", "companion/zombie", "companion/tally_crow"];
const CLEAN = { code: 0, output: expect.stringMatching(/Faults: 0\./) };

const operate = async (server, name, body) =>
  succeeded((await server.http(`/api/admin/operations/${name}`, { body })).body);

/** With the copies of all the shipped files that `init` makes, of which one is edited. */
function makeFolder() {
  const folder = dataFolder(OWN_CONTENT);
  runRelease("init", "--data", folder);
  const config = JSON.parse(readFileSync(join(folder, "config.json"), "utf8"));
  const roles = { ...config.roles, warden: ["admin.kick"] };
  writeFiles(folder, { "config.json": { ...config, maxPetsPerPlayer: 7, roles } });
  return folder;
}

async function play(server) {
  const guests = {};
  for (const name of ["Ana", "Ben", "Cara", "Dan"]) guests[name] = await sdk.signInAsGuest(server.url, name);
  const [ana, ben] = [await enter(server, guests.Ana), await enter(server, guests.Ben, "meadow")];
  await server.admin("/tp Ana 10 0 10");
  const hatched = succeeded(await ana.use({ slot: 0, requestId: "first-egg" }));
  for (const slot of [1, 2]) await ana.do(`/use ${slot}`);
  await server.admin(`/petadmin level ${hatched.pet.id} 10`);
  await server.admin(`/petadmin xp ${hatched.pet.id} 25`);
  for (const line of ["rename duck Quill", "filter preset ores_only"]) await ana.do(`/pet ${line}`);
  await ana.do("/combatpet stance guard hound");
  for (const species of SPECIES) await server.admin(`/petadmin give Ana ${species}`);
  await ana.do("/companion summon tally_crow");
  await ana.do("/say Count this");
  for (const items of ["Moon_Coin 25", "Pet_Egg_Fox", "Chest", "Stone 3"]) await server.admin(`/give Ana ${items}`);

  await ana.do(`/place ${await ana.slotOf("Chest")} 12 0 10`);
  await ana.do(`/place ${await ana.slotOf("Stone")} 12 0 12`);
  await ana.do("/mine 8 -1 8");
  await expect.poll(() => ana.terrain.blockAt(8, -1, 8)).toBe("Air");
  const { pet: stored } = await server.admin("/petadmin give Ana collector/owl_snow 20");
  for (const item of ["Pet_Egg_Owl_Snow", "Moon_Coin"]) await ana.do(`/chest put 12 0 10 ${await ana.slotOf(item)}`);
  await server.admin("/spawn drop sandbox Gem_Emerald 3 20 0 20");
  const { key: trader } = await server.admin("/spawn mob sandbox wandering_trader 10 0 12");
  const { offers } = await ana.do(`/trader offers ${trader}`);

  await server.admin("/petadmin give Ana collector/cat");
  await ana.do("/pet transfer Dan collector/cat");
  await server.admin(`/petadmin remove ${(await server.admin("/petadmin give Ben collector/crab")).pet.id}`);
  await ben.do("/kslang de");
  await operate(server, "ban", { player: "Cara", reason: "Duplicating" });
  await operate(server, "grantRole", { player: "Ben", role: "warden" });
  const surroundings = await lookAround(ana);
  await Promise.all([ana.leave(), ben.leave()]);
  await expect.poll(async () => (await operate(server, "findPlayers", { only: "online" })).players).toEqual([]);
  return { guests, hatched, stored, trader, offers, surroundings };
}

async function lookAround(game) {
  await expect.poll(() => game.state.drops.size).toBe(2);
  await expect.poll(() => game.terrain.blockAt(12, 0, 12)).toBe("Stone");
  return {
    at: [game.self.x, game.self.y, game.self.z],
    chest: await game.do("/chest open 12 0 10"),
    hole: game.terrain.blockAt(8, -1, 8),
    drops: game.state.drops.toJSON(),
    bodies: [...game.state.pets.values()].map(({ species, name, level }) => ({ species, name, level })),
  };
}

/** All that an operator can read. Dan is left alone, since a look would deliver his mail. */
async function inspect(server) {
  const players = [];
  for (const name of ["Ana", "Ben", "Cara"]) {
    const { pets, ...report } = await server.report(name);
    const histories = await Promise.all(pets.map(({ id }) => operate(server, "petHistory", { petId: id })));
    // A tooltip is wording, which may improve.
    players.push({ ...report, histories, pets: pets.map(({ tooltip, ...pet }) => pet) });
  }
  const { roles } = await operate(server, "roles", {});
  const [listed, log] = [await operate(server, "findPlayers", {}), await operate(server, "auditLog", { limit: 200 })];
  return { players, roles, listed, log };
}

/** By table, in an order that no new column disturbs. */
async function rowsIn(read) {
  const keyOf = ({ id, name, world, key }) => JSON.stringify([id, name, world, key]);
  const sorted = async (table) =>
    (await read(`select * from ${table}`)).sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
  return Object.fromEntries(await Promise.all(TABLES.map(async (table) => [table, await sorted(table)])));
}

const inSqlite = (file) => (query) => {
  const db = new Sqlite(file, { readonly: true });
  try {
    return db.prepare(query).all();
  } finally {
    db.close();
  }
};

function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => !path.startsWith("pets.db"));
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), "base64")]));
}

async function expectPlayGoesOn(server, { guests, hatched, stored, trader, offers, surroundings }) {
  const ana = await enter(server, guests.Ana);
  expect(await lookAround(ana)).toMatchObject(surroundings);
  expect(await ana.use({ slot: 0, requestId: "first-egg" })).toMatchObject({ ok: true, data: hatched });
  await ana.do("/chest take 12 0 10 0");
  await expect.poll(() => ana.me.pets.get(stored.id)).toMatchObject({ level: 20, stats: stored.stats });
  expect(await ana.use({ slot: await ana.slotOf("Pet_Egg_Fox") })).toMatchObject({ data: { action: "hatched" } });
  await server.admin(`/tp Ana ${ana.state.mobs.get(trader).x} 0 ${ana.state.mobs.get(trader).z}`);
  expect((await ana.do(`/trader offers ${trader}`)).offers).toEqual(offers);

  const [ben, dan] = [await enter(server, guests.Ben, "meadow"), await enter(server, guests.Dan)];
  expect([ben.me.language, ben.self.y]).toEqual(["de", 3]);
  await expect.poll(() => [...dan.me.pets.values()].map(({ species }) => species)).toEqual(["collector/cat"]);
  await ben.do("/petadmin kick Dan");
  await expect(enter(server, guests.Cara)).rejects.toMatchObject({ code: "banned" });
}

/** `flags` name the database, and `read` runs a query on it. */
async function upgrade(folder, flags, read, beforeStopping) {
  const old = await serveRelease(folder, ...flags);
  const played = await play(old);
  const seen = await inspect(old);
  beforeStopping?.();
  expect(await old.kill("SIGTERM")).toMatchObject({ code: 0 });
  const [rows, files] = [await rowsIn(read), filesIn(folder)];
  expect(TABLES.filter((table) => rows[table].length === 0)).toEqual([]);

  const server = await serve(folder, ...flags);
  expect(await rowsIn(read)).toMatchObject(rows);
  expect(await inspect(server)).toMatchObject(seen);
  await expectPlayGoesOn(server, played);
  expect(await server.kill("SIGTERM")).toMatchObject({ code: 0 });
  expect(filesIn(folder)).toMatchObject(files);
  expect(await menagerie("audit", "--data", folder, ...flags)).toEqual(CLEAN);
  return seen;
}

test("a folder that the release wrote on SQLite opens whole, and so does its backup", async () => {
  const folder = makeFolder();
  let backup;
  const seen = await upgrade(folder, [], inSqlite(join(folder, "pets.db")), () => {
    backup = runRelease("backup", "--data", folder).trim();
  });
  expect(await menagerie("restore", backup, "--data", folder)).toMatchObject({ code: 0 });
  expect(await inspect(await serve(folder))).toMatchObject(seen);
});

test("a folder that the release wrote on PostgreSQL opens whole", async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.remove());
  const url = await postgres.newDatabase();
  await upgrade(makeFolder(), ["--database-url", url], (query) => sql(url, query));
});
