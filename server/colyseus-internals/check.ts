// The world room leans on what Colyseus does not promise, all of it in this folder. Its packages are pinned, but an
// override or a patch can still bring others, so each assumption is tried before a world is served.
import { isDeepStrictEqual } from "node:util";
import { type Client, getMessageBytes, Protocol, Room } from "@colyseus/core";
import { Decoder } from "@colyseus/schema";
import { WebSocketClient } from "@colyseus/ws-transport";
import { EVENTS_MESSAGE } from "../../shared/protocol/connection.ts";
import { DropState, InputState, WorldState } from "../../shared/protocol/state.ts";
import { StartupError } from "../errors.ts";
import { Bytes } from "./bytes.ts";
import { eventsFrame, packEvent } from "./event-frames.ts";
import { inputsOf } from "./plain-inputs.ts";
import { indexesOf, layoutOf, Rows } from "./row.ts";
import { backlogOf } from "./sockets.ts";
import { beginFullState, writeAddition } from "./state-frames.ts";
import { useSteadyClock } from "./steady-clock.ts";

class Probe extends Room {
  override inputs = this.defineInput(InputState);
}

const hasMethods = (holder: object, ...names: string[]) =>
  names.every((name) => typeof Reflect.get(holder, name) === "function");

/** By what a failure is reported as. One that throws has failed too. */
const ASSUMPTIONS: Record<string, (room: Room) => boolean> = {
  "a room's frame handler": (room) => hasMethods(room, "_onMessage"),
  "a room's sending of the full state": (room) => hasMethods(room, "sendFullState"),
  "a room's table of message handlers": (room) => {
    room.onMessage("probe", () => {});
    return Reflect.get(room, "onMessageEvents").events.probe.length === 1;
  },
  "a room's input queues": (room) => {
    const controller = Reflect.get(room, "_inputController");
    const client = {};
    controller.allocate(client);
    const queue = inputsOf(client as Client);
    return (
      hasMethods(controller, "decodeReliable", "decodeUnreliable", "capture") &&
      "_input" in client &&
      typeof queue?.ackSeq === "number" &&
      hasMethods(queue, "push", "accept", "next")
    );
  },
  "a room's clock": (room) => {
    const isReplaceable = hasMethods(room.clock, "now");
    useSteadyClock(room);
    return isReplaceable && Number.isInteger(room.clock.currentTime);
  },
  "the frames held for a joining client": () => {
    const client = new WebSocketClient("probe", { bufferedAmount: 0 } as never);
    client.enqueueRaw(Buffer.alloc(7));
    return backlogOf(client) === 7;
  },
  "the format of a message": () => {
    const event = { type: "petGone", petId: "probe" } as const;
    const stock = Buffer.from(getMessageBytes.raw(Protocol.ROOM_DATA, EVENTS_MESSAGE, [event]));
    return stock.equals(eventsFrame([packEvent(event)]));
  },
  "the format of the state": () => {
    const layout = layoutOf(DropState);
    const rows = new Rows(layout.names.length);
    rows.clear(0);
    const { x, itemId } = indexesOf(DropState);
    rows.float(x, 1.5);
    rows.text(itemId, "Dirt");
    const map = { field: indexesOf(WorldState).drops, refId: 1, layout };
    const out = new Bytes();
    beginFullState(out, { now: 0, lastInput: 0 }, [map]);
    writeAddition(out, { map, refId: 2, key: "probe", rows, slot: 0 });
    const state = new WorldState();
    new Decoder(state).decode(out.take(), { offset: 9 });
    const drop = state.drops.get("probe");
    return isDeepStrictEqual([drop?.x, drop?.itemId], [1.5, "Dirt"]);
  },
};

/** Only for a server that has our own world room. A game's own rooms need none of this. */
export function checkColyseus(): void {
  const changed = Object.entries(ASSUMPTIONS).flatMap(([name, holds]) => {
    try {
      return holds(new Probe()) ? [] : name;
    } catch {
      return name;
    }
  });
  if (changed.length === 0) return;
  throw new StartupError(
    `Menagerie's worlds cannot run on this Colyseus, which has changed ${changed.join(", and ")}. ` +
      "Install the versions of @colyseus/core, @colyseus/schema and @colyseus/ws-transport that Menagerie's " +
      "package.json names, and remove any override or patch of them. `npm ls @colyseus/core` shows what is installed.",
  );
}
