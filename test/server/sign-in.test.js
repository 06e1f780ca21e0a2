import { Client } from "@colyseus/sdk";
import { SignJWT, UnsecuredJWT } from "jose";
import { expect, test } from "vitest";
import { until, useServer } from "../support/server.js";

const SECRET = "a secret shared with the game's own backend";

async function signed(claims, { secret = SECRET, expires = "1h" } = {}) {
  const jwt = new SignJWT(claims).setProtectedHeader({ alg: "HS256" });
  return { token: await (expires ? jwt.setExpirationTime(expires) : jwt).sign(Buffer.from(secret)) };
}

test("a token from the game's backend signs in, and its roles count", async () => {
  const server = await useServer({}, { authSecret: SECRET });
  const ana = await server.join(await signed({ sub: "42", name: "Ana" }));
  const ben = await server.join(await signed({ sub: "43", name: "Ben", roles: ["operator"] }));
  expect(ana.heard("welcome")).toMatchObject([{ playerId: "user:42", name: "Ana", world: "sandbox" }]);
  expect(await ana.try("/give Ana Ore_Iron")).toMatchObject({ ok: false, code: "forbidden" });
  expect(await ben.try("/give Ana Ore_Iron")).toMatchObject({ ok: true });
});

test("missing, forged, expired and altered tokens get nothing", async () => {
  const server = await useServer({}, { authSecret: SECRET });
  const [ana, ben] = [await server.guest("Ana"), await server.guest("Ben")];
  const [header, , signature] = ben.token.split(".");
  const claims = { sub: "42", name: "Eve" };
  for (const account of [
    { token: undefined },
    { token: "nonsense" },
    { token: [header, ana.token.split(".")[1], signature].join(".") },
    { token: new UnsecuredJWT(claims).setExpirationTime("1h").encode() },
    await signed(claims, { secret: "some other secret that is long enough" }),
    await signed(claims, { expires: "1 minute ago" }),
    await signed(claims, { expires: null }),
    await signed({ sub: "42" }),
    await signed({ sub: ana.playerId, iss: "menagerie-guest" }),
  ]) {
    await expect(server.join(account)).rejects.toMatchObject({ code: 401 });
  }
  const namesake = await server.join(await signed({ sub: ana.playerId, name: "Ana" }));
  expect(namesake.heard("welcome")[0]).toMatchObject({ playerId: `user:${ana.playerId}`, name: "Ana2" });
});

test("a server can turn guests away, and refuses a short secret", async () => {
  await expect(useServer({}, { authSecret: "short" })).rejects.toThrow("at least 32 characters");
  const server = await useServer({ "config.json": { allowGuests: false } });
  expect(await server.guest("Ana")).toMatchObject({ ok: false, code: "disabled" });
});

test("a full world refuses clearly, however many ask at once, and never gets a second room", async () => {
  const server = await useServer({ "worlds/sandbox.json": { maxPlayers: 2 } });
  const accounts = await Promise.all(["A", "B", "C", "D", "E"].map(server.guest));
  const joins = await Promise.allSettled(accounts.map((account) => server.join(account)));
  const joined = joins.flatMap(({ value }) => value ?? []);
  expect(new Set(joined.map(({ room }) => room.roomId)).size).toBe(1);
  expect(joins.flatMap(({ reason }) => reason ?? [])).toMatchObject(
    Array(3).fill({ code: 409, message: expect.stringContaining("is full (2/2") }),
  );

  const client = new Client(server.url);
  client.auth.token = joined[0].token;
  await expect(client.create("world", { world: "sandbox" })).rejects.toThrow("joinOrCreate");
  await server.join(joined[0]);
  await joined[1].room.leave();
  await server.enter("F");
});

test("a join names its world in any case, or none for the default; an unknown one is refused", async () => {
  const server = await useServer();
  const account = await server.guest("Ana");
  await expect(server.join(account, "nehter")).rejects.toMatchObject({
    code: 404,
    message: expect.stringContaining('Did you mean "nether"'),
  });
  await expect(server.join(account, { $ne: 1 })).rejects.toMatchObject({ code: 404 });
  expect((await server.join(account, "SANDBOX")).heard("welcome")[0].world).toBe("sandbox");
  const client = new Client(server.url);
  client.auth.token = account.token;
  (await client.joinOrCreate("world")).onMessage("events", () => {});
  await until(async () => (await server.report("Ana")).world === "overworld");
});
