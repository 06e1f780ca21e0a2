import { expect, test } from "vitest";
import { ADMIN_TOKEN, useServer } from "../support/server.js";

test("null in a join option or in an operator's sign-in, and no options at all, read as absent", async () => {
  const { url } = await useServer();
  const post = (path, body, token) =>
    fetch(`${url}${path}`, {
      method: "POST",
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify(body),
    });
  const { token } = await (await post("/api/guest", { name: "Ana" })).json();
  for (const options of [{ world: null, language: null }, undefined]) {
    const seat = await (await post("/matchmake/joinOrCreate/world", options, token)).json();
    expect(seat, JSON.stringify(options)).toHaveProperty("sessionId");
  }
  for (const notOptions of [null, 5, "sandbox", true]) {
    expect((await post("/matchmake/joinOrCreate/world", notOptions, token)).status, `${notOptions}`).toBe(400);
  }
  expect((await post("/api/admin/session", { token: ADMIN_TOKEN, name: null })).status).toBe(200);
});
