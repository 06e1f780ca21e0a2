// What happens when a process, Redis or PostgreSQL fails. Each test ends with a clean audit.
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { succeeded } from "../support/server.js";
import { eventually, openOn, petsOf, placement, player, twoProcesses } from "./game.js";
import { sql, startPgBouncer, startPostgres } from "./services.js";

const TAKEOVER_MS = 15_000;

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.remove());

/** Ana plays in a world of `a`, and asks `b` for her seats, as a proxy would have her do once `a` is gone. */
async function anaOnA(options) {
  const game = await twoProcesses(postgres, options);
  await Promise.all([openOn(game.a, "sandbox"), openOn(game.a, "end")]);
  const ana = await player(game.b, "Ana", "sandbox");
  succeeded(await ana.use({ slot: 0 }));
  return { ...game, ana };
}

async function expectTakeover({ b, ana }, fault, task) {
  const began = performance.now();
  fault();
  await eventually(() => ana.heard.some(({ how }) => how === "rejoined"));
  const tookMs = performance.now() - began;
  await task.context.annotate(`Back in the world after ${(tookMs / 1000).toFixed(1)} s`);
  expect(tookMs).toBeLessThan(TAKEOVER_MS);
  expect(petsOf(ana)).toMatchObject([{ species: "collector/duck" }]);
  // Nobody has asked for this one.
  await eventually(async () => (await placement(b)).end === b.name);
}

test("the worlds of a process that is killed reopen in the other, and the SDK rejoins by itself", async ({ task }) => {
  // Through PgBouncer, so that a whole game is played that way too.
  const bouncer = await startPgBouncer(postgres, "transaction");
  onTestFinished(() => bouncer.remove());
  const game = await anaOnA({ databaseUrl: bouncer.through(await postgres.newDatabase()) });
  await expectTakeover(game, () => game.a.kill("SIGKILL"), task);
  succeeded(await game.ana.use({ slot: 1 }));

  const again = await game.start(game.a.port);
  expect(await placement(again)).toEqual({ sandbox: game.b.name, end: game.b.name });
  expect(await game.audit()).toMatch(/Pets: 2\./);
});

test("a process that is paused past its lease loses its worlds, and its writes are refused", async ({ task }) => {
  const game = await anaOnA();
  const { a, b, ana } = game;
  // Ben's stock client stays with the paused process, which will find his hatch waiting when it wakes.
  const ben = await a.enter("Ben", "sandbox");
  let lateHatch;
  const pause = () => {
    a.signal("SIGSTOP");
    lateHatch = ben.try("/use 0").catch(() => ({ ok: false }));
  };
  await expectTakeover(game, pause, task);
  expect((await b.http("/api/admin/status")).body.warnings).toContainEqual(
    expect.objectContaining({ code: "process_silent" }),
  );
  succeeded(await ana.rename({ pet: "duck", name: "Newer" }));
  await b.admin("/petadmin save sandbox");

  a.signal("SIGCONT");
  await eventually(() => ben.closed);
  expect(await lateHatch).toMatchObject({ ok: false });
  expect(a.output()).toMatch(/Closed without a final save/);
  await eventually(async () => (await a.http("/readyz")).status === 200);
  expect(await placement(a)).toEqual({ sandbox: b.name, end: b.name });
  expect(await sql(game.databaseUrl, "select name from pets")).toEqual([{ name: "Newer" }]);
  expect((await a.report("Ben")).inventory).toHaveLength(3);
  await game.audit();
});

test("a process that is stopped hands its worlds over at once, with nothing lost", async () => {
  const { a, b, ana, audit } = await anaOnA();
  succeeded(await ana.rename({ pet: "duck", name: "Last word" }));
  expect(await a.kill("SIGTERM")).toMatchObject({ code: 0 });
  await eventually(() => ana.heard.some(({ how }) => how === "rejoined"));
  expect([petsOf(ana)[0].name, await placement(b)]).toEqual(["Last word", { sandbox: b.name }]);
  await audit();
});

test("a join through a stock client waits out a dead process's lease", async () => {
  const { a, b, audit } = await anaOnA();
  await a.kill("SIGKILL");
  expect((await b.enter("Ben", "sandbox")).me.name).toBe("Ben");
  await audit();
});

test.for(["redis", "postgres"])("a short outage of %s loses no confirmed operation", async (name) => {
  const { a, b, redis, databaseUrl, audit } = await twoProcesses(postgres);
  await Promise.all([openOn(a, "sandbox"), openOn(b, "overworld")]);
  const players = [await player(a, "Ana", "sandbox"), await player(b, "Ben", "overworld")];
  const [ana, ben] = players;
  await a.admin("/petadmin give Ana collector/fox");
  const [{ id }] = await eventually(() => petsOf(ana).length === 1 && petsOf(ana));

  // They pass the fox back and forth between the processes all the while.
  let [passing, confirmed] = [true, 0];
  const passes = [
    [ana, "Ben"],
    [ben, "Ana"],
  ].map(async ([giver, to]) => {
    for (; passing; await sleep(50)) {
      if (giver.me.pets.has(id) && (await giver.transfer({ pet: id, to })).ok) confirmed++;
    }
  });
  await eventually(() => confirmed >= 2);
  const service = { redis, postgres }[name];
  await service.stop();
  await eventually(async () => (await a.http("/readyz")).status === 503);
  await sleep(1000);
  await service.start();
  const before = confirmed;
  await eventually(() => confirmed >= before + 2);
  passing = false;
  await Promise.all(passes);

  const [{ count }] = await sql(databaseUrl, "select count(*) from ledger where event = 'transferred'");
  expect(Number(count)).toBe(confirmed);
  expect(players.flatMap(({ heard }) => heard.filter(({ type }) => type === "reconnecting"))).toEqual([]);
  await eventually(async () =>
    (await Promise.all([a, b].map((each) => each.http("/readyz")))).every(({ status }) => status === 200),
  );
  expect(await ana.changeWorld("overworld")).toMatchObject({ ok: true });
  expect(await audit()).toMatch(/Pets: 1\./);
});

test("a process saves and stops although Redis is gone", async () => {
  const { a, ana, redis, databaseUrl } = await anaOnA();
  await redis.stop();
  succeeded(await ana.rename({ pet: "duck", name: "Last word" }));
  expect(await a.kill("SIGTERM")).toMatchObject({ code: 0 });
  expect(await sql(databaseUrl, "select name from pets")).toEqual([{ name: "Last word" }]);
});
