// Two healthy processes behave as one server.
import { afterAll, beforeAll, expect, test } from "vitest";
import { menagerie } from "../support/cli.js";
import { ADMIN_TOKEN, succeeded, writeFiles } from "../support/server.js";
import { eventually, openOn, petsOf, placement, player, twoProcesses } from "./game.js";
import { startPostgres } from "./services.js";

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.remove());

test("a world that both are asked for at once runs in one, and everyone meets there", async () => {
  const { a, b, audit } = await twoProcesses(postgres);
  for (const world of ["sandbox", "overworld", "nether", "end"]) {
    const servers = [a, b, a, b];
    const accounts = await Promise.all(servers.map((server) => server.guest("Guest")));
    const players = await Promise.all(servers.map((server, n) => server.join(accounts[n], world)));
    expect(new Set(players.map(({ room }) => room.roomId)).size).toBe(1);
    await eventually(() => players.every(({ room }) => room.state.players.size === 4));
  }
  expect(Object.keys(await placement(a))).toHaveLength(4);
  expect(await placement(b)).toEqual(await placement(a));
  await audit();
});

test("a player carries their pets from a world in one process to a world in the other, and back", async () => {
  const { a, b, audit } = await twoProcesses(postgres);
  await Promise.all([openOn(a, "sandbox"), openOn(b, "overworld")]);
  const ana = await player(a, "Ana", "sandbox");
  succeeded(await ana.use({ slot: 0 }));
  for (const [lap, world] of ["overworld", "sandbox", "overworld"].entries()) {
    succeeded(await ana.rename({ pet: "duck", name: `Lap ${lap}` }));
    expect(await ana.changeWorld(world)).toMatchObject({ ok: true });
    expect(petsOf(ana)).toMatchObject([{ name: `Lap ${lap}` }]);
    succeeded(await ana.summon({ pet: "duck" }));
  }
  expect(await placement(a)).toEqual({ sandbox: a.name, overworld: b.name });
  expect(await audit()).toMatch(/Pets: 1\./);
});

test("one account that joins worlds in both at once ends up in one, and a full world refuses through either", async () => {
  const { a, b, dataDir } = await twoProcesses(postgres);
  await Promise.all([openOn(a, "sandbox"), openOn(b, "overworld")]);
  const account = await a.guest("Ana");
  const joins = await Promise.allSettled([b.join(account, "sandbox"), a.join(account, "overworld")]);
  await eventually(() => joins.filter(({ value }) => value && !value.closed).length === 1);
  const { worlds } = (await a.http("/api/admin/status")).body;
  expect(worlds.map(({ players }) => players).sort()).toEqual([0, 1]);

  writeFiles(dataDir, { "worlds/sandbox.json": { maxPlayers: 1 } });
  await b.admin("/petadmin reload");
  await a.join(account, "sandbox");
  await expect(b.enter("Ben", "sandbox")).rejects.toMatchObject({ code: 409 });
});

test("transfers, restores and edits reach a player wherever they are, or offline", async () => {
  const { a, b, audit } = await twoProcesses(postgres);
  await Promise.all([openOn(a, "sandbox"), openOn(b, "overworld")]);
  const [ana, ben] = [await player(a, "Ana", "sandbox"), await player(b, "Ben", "overworld")];
  await b.admin("/petadmin give Ana collector/fox");
  const [{ id }] = await eventually(() => petsOf(ana).length === 1 && petsOf(ana));
  succeeded(await ana.command({ line: `/pets transfer Ben ${id}` }));
  await eventually(() => ben.me.pets.has(id));
  expect(petsOf(ana)).toEqual([]);

  succeeded(await ben.drop({ slot: ben.me.inventory.find((stack) => stack?.petId === id).slot }));
  await eventually(() => !ben.me.pets.has(id));
  await a.admin(`/petadmin restore Ben ${id}`);
  await eventually(() => ben.me.pets.has(id));
  expect(await a.report("Ben")).toMatchObject({ online: true, world: "overworld" });

  await a.admin("/petadmin kick Ben");
  await eventually(() => ben.status === "closed");
  await Promise.all([a, b, a, b].map((server) => server.admin(`/petadmin xp ${id} 10`)));
  expect(await b.report("Ben")).toMatchObject({ online: false, pets: [{ id, xp: 40 }] });
  await audit();
});

test("broadcasts, reloads, draining, the console's views and the metrics cover both", async () => {
  const { a, b, dataDir } = await twoProcesses(postgres);
  await Promise.all([openOn(a, "sandbox"), openOn(b, "overworld")]);
  const players = [await player(a, "Ana", "sandbox"), await player(a, "Ben", "overworld")];
  expect((await a.admin("/petadmin broadcast Hello all")).worlds).toHaveLength(2);
  await eventually(() => players.every(({ heard }) => heard.some(({ text }) => text === "Hello all")));

  writeFiles(dataDir, { "pet-types/collector/fox.json": { displayName: "Vixen" } });
  await a.admin("/petadmin reload");
  const { species } = (await b.http("/api/catalog")).body;
  expect(species.find(({ id }) => id === "collector/fox").name).toBe("Vixen");

  expect((await a.admin("/petadmin map overworld")).players).toMatchObject([{ name: "Ben" }]);
  const { processes } = (await a.http("/api/admin/status")).body;
  expect(processes.map(({ name }) => name)).toEqual([a.name, b.name]);
  const text = (path) =>
    fetch(a.url + path, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } }).then((response) => response.text());
  const [whole, own] = [await text("/metrics"), await text("/metrics?scope=process")];
  expect(whole).toContain(`menagerie_entities{world="overworld",type="players",process="${b.name}"} 1`);
  expect(whole).toMatch(new RegExp(`menagerie_tick_seconds_bucket\\{.*world="sandbox",process="${a.name}"\\} \\d`));
  expect([own.includes('world="sandbox"'), own.includes('world="overworld"')]).toEqual([true, false]);
  expect(JSON.parse(await text("/monitor/api")).rooms).toHaveLength(2);

  await a.admin("/petadmin drain");
  expect((await b.http("/readyz")).status).toBe(503);
  const log = await b.admin("/petadmin log");
  expect(log.entries.filter(({ operation }) => operation === "drain")).toHaveLength(1);
});

test("a process that is set up wrongly says why", async () => {
  const { a, dataDir, flags, databaseUrl, redis } = await twoProcesses(postgres);
  const fails = async (cause, ...args) =>
    expect(await menagerie("serve", "--data", dataDir, ...args)).toEqual({
      code: 1,
      output: expect.stringMatching(cause),
    });
  await fails(
    /Another process of this game has the public address/,
    ...flags,
    "--port",
    "0",
    "--public-address",
    a.name,
  );
  await fails(/--public-address/, ...flags, "--port", "0");
  await fails(/cannot share SQLite/, "--redis-url", redis.url);
  await fails(/Cannot use the PostgreSQL database: .*does not exist/, "--database-url", `${databaseUrl}x`);
  await redis.stop();
  await fails(/Cannot use Redis: .*ECONNREFUSED/, ...flags);
});
