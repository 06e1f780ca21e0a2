// A real game behind one of the serializers, with clients that decode as the Colyseus SDK does.
import { EventEmitter } from "node:events";
import { ClientState, Protocol } from "@colyseus/core";
import { SchemaSerializer as SdkSerializer } from "@colyseus/sdk";
import { unpack } from "msgpackr";
import { expect, onTestFinished, vi } from "vitest";
import { SERIALIZERS } from "../../server/replication/encodings.ts";
import { tick } from "../../server/survival/tick.ts";
import { EVENTS_MESSAGE } from "../../shared/protocol/connection.ts";
import { WorldState } from "../../shared/protocol/state.ts";
import { TICK_MS } from "../../shared/rules/time.ts";
import { testWorld } from "../support/world.js";

export const MAP_NAMES = ["players", "pets", "mounts", "mobs", "drops"];

/** The stock decoder complains to the console and carries on, so any complaint fails the test. */
function forbidWarnings() {
  for (const level of ["warn", "error"]) {
    const spy = vi.spyOn(console, level).mockImplementation((...words) => {
      throw new Error(`The decoder complained: ${words[0]}`);
    });
    onTestFinished(() => spy.mockRestore());
  }
}

/** A test world that replicates after every tick, and then calls `afterTick`. */
export function stage({ encoding = "direct", caps, crowds, afterTick, ...options } = {}) {
  forbidWarnings();
  const world = testWorld(options);
  const { game } = world;
  const serializer = new SERIALIZERS[encoding]({ game, caps, crowds, ownerOf: (client) => client.owner });
  serializer.reset(new WorldState());
  const screens = new Set();
  const players = new Set();
  const clock = () => ({ sNow: game.tick * TICK_MS });

  world.tick = (count = 1) => {
    for (let done = 0; done < count; done++) {
      world.clock.now += TICK_MS;
      for (const player of players) player.beforeTick();
      tick(game, world.clock.now);
      for (const screen of screens) screen.frames = [];
      const clients = [...screens].map(({ client }) => client);
      serializer.applyPatches(clients, undefined, clock());
      if (game.pets.journal.waiters.size > 0) world.save();
      afterTick?.(screens);
    }
  };
  /** Given the screen of a connection that dropped, it reconnects with the state that it still holds. */
  world.connect = (player, screen = new Screen(player, serializer.handshake())) => {
    const raw = (frame) => screen.receive(frame);
    screen.client = {
      owner: player.owner,
      state: ClientState.JOINED,
      readyState: 1,
      ref: new EventEmitter(),
      raw,
      _inputBuffer: { ackSeq: 0 },
    };
    players.add(player);
    screens.add(screen);
    raw(serializer.getFullState(screen.client, clock()));
    return screen;
  };
  world.disconnect = (screen) => {
    serializer.forget(screen.client);
    screens.delete(screen);
  };
  /** Joins, goes to a place, and connects. */
  world.enter = (name, x = 0, z = 0) => {
    const player = world.join(name);
    world.admin(`/tp ${name} ${x} 0 ${z}`);
    return world.connect(player);
  };
  return Object.assign(world, { serializer });
}

class Screen {
  events = [];
  /** Those of the last tick. */
  frames = [];
  #sdk = new SdkSerializer();

  constructor(player, handshake) {
    this.player = player;
    this.#sdk.handshake(handshake, { offset: 0 });
  }

  get state() {
    return this.#sdk.getState();
  }

  get decoder() {
    return this.#sdk.decoder;
  }

  receive(sent) {
    const frame = Buffer.from(sent);
    this.frames.push(frame);
    const code = frame[0] & 0x1f;
    if (code === Protocol.ROOM_DATA) {
      expect(frame.toString("utf8", 2, 2 + EVENTS_MESSAGE.length)).toBe(EVENTS_MESSAGE);
      this.events.push(...unpack(frame.subarray(2 + EVENTS_MESSAGE.length)));
      return;
    }
    this.acknowledged = frame.readUInt32LE(5);
    this.#sdk[code === Protocol.ROOM_STATE ? "setState" : "patch"](frame, { offset: 9 });
  }

  heard(type) {
    return this.events.filter((event) => event.type === type);
  }

  keys(map) {
    return [...this.state[map].keys()].sort();
  }
}
