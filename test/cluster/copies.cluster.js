// One world's copies, and private instances, spread over two processes.
import { afterAll, beforeAll, expect, test } from "vitest";
import { dataFolder, succeeded } from "../support/server.js";
import { eventually, petsOf, placement, player, twoProcesses } from "./game.js";
import { sql, startPostgres } from "./services.js";

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.remove());

const withCopies = () => ({ dataDir: dataFolder({ "worlds/sandbox.json": { maxPlayers: 3, maxCopies: 3 } }) });
const operate = async (server, name, body) => (await server.http(`/api/admin/operations/${name}`, { body })).body;
const crowds = async (server) =>
  Object.fromEntries((await server.http("/api/admin/status")).body.worlds.map(({ id, players }) => [id, players]));

test("a world's copies run on both processes, and when one is killed its copy reopens whole in the other", async () => {
  const { a, b, audit } = await twoProcesses(postgres, withCopies());
  const players = await Promise.all(Array.from({ length: 6 }, (_, n) => player(a, `Guest${n}`, "sandbox")));
  expect(await crowds(b)).toEqual({ sandbox: 3, "sandbox~2": 3 });
  expect(await placement(a)).toEqual({ sandbox: a.name, "sandbox~2": b.name });
  expect((await b.admin("/petadmin save sandbox")).worlds.map(({ count }) => count)).toEqual([3, 3]);

  const [first, second] = [1, 2].map((number) => players.filter(({ copy }) => copy === number));
  succeeded(await second[0].use({ slot: 0 }));
  succeeded(await operate(a, "spawnDrop", { world: "sandbox~2", item: "Ore_Iron", quantity: 1, x: 9, y: 0, z: 9 }));
  await a.admin("/petadmin save sandbox~2");
  await b.kill("SIGKILL");
  await eventually(() => second.every(({ heard }) => heard.some(({ how }) => how === "rejoined")));

  expect(await placement(a)).toEqual({ sandbox: a.name, "sandbox~2": a.name });
  expect(second.map(({ copy }) => copy)).toEqual([2, 2, 2]);
  expect([petsOf(second[0]).length, (await a.admin("/petadmin map sandbox~2")).drops.length]).toEqual([1, 1]);
  expect(first.flatMap(({ heard }) => heard.filter(({ type }) => type === "reconnecting"))).toEqual([]);
  await audit();
});

test("joins through both processes at once neither overfill a copy nor open one too many", async () => {
  const { a, b } = await twoProcesses(postgres, withCopies());
  const guests = await Promise.all(Array.from({ length: 10 }, () => a.guest("Guest")));
  const join = (guest, n) => [a, b][n % 2].join(guest, "sandbox");
  await Promise.all(guests.slice(0, 6).map(join));
  expect(await crowds(a)).toEqual({ sandbox: 3, "sandbox~2": 3 });
  const late = await Promise.allSettled(guests.slice(6).map(join));
  expect(late.flatMap(({ reason }) => reason?.code ?? [])).toEqual([409]);
  expect(await crowds(a)).toEqual({ sandbox: 3, "sandbox~2": 3, "sandbox~3": 3 });
});

test("instances spread over the processes, and those of one that is killed mail their pets home", async () => {
  const { a, b, databaseUrl, audit } = await twoProcesses(postgres);
  const ana = await player(a, "Ana", "sandbox");
  const party = { world: "sandbox", players: ["Ana"], requestId: "party-1" };
  const opened = await Promise.all([a, a].map((server) => operate(server, "openInstance", party)));
  opened.push(await operate(b, "openInstance", party));
  const { id } = succeeded(opened[0]).instance;
  expect(opened).toEqual(Array(3).fill(opened[0]));
  expect(await placement(a)).toEqual({ sandbox: a.name, "sandbox (instances)": b.name });
  await expect(a.joinWith(await a.guest("Eve"), { instance: id })).rejects.toMatchObject({ code: 404 });

  const racing = await Promise.all(
    [a, b].map((each) => operate(each, "openInstance", { ...party, requestId: "party-2" })),
  );
  const [other, same] = racing.map((answer) => succeeded(answer).instance.id);
  expect([other, (await a.admin("/petadmin instances")).total]).toEqual([same, 2]);
  expect(await a.admin(`/petadmin endinstance ${other}`)).toEqual({ ended: true });

  succeeded(await ana.changeWorld({ instance: id }));
  const { pet } = await a.admin("/petadmin give Ana collector/fox");
  const { slot } = await eventually(() => ana.me.inventory.find(({ petId }) => petId === pet.id));
  succeeded(await ana.drop({ slot }));
  await a.admin(`/petadmin save ${id}`);
  expect(await sql(databaseUrl, "select world from drops")).toEqual([{ world: id }]);

  await b.kill("SIGKILL");
  await eventually(() => ana.copy === 1 && ana.me.inventory.some(({ petId }) => petId === pet.id));
  expect(await sql(databaseUrl, "select id from worlds where id like '%@%' union select world from drops")).toEqual([]);
  expect(await audit()).toMatch(/Pets: 1\./);
});
