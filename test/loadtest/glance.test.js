import { Protocol } from "@colyseus/core";
import { expect, test } from "vitest";
import { Glance } from "../../loadtest/bots/glance.ts";
import { STATE_HEADER_BYTES } from "../../loadtest/bots/link.ts";
import { CODE_MASK } from "../../loadtest/bots/tally.ts";
import { stage } from "../replication/stage.js";

const FILES = { "worlds/sandbox.json": { spawns: { cow: 1 }, mobsPerPlayer: 3, mobRespawnSeconds: 0.5 } };
const placesOf = (mobs) => Object.fromEntries([...mobs].map(([key, { x, y, z }]) => [key, [x, y, z]]));

test.for(["direct", "stock"])("a light bot reads what the SDK reads from the %s encoding", (encoding) => {
  const world = stage({ encoding, files: FILES });
  const bo = world.enter("Bo", 5);
  const ana = world.enter("Ana");
  const { key } = ana.player.player;
  const glance = new Glance(key);
  const read = (frame) => (frame[0] & CODE_MASK) !== Protocol.ROOM_DATA && glance.read(frame, STATE_HEADER_BYTES);
  ana.frames.forEach(read);
  const receive = ana.receive.bind(ana);
  ana.receive = (frame) => {
    read(Buffer.from(frame));
    receive(frame);
  };
  bo.player.summon("collector/fox");
  ana.player.summon("mount/horse");
  ana.player.input = { moveX: 1 };

  const counts = new Set();
  for (let tick = 0; tick < 200; tick++) {
    world.tick();
    const { x, y, z, health, mount } = ana.state.players.get(key);
    expect({ ...glance.self }).toEqual({ x, y, z, health, mount });
    expect(placesOf(glance.mobs)).toEqual(placesOf(ana.state.mobs));
    expect([...glance.players].sort()).toEqual(ana.keys("players"));
    counts.add(`${glance.players.size} players, ${glance.mobs.size > 0 ? "mobs" : "no mobs"}`);
  }
  expect([...counts]).toEqual(expect.arrayContaining(["2 players, mobs", "1 players, mobs"]));
});
