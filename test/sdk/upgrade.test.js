// A guest who registers keeps everything.
import { SignJWT } from "jose";
import { expect, test } from "vitest";
import { signInAsGuest, upgradeGuest } from "../../client-sdk/index.ts";
import { outside, succeeded } from "../support/server.js";
import { AUTH_SECRET, useStage } from "./stage.js";

const stage = useStage();
const account = (sub, expires = "1h") =>
  new SignJWT({ sub, name: sub })
    .setProtectedHeader({ alg: "HS256" })
    .setExpirationTime(expires)
    .sign(Buffer.from(AUTH_SECRET));
const post = (body) => outside(stage.url).http("/api/guest/upgrade", { body, token: null });

test("a guest who registers while playing plays on, and the account then has all that they had", async () => {
  const guest = await signInAsGuest(stage.url, "Visitor");
  const game = await stage.enter(guest);
  const hatch = { slot: 0, requestId: "first-egg" };
  const { pet } = succeeded(await game.use(hatch));
  await stage.command("/petadmin grant Visitor operator");
  const token = await account("Ana");
  const upgraded = { playerId: guest.playerId, name: "Ana" };
  expect(await Promise.all([game.upgradeGuest(token), game.upgradeGuest(token)])).toEqual([upgraded, upgraded]);

  succeeded(await game.use({ slot: 1 }));
  succeeded(await game.changeWorld("overworld"));
  await expect(stage.enter(guest)).rejects.toMatchObject({
    code: "bad_token",
    message: expect.stringContaining("account"),
  });
  await game.leave();
  await stage.command("/petadmin give user:Ana fox");

  const ana = await stage.enter({ token });
  expect([ana.me.name, ana.me.pets.size]).toEqual(["Ana", 3]);
  expect(succeeded(await ana.use(hatch)).pet.id).toBe(pet.id);
  expect(succeeded(await ana.command({ line: "/pet history duck" })).history).toMatchObject([{ event: "hatched" }]);
  expect(ana.me.inventory.find(({ petId }) => petId === pet.id).boundTo).toBe(guest.playerId);
  const given = new Promise((resolve) => stage.on("hatched", resolve));
  succeeded(await ana.command({ line: "/petadmin give Ana cat" }));
  expect((await given).player).toMatchObject({ id: guest.playerId, account: "user:Ana" });
});

test("registering is no way out of a ban", async () => {
  const guest = await signInAsGuest(stage.url, "Rogue");
  await stage.command("/petadmin ban Rogue cheating");
  const token = await account("Reformed");
  await upgradeGuest(stage.url, guest.token, token);
  await expect(stage.enter({ token })).rejects.toMatchObject({ code: "banned" });
});

test("a refused upgrade says why, and leaves the guest and the account as they were", async () => {
  const [guest, other] = [await signInAsGuest(stage.url, "Cy"), await signInAsGuest(stage.url, "Di")];
  const [used, unused] = [await account("Veteran"), await account("Newcomer")];
  await (await stage.enter({ token: used })).leave();
  const game = await stage.enter({ ...guest, language: "de" });
  await expect(game.upgradeGuest(used)).rejects.toMatchObject({
    code: "account_in_use",
    message: expect.stringContaining("Konto"),
  });
  await upgradeGuest(stage.url, other.token, await account("First"));

  for (const [guestToken, accountToken, status, code] of [
    [guest.token, used, 409, "account_in_use"],
    [guest.token, await account("Late", "1 minute ago"), 401, "bad_token"],
    [guest.token, other.token, 401, "bad_token"],
    [used, unused, 401, "bad_token"],
    [other.token, unused, 401, "bad_token"],
    [guest.token, undefined, 400, "invalid_request"],
  ]) {
    expect(await post({ guestToken, accountToken })).toMatchObject({ status, body: { ok: false, code } });
  }
  succeeded(await game.changeWorld("overworld"));
  expect((await stage.enter({ token: unused })).me.pets.size).toBe(0);
});
