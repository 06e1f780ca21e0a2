import { Server } from "@colyseus/core";
import { SignJWT } from "jose";
import { expect, test } from "vitest";
import { attachMenagerie, startServer } from "../../server/index.ts";
import { dataFolder, useServer } from "../support/server.js";

test("one's own sign-in gives a name and roles, refuses with 401, and fails with 503 and no detail", async () => {
  const authSecret = "s".repeat(32);
  const accounts = { ana: { id: "1", name: "Ana", roles: ["operator"], email: "a@example.com" }, odd: { id: 2 } };
  const signIn = async (token) => (token === "down" ? Promise.reject(new Error("db password")) : accounts[token]);
  const server = await useServer({}, { signIn, authSecret });
  await (await server.join({ token: "ana" })).do("/give Ana Dirt");
  await expect(server.join({ token: "nobody" })).rejects.toMatchObject({ code: 401 });
  for (const token of ["down", "odd"]) {
    const refusal = { code: 503, message: expect.not.stringMatching(/password|expected/) };
    await expect(server.join({ token })).rejects.toMatchObject(refusal);
  }
  const jwt = new SignJWT({ name: "Bo" }).setProtectedHeader({ alg: "HS256" }).setSubject("3").setExpirationTime("1h");
  const others = [await server.join({ token: await jwt.sign(Buffer.from(authSecret)) }), await server.enter("Cy")];
  expect(others.map((each) => each.heard("welcome")[0].name)).toEqual(["Bo", "Cy"]);
});

test("a Colyseus server of another copy, or one that cannot share rooms, is refused", async () => {
  const dataDir = dataFolder();
  await expect(attachMenagerie({ options: {} }, { dataDir })).rejects.toThrow("npm ls @colyseus/core");
  const alone = Object.assign(Object.create(Server.prototype), { options: {} });
  await expect(attachMenagerie(alone, { dataDir, redisUrl: "redis://127.0.0.1:0" })).rejects.toThrow(
    "a Redis presence",
  );
});

test("operations are audited under their own name, and are refused once it has stopped", async () => {
  const server = await startServer({ dataDir: dataFolder(), port: 0, logLevel: "silent" });
  await server.admin("spawnMob", { world: "sandbox", type: "zombie", x: 0, y: 0, z: 0 });
  await server.admin("save", {});
  expect((await server.admin("auditLog", {})).data.entries.at(-1)).toMatchObject({ actor: "extension" });
  expect(await server.stop()).toBe(true);
  expect((await server.report("Ana", { killed: "zombie" })).code).toBe("unavailable");
});
