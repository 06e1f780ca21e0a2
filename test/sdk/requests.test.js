import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { SignJWT } from "jose";
import { describe, expect, test } from "vitest";
import { fetchCatalog, signInAsGuest } from "../../client-sdk/index.ts";
import { PACKAGE_ROOT } from "../../server/package-root.ts";
import { REQUESTS } from "../../shared/protocol/requests.ts";
import { until } from "../support/server.js";
import { AUTH_SECRET, bringOut, useStage } from "./stage.js";
import { wireTo } from "./wire.js";

const stage = useStage();

test("differences travel, and listeners hear whole values", async () => {
  const game = await stage.enter();
  const [sent, onRoom] = [[], []];
  game.room.connection.transport.ws.addEventListener("message", ({ data }) => sent.push(Buffer.from(data).toString()));
  game.room.onMessage("events", (events) => onRoom.push(...events));
  const { id } = await bringOut(game, 0);
  const heard = Promise.all([game.next("pet"), game.next("inventory")]);
  const [renamed] = await Promise.all([game.rename({ pet: id, name: "Puddle" }), game.moveItem({ from: 1, to: 20 })]);
  const [{ pet }, { slots }] = await heard;
  expect([pet, slots]).toEqual([renamed.data.pet, (await game.inventory()).data.slots]);
  expect(onRoom).toEqual(
    expect.arrayContaining([{ type: "pet", pet }, expect.objectContaining({ type: "inventory", slots })]),
  );
  // MessagePack leaves short texts as they are.
  expect(["inventoryChange", "petChange"].filter((type) => !sent.join().includes(type))).toEqual([]);
});

describe("signing in", () => {
  test("a guest knows their kit and attributes as soon as they have joined", async () => {
    const game = await stage.enter();
    expect(game.world).toBe("sandbox");
    expect(game.self.name).toBe(game.me.name);
    expect(game.me.inventory.map(({ itemId }) => itemId)).toEqual([
      "Pet_Egg_Duck",
      "Battle_Rune_Hound",
      "Mount_Horn_Horse",
    ]);
    expect(game.me.attributes.maxHealth).toBe(100);
    expect(game.me.vitals.food).toBe(20);
  });

  test("a backend's token is asked for afresh at each join", async () => {
    let signed = 0;
    const token = () => {
      signed++;
      const claims = new SignJWT({ name: "Grace" }).setProtectedHeader({ alg: "HS256" }).setSubject("7");
      return claims.setExpirationTime("1m").sign(Buffer.from(AUTH_SECRET));
    };
    const game = await stage.enter({ token });
    await game.changeWorld("end");
    expect([game.me.name, game.world, signed]).toEqual(["Grace", "end", 2]);
  });

  test("the catalog lists the starter pets", async () => {
    const { species } = await fetchCatalog(`${stage.url}/`);
    expect(species.map(({ id }) => id)).toContain("collector/duck");
  });

  test("each way of failing has its code", async () => {
    const wire = await wireTo(stage);
    wire.cut();
    await expect(signInAsGuest(stage.url, "")).rejects.toMatchObject({ code: "invalid_request" });
    await expect(signInAsGuest(wire.url, "Ada")).rejects.toMatchObject({ code: "unreachable" });
    await expect(stage.enter({ url: wire.url, token: "any" })).rejects.toMatchObject({ code: "unreachable" });
    await expect(stage.enter({ token: "nonsense" })).rejects.toMatchObject({ code: "bad_token" });
    await expect(stage.enter({ world: "sandbx" })).rejects.toMatchObject({
      name: "MenagerieError",
      code: "unknown_world",
      message: expect.stringContaining("sandbox"),
    });
  });
});

describe("requests", () => {
  test("every request of the protocol is a method", async () => {
    const game = await stage.enter();
    expect(Object.keys(REQUESTS).filter((name) => typeof game[name] !== "function")).toEqual([]);
    expect(await game.pets()).toMatchObject({ ok: true, data: { pets: [] } });
  });

  test("by the time of the answer, the state and the owner's details show it", async () => {
    const game = await stage.enter();
    const hatched = game.next("hatched");
    const { id, body } = await bringOut(game, 0);
    expect(await hatched).toMatchObject({ petId: id, species: "collector/duck" });
    expect(game.state.pets.get(body).owner).toBe(game.key);
    expect(game.me.pets.get(id).summoned).toBe(true);
    expect(game.me.inventory[0].petId).toBe(id);

    await game.rename({ pet: id, name: "Puddle" });
    expect(game.me.pets.get(id).name).toBe("Puddle");
    await game.drop({ slot: 0 });
    expect(game.me.pets.has(id)).toBe(false);
  });

  test("a listener already sees the inventory that its event speaks of", async () => {
    const game = await stage.enter();
    await bringOut(game, 0);
    let carried;
    game.on("pickup", () => {
      carried = game.me.inventory.find(({ itemId }) => itemId === "Ore_Iron");
    });
    await stage.command("/spawn drop sandbox Ore_Iron 3 3 0 0");
    expect(await until(() => carried)).toMatchObject({ quantity: 3 });
  });

  test("a refusal is a result with a code, not an exception", async () => {
    const game = await stage.enter();
    const answers = await Promise.all([
      game.use({ slot: 20 }),
      game.use({ slot: "first" }),
      game.attack({ mob: "nobody" }),
      game.dismiss(),
      game.command({ line: `/give ${game.me.name} Dirt` }),
    ]);
    expect(answers.map(({ code }) => code)).toEqual([
      "empty_slot",
      "invalid_request",
      "unknown_mob",
      "not_summoned",
      "forbidden",
    ]);
  });

  test("after leaving, a request has no answer and no event is awaited", async () => {
    const game = await stage.enter();
    const waiting = expect(game.next("kill")).rejects.toThrow("connection ended");
    await game.leave();
    await waiting;
    expect(await game.summon({ pet: "duck" })).toMatchObject({ ok: false, code: "no_answer" });
  });
});

describe("the README's example", () => {
  const exampleIn = (file) => readFileSync(join(PACKAGE_ROOT, file), "utf8").match(/^```js\r?\n(.*?)^```/ms)[1];

  test("runs, and ends by itself", async () => {
    const { stdout, stderr } = await promisify(execFile)(
      process.execPath,
      ["--input-type=module", "--eval", exampleIn("README.md")],
      { cwd: PACKAGE_ROOT, env: { ...process.env, MENAGERIE_URL: stage.url }, timeout: 20_000 },
    );
    expect(stdout).toMatch(/Hatched collector\/duck\n.*Duck follows you\n.*Duck is at \{/s);
    expect(stderr).toBe("");
  });
});
