import { describe, expect, test } from "vitest";
import { until } from "../support/server.js";
import { bringOut, useStage } from "./stage.js";
import { wireTo } from "./wire.js";

const stage = useStage({ "worlds/booth.json": { maxPlayers: 1 } });

function connectionLog(game) {
  const log = [];
  game.on("reconnecting", ({ reason }) => log.push(reason));
  game.on("connected", ({ how }) => log.push(how));
  game.on("closed", ({ reason }) => log.push(`closed: ${reason}`));
  return log;
}

async function enterByWire(options) {
  const wire = await wireTo(stage);
  const game = await stage.enter({ url: wire.url, ...options });
  return { wire, game, log: connectionLog(game) };
}

async function expectToWalk(game) {
  const start = game.self.x;
  game.move({ moveX: 1 });
  await until(() => game.self.x > start);
  game.move();
}

describe("a dropped connection", () => {
  test("returns to its seat with the pets still out, and sends what was asked meanwhile", async () => {
    const { wire, game, log } = await enterByWire();
    const { key } = game;
    const pet = await bringOut(game, 0);
    await expectToWalk(game);
    wire.cut();
    await game.next("reconnecting");
    const renaming = game.rename({ pet: pet.id, name: "Patient" });
    expect(await game.attack({ mob: "any" })).toMatchObject({ code: "no_answer" });
    wire.mend();

    expect(await renaming).toMatchObject({ ok: true });
    expect(log).toEqual(["dropped", "reconnected"]);
    expect(game.key).toBe(key);
    expect(game.state.pets.get(pet.body).name).toBe("Patient");
    await expectToWalk(game);
  });

  test("returns to its seat before the server has noticed that it left", async () => {
    const { wire, game, log } = await enterByWire();
    const pet = await bringOut(game, 0);
    wire.strand();
    await game.next("connected");
    expect(log).toEqual(["dropped", "reconnected"]);
    expect(game.state.pets.has(pet.body)).toBe(true);
    await expectToWalk(game);
  });

  test("gets the answer that was lost, without the request being done twice", async () => {
    const { wire, game } = await enterByWire();
    await stage.command(`/give ${game.me.name} Dirt 10`);
    const dirt = ({ inventory }) => inventory.find(({ itemId }) => itemId === "Dirt");
    const { slot } = await until(() => dirt(game.me));
    wire.loseAnswers();
    const dropping = game.drop({ slot, quantity: 1 });
    await until(async () => dirt(await stage.report(game)).quantity === 9);
    wire.cut();
    wire.mend();
    expect(await dropping).toMatchObject({ ok: true });
    expect(dirt(game.me).quantity).toBe(9);
  });

  test("is given up after retrySeconds", async () => {
    const { wire, game } = await enterByWire({ retrySeconds: 0.1 });
    wire.cut();
    expect(await game.next("closed")).toMatchObject({ reason: "unreachable" });
  });

  test("is not tried again once the player has left", async () => {
    const { wire, game, log } = await enterByWire();
    wire.cut();
    await game.next("reconnecting");
    const waiting = game.pets();
    await game.leave();
    expect(await waiting).toMatchObject({ code: "no_answer" });
    expect(log).toEqual(["dropped", "closed: left"]);
  });
});

describe("a second sign-in", () => {
  test("is explained to the first in its own language", async () => {
    const first = await stage.enter({ language: "de-AT" });
    const closed = first.next("closed");
    await stage.enter({ token: first.token });
    expect(await closed).toEqual({ reason: "replaced", text: "Du hast dich woanders angemeldet." });
  });

  test.each([
    ["sandbox", "replaced"],
    ["end", "changed_world"],
  ])("to %s ends the first for good, as %s", async (world, reason) => {
    const first = await stage.enter();
    const log = connectionLog(first);
    const second = await stage.enter({ token: first.token, world });
    await until(() => first.status === "closed");
    await expectToWalk(second);
    expect(log).toEqual([`closed: ${reason}`]);
    expect(second.status).toBe("connected");
  });
});

describe("changing world", () => {
  test("keeps the game, its listeners and the pets, and brings the new terrain", async () => {
    const game = await stage.enter();
    const log = connectionLog(game);
    const pet = await bringOut(game, 0);
    expect(await game.changeWorld("overworld")).toMatchObject({ ok: true, data: { world: "overworld" } });
    expect(game.terrain.settings.hillHeight).toBeGreaterThan(0);
    expect(game.me.pets.get(pet.id).summoned).toBe(false);
    await expectToWalk(game);
    expect(log).toEqual(["changed_world"]);
  });

  test("follows the /world command", async () => {
    const game = await stage.enter();
    const arrival = game.next("connected");
    expect(await game.command({ line: "/world end" })).toMatchObject({ ok: true });
    expect(await arrival).toEqual({ how: "changed_world", world: "end" });
  });

  test("twice at once ends in the second world", async () => {
    const game = await stage.enter();
    const changes = await Promise.all([game.changeWorld("end"), game.changeWorld("sandbox")]);
    expect(changes).toMatchObject([{ ok: true }, { ok: true }]);
    await expectToWalk(game);
    expect((await stage.report(game)).world).toBe("sandbox");
  });

  test("to one that is full leaves the player where they are, pets and all", async () => {
    await stage.enter({ world: "booth" });
    const game = await stage.enter();
    const log = connectionLog(game);
    const pet = await bringOut(game, 0);
    expect(await game.changeWorld("booth")).toMatchObject({ code: "world_full", text: expect.stringMatching(/full/) });
    const failure = game.next("travelFailed");
    await game.travel({ world: "booth" });
    expect(await failure).toMatchObject({ world: "booth", code: "world_full" });
    expect(await game.petDetails({ pet: pet.id })).toMatchObject({ data: { pet: { summoned: true } } });
    expect([game.world, log]).toEqual(["sandbox", []]);
    await expect(stage.enter({ world: "booth" })).rejects.toMatchObject({ code: "world_full" });
  });
});

describe("a server restart", () => {
  test("is followed by a rejoin, with the pets as they were saved", async () => {
    const { game, log } = await enterByWire();
    const pet = await bringOut(game, 0);
    await stage.stop();
    await stage.start();
    await until(() => log.length === 2);
    expect(log).toEqual(["server_stopped", "rejoined"]);
    expect(game.world).toBe("sandbox");
    expect(await game.summon({ pet: pet.id })).toMatchObject({ ok: true });
    await expectToWalk(game);
  });

  test("answers a lost hatch from its receipt, and does not repeat what has none", async () => {
    const { wire, game, log } = await enterByWire();
    wire.loseAnswers();
    const [dropping, hatching] = [game.drop({ slot: 1 }), game.use({ slot: 0 })];
    const pet = await until(async () => (await stage.report(game)).pets[0]);
    wire.cut();
    await stage.stop();
    await stage.start();
    wire.mend();

    // Done a second time, `use` would summon the pet.
    expect(await hatching).toMatchObject({ ok: true, data: { action: "hatched", pet: { id: pet.id } } });
    expect(await dropping).toMatchObject({ code: "no_answer" });
    expect([...game.me.pets.values()]).toMatchObject([{ id: pet.id, summoned: false }]);
    expect(log).toEqual(["dropped", "rejoined"]);
  });
});
