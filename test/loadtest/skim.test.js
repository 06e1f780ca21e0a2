import { Decoder, Encoder, StateView } from "@colyseus/schema";
import { expect, test } from "vitest";
import { allowSkimming, skimming } from "../../loadtest/skim.ts";
import { MobState, PetState, PlayerState, WorldState } from "../../shared/protocol/state.ts";

test("a skimming bot misses the movement of pets and other players, and nothing else", () => {
  allowSkimming();
  const state = new WorldState();
  const encoder = new Encoder(state);
  const view = new StateView();
  const entities = [
    ["players", "self", new PlayerState()],
    ["players", "other", new PlayerState()],
    ["pets", "pet", new PetState()],
    ["mobs", "mob", new MobState()],
  ];
  for (const [map, key, entity] of entities) {
    state[map].set(key, entity.assign({ x: 1, y: 1, z: 1, yaw: 0, health: 1 }));
    view.add(entity);
  }
  const seen = new WorldState();
  const decoder = new Decoder(seen);
  const patch = () => {
    const cursor = { offset: 0 };
    encoder.encode(cursor);
    decoder.decode(encoder.encodeView(view, cursor.offset, cursor));
    encoder.discardChanges();
  };
  patch();

  const moved = { x: 2, y: 3, z: 4, yaw: Math.PI, health: 5 };
  for (const [, , entity] of entities) entity.assign(moved);
  skimming(seen.players.get("self"), patch);
  const unmoved = { x: 1, y: 1, z: 1, yaw: 0, health: 5 };
  expect(entities.map(([map, key]) => seen[map].get(key).toJSON())).toMatchObject([moved, unmoved, unmoved, moved]);
});
