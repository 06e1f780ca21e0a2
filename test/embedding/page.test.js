// The examples of docs/embedding.md, word for word, each as a program that imports the built package by its name.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Client } from "@colyseus/sdk";
import { SignJWT } from "jose";
import { transformWithOxc } from "vite";
import { expect, onTestFinished, test, vi } from "vitest";
import { menagerie } from "../support/cli.js";
import { examplesIn } from "../support/markdown.js";
import { outside, until, writeFiles } from "../support/server.js";

async function runExample(program, files = {}) {
  // A package can import itself by name only from inside.
  mkdirSync(".cache", { recursive: true });
  const folder = resolve(mkdtempSync(".cache/example-"));
  for (const [file, code] of Object.entries(examplesIn("docs/embedding.md"))) {
    writeFileSync(join(folder, file.replace(/\.ts$/, ".js")), (await transformWithOxc(code, file)).code);
  }
  writeFiles(join(folder, "data"), files);
  const child = spawn(process.execPath, [program], { cwd: folder, env: { ...process.env, PORT: "0" } });
  const ended = once(child, "close");
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await ended;
    rmSync(folder, { recursive: true });
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += data));
  await vi.waitUntil(() => output.includes("Listening on") || child.exitCode !== null, { timeout: 50_000 });
  expect(output).toContain("Listening on");
  const server = outside(/Listening on (\S+)/.exec(output)[1]);
  const token = readFileSync(join(folder, "data", "admin-token"), "utf8").trim();
  const operate = async (name, body) => (await server.http(`/api/admin/${name}`, { body, token })).body;
  const admin = async (line) => expect(await operate("command", { line })).toMatchObject({ ok: true });
  return { ...server, folder, operate, admin, output: () => output, stop: () => child.kill() && ended };
}

test("fishing gives a fish for a bait, and the otter XP, through a reload and an edit", async () => {
  const files = { "pet-types/collector/fox.json": { bonuses: { fishingLuck: 10 } } };
  const game = await runExample("main.js", files);
  const ana = await game.enter("Ana");
  await game.admin("/petadmin give Ana otter");
  await game.admin("/give Ana Bait 10");
  await game.admin("/petadmin reload");
  await ana.do("/companion summon otter");
  expect(ana.heard("attributes").at(-1).attributes.fishingLuck).toBeCloseTo(0.07);

  const { text } = await ana.room.request("fish", {});
  const [fish, xp] = { "You caught a Trout.": ["Trout", 10], "You caught a Golden Carp.": ["Golden_Carp", 25] }[text];
  expect((await ana.do("/pet info otter")).pet).toMatchObject({ level: 1, xp, xpToNext: 30 });
  expect(ana.heard("inventory").at(-1).slots).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ itemId: "Bait", quantity: 9 }),
      expect.objectContaining({ itemId: fish, quantity: 1 }),
    ]),
  );
  await until(() => game.output().includes(`Ana's Otter gained ${xp} XP`));

  const ben = await game.enter("Ben");
  expect([(await ben.try("/fish")).code, (await ben.try("/fish")).code]).toEqual(["missing_items", "cooldown"]);
  await game.admin("/give Ben Golden_Carp");
  await ben.do("/trade invite Ana");
  await ana.do("/trade accept Ben");
  const { slot } = ben
    .heard("inventory")
    .at(-1)
    .slots.find(({ itemId }) => itemId === "Golden_Carp");
  const { revision } = (await ben.do(`/trade offer ${slot}`)).trade;
  await ben.do(`/trade confirm ${revision}`);
  expect(await ana.try(`/trade confirm ${revision}`)).toMatchObject({ text: "Golden carp are not for sale." });

  const { entries } = (await game.operate("operations/readContent", { editor: "species", id: "companion/otter" })).data;
  const edit = { id: "companion/otter", revision: entries[0].revision, changes: { rarity: "epic" } };
  expect(await game.operate("operations/editSpecies", edit)).toMatchObject({ ok: true });
  expect((await ana.do("/pet info otter")).pet).toMatchObject({ rarity: "epic", xp });
  expect(await game.stop()).toEqual([0, null]);

  const check = ["check", "--data", join(game.folder, "data"), "--extensions", join(game.folder, "fishing.js")];
  expect(await menagerie(...check)).toMatchObject({ code: 0, output: expect.stringContaining("No faults") });
}, 60_000);

test("the world room runs beside another server's own room, routes and sign-in, and is saved when that stops", async () => {
  const game = await runExample("lobby.js");
  const account = (await game.http("/login", { body: {} })).body;
  const lobby = await new Client(game.url).joinOrCreate("lobby");
  lobby.reconnection.enabled = false;
  await expect(game.join({ token: "made up" })).rejects.toMatchObject({ code: 401 });
  const ana = await game.join(account);
  expect(ana.heard("welcome")).toMatchObject([{ playerId: "user:42", name: "Ana" }]);
  await ana.do("/use 0");
  await game.admin("/give Ana Dirt");
  expect(await (await fetch(game.url)).text()).toContain("<script");
  expect((await game.http("/api/admin/status", { token: null })).status).toBe(401);
  expect(await (await fetch(`${game.url}/not-ours`)).text()).toContain("Cannot GET");

  expect(await game.stop()).toEqual([0, null]);
  expect((await until(() => ana.closed)).code).toBe(4001);
}, 60_000);

const WITH_COLYSEUS_AUTH = `
import { auth, JWT } from "@colyseus/auth";
import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { attachMenagerie } from "menagerie/server";
import { signIn } from "./sign-in.js";

const users = new Map();
JWT.settings.secret = process.env.AUTH_SALT = "a secret of the game's";
JWT.settings.revocationCheck = ({ name }) => name !== "Revoked";
auth.settings.onFindUserByEmail = async (email) => users.get(email);
auth.settings.onRegisterWithEmailAndPassword = async (email, password, { name }) =>
  users.set(email, { id: users.size + 1, name, password });
const transport = new WebSocketTransport();
const colyseus = new Server({ transport, auth: { oauth: false }, express: (app) => void app.use(menagerie.routes) });
const menagerie = await attachMenagerie(colyseus, { dataDir: "./data", signIn });
await colyseus.listen(0, "127.0.0.1");
console.log("Listening on http://127.0.0.1:" + transport.server.address().port);`;

test("users of @colyseus/auth sign in, and its expired, revoked and other tokens get 401", async () => {
  const game = await runExample("program.js", { "../program.js": WITH_COLYSEUS_AUTH });
  const { auth } = new Client(game.url);
  const welcome = async (account) => (await game.join(account)).heard("welcome")[0];
  const ana = await auth.registerWithEmailAndPassword("ana@example.com", "a password", { name: "Ana" });
  expect(await welcome(ana)).toMatchObject({ playerId: "user:1", name: "Ana" });
  const anonymous = await auth.signInAnonymously();
  expect(await welcome(anonymous)).toMatchObject({ playerId: `user:${anonymous.user.anonymousId}`, name: "Player" });

  for (const claims of [{ id: 1, exp: 1 }, { id: 2, name: "Revoked" }, { email: "ana@example.com" }]) {
    const token = await new SignJWT(claims)
      .setProtectedHeader({ alg: "HS256" })
      .sign(Buffer.from("a secret of the game's"));
    await expect(game.join({ token })).rejects.toMatchObject({ code: 401 });
  }
  await expect(game.join({ token: `${ana.token}x` })).rejects.toMatchObject({ code: 401 });
});
