// What the SDK makes of the refusal that a stopping world gives to everything that it had not confirmed.
import { expect, test, vi } from "vitest";
import { REQUEST_NAMES, sendRequest } from "../../client-sdk/requests.ts";

const UNAVAILABLE = { ok: false, code: "unavailable", text: "The world closed before this was confirmed." };
/** `pets` is asked for in pages, so its data is read. */
const SUCCESS = { ok: true, text: "", data: { pets: [] } };

/** Its first room refuses; if that one `hangsUp`, the player rejoins another, which succeeds. */
function connectionTo(hangsUp) {
  const ids = [];
  const roomOf = (sessionId, answer) => ({ sessionId, request: async (_, body) => ids.push(body.requestId) && answer });
  const connection = {
    room: roomOf("first", UNAVAILABLE),
    async nextRoom() {
      if (hangsUp) connection.room = roomOf("second", SUCCESS);
      return connection.room;
    },
  };
  return { connection, ids };
}

test("no request is said to have changed nothing when its world stopped", async () => {
  for (const name of [...REQUEST_NAMES, "anExtensionsCommand"]) {
    const answer = await sendRequest(connectionTo(true).connection, name, {}, 10);
    expect(["no_answer", "ok"], name).toContain(answer.code ?? "ok");
  }
});

test.each(["deletePet", "revive"])("%s is sent again under its id, since its receipt is saved", async (name) => {
  const { connection, ids } = connectionTo(true);
  expect(await sendRequest(connection, name, {}, 10)).toEqual(SUCCESS);
  expect(ids).toEqual([expect.any(String), ids[0]]);
});

test("a world that refuses and stays open is believed", async () => {
  expect(await sendRequest(connectionTo(false).connection, "drop", {}, 10)).toEqual(UNAVAILABLE);
});

test("a request is still sent again after the device's clock has been set forward", async () => {
  const { connection, ids } = connectionTo(true);
  const answer = sendRequest(connection, "deletePet", {}, 10);
  vi.spyOn(Date, "now").mockReturnValue(Date.now() + 3_600_000);
  expect([await answer, ids.length]).toEqual([SUCCESS, 2]);
});
