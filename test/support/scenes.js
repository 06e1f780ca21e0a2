// Set-ups that the rule tests share. The sandbox is flat, and a new player stands at the origin, facing +z.
import { testWorld } from "./world.js";

/** Mobs with round numbers, which stay where they are put. */
const MOBS = {
  post: { temper: "still", health: 1000 },
  straw: { temper: "still", health: 5, lootTable: "one_bone" },
  plated: { temper: "still", health: 1000, armor: 0.5 },
  briar: { temper: "still", health: 1000, thorns: 3 },
  biter: { temper: "hostile", health: 100_000, speed: 0.001, attack: { damage: 1, range: 4 } },
  slayer: { temper: "hostile", health: 100_000, speed: 0.001, sightRange: 4, attack: { damage: 5000, range: 4 } },
  brawler: { temper: "still", health: 100_000, attack: { damage: 10, range: 4 } },
  ogre: { temper: "still", health: 100_000, attack: { damage: 5000, range: 4 } },
};

const FILES = {
  "mobs/scenes.json": MOBS,
  "loot-tables/one_bone.json": { Container: { Type: "Single", Item: { ItemId: "Ingredient_Bone" } } },
};

/** A world with those mobs, and Ana in it. */
export function scene({ files, ...options } = {}) {
  const world = testWorld({ ...options, files: { ...FILES, ...files } });
  return { world, ana: world.join("Ana") };
}

/** Fills every empty carrying slot with full stacks of Mud. */
export function fillInventory({ world, name, player }) {
  const empty = player.owner.bag.slots.slice(0, 36).filter((stack) => !stack).length;
  world.admin(`/give ${name} Mud ${empty * 64}`);
}

export function onGround(world, itemId) {
  return [...world.game.drops].reduce((sum, { stack }) => sum + (stack.itemId === itemId ? stack.quantity : 0), 0);
}

/** The damage numbers shown for one creature's blows. */
export function blowsBy(world, { key }) {
  return world.announced.filter((event) => event.type === "damage" && event.attacker === key);
}

/** Kills a player with a fall, and returns as they land. */
export function kill({ world, player }) {
  Object.assign(player, { y: world.game.terrain.restingY(player) + 1, peakY: 400 });
  world.until(() => player.health === 0);
}

export function mine(who, x, y, z) {
  who.do(`/mine ${x} ${y} ${z}`);
  return who.world.until(() => !who.player.mining);
}
