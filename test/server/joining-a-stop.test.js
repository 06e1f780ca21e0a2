import { matchMaker } from "@colyseus/core";
import { expect, test, vi } from "vitest";
import { defineWorldRoom } from "../../server/rooms/rooms.ts";
import { ROOM_NAME } from "../../shared/protocol/connection.ts";
import { testRegistry } from "../support/registry.js";

test("a join that comes while the server stops is refused before it asks the closing store", async () => {
  const { registry, finish } = testRegistry();
  const tokens = { signIn: vi.fn() };
  defineWorldRoom(registry, tokens);
  const room = matchMaker.getHandler(ROOM_NAME).klass;
  await finish(registry.close());
  await expect(room.onAuth("token", {})).rejects.toMatchObject({ code: 503 });
  expect(tokens.signIn).not.toHaveBeenCalled();
});
