// Loading content is the slow part, so each test file keeps all its pets in one data file.
import { stringify } from "yaml";
import { scene } from "../support/scenes.js";

/** `pets` is YAML text, or pets by code. */
export function staged(pets, { files, ...options } = {}) {
  const text = typeof pets === "string" ? pets : stringify(pets);
  return scene({ ...options, files: { "pet-types/companion/test.yml": text, ...files } });
}

/** An action whose lines always fire. */
export function on(event, ...rewards) {
  return { event, rewards: rewards.map((reward) => (reward.startsWith("[") ? reward : `[CHANCE] ${reward}`)) };
}

export function petWith(actions, rest = {}) {
  return { ...rest, actions: { default: actions } };
}

/** The scripts' messages to a player since this was last asked. */
export function said({ owner }) {
  return owner.outbox.splice(0).flatMap((event) => (event.type === "message" ? [event.text] : []));
}

/** Kills a new mob with a real blow. */
export function slay({ world, player, ...who }, type = "straw") {
  const mob = world.mob(type, player.x, player.y, player.z + 2);
  mob.health = 0.1;
  player.attackReadyTick = 0;
  const result = world.answer(world.submit({ ...who, player }, "attack", { mob: mob.key }));
  if (!result.ok) throw new Error(result.text);
  return mob;
}
