// Ways to measure what a pet does for a player. Each acts in the ticked world and returns what came of it.
import { testWorld } from "../support/world.js";

/** Ana, alone at the origin of the sandbox, with one pet out if a species is named. */
export function scene(species, { level, stats, ...options } = {}) {
  const world = testWorld(options);
  const ana = world.join("Ana");
  const body = species && ana.summon(species, { level, stats });
  // A combat pet's own blows would spoil the count.
  if (body?.species.kind === "combat") ana.do("/combatpet stance passive");
  return { world, ana, body };
}

export function wield(ana, item) {
  ana.world.admin(`/give ${ana.name} ${item}`);
  ana.do(`/hold ${ana.slotOf(item)}`);
}

/** The health that a dummy loses to each of `count` attacks. A bare fist does 5. */
export function blows(ana, count = 1) {
  const { world } = ana;
  const dummy = world.mob("test_dummy", 1, 0, 0);
  return Array.from({ length: count }, () => {
    const before = dummy.health;
    world.seconds(ana.do(`/attack ${dummy.key}`).cooldownSeconds);
    return Math.round((before - dummy.health) * 1000) / 1000;
  });
}

/** The health lost to a mob's first attack, and the mob. */
export function attackedBy({ world, player }, type) {
  const before = player.health;
  const mob = world.mob(type, 1, 0, 0);
  world.until(() => world.announced.some((event) => event.attacker === mob.key));
  return { lost: before - player.health, mob };
}

export function healthLost({ player }, during) {
  const before = player.health;
  during();
  return before - player.health;
}

/** A fall hurts for 5 a block beyond the first 3. */
export function fall(ana, blocks) {
  return healthLost(ana, () => {
    ana.world.admin(`/tp ${ana.name} 0 ${blocks} 0`);
    ana.world.until(() => ana.player.y === 0);
  });
}

/** Lava hurts for 20 a second. */
export function standInLava(ana, seconds) {
  return healthLost(ana, () => {
    ana.world.fill("Lava", [-1, 0, -1], [1, 0, 1]);
    ana.world.seconds(seconds);
  });
}

/** Players walk 4.5 blocks a second, and sprint 7. */
export function blocksMoved(ana, seconds, input = {}) {
  const from = ana.player.x;
  ana.move({ moveX: 1, ...input }, seconds);
  return ana.player.x - from;
}

/** Breaks one natural block, and returns the seconds that it took. */
export function mine(ana, block) {
  const { world } = ana;
  world.fill(block, [0, 2, 0]);
  const [before, start] = [ana.heard("mined").length, world.clock.now];
  ana.do("/mine 0 2 0");
  world.until(() => ana.heard("mined").length > before, 120);
  return (world.clock.now - start) / 1000;
}

/** Puts a pet's item in a new chest beside the origin, and returns the command that takes it out. */
export function stow(ana, pet) {
  ana.world.fill("Chest", [2, 0, 0]);
  const { slots } = ana.do(`/chest put 2 0 0 ${ana.slotOf(pet.id)}`);
  return `/chest take 2 0 0 ${slots.find(({ petId }) => petId === pet.id).slot}`;
}

export function fillInventory({ world, name, player }) {
  world.admin(`/give ${name} Glider ${player.owner.bag.slots.slice(0, 36).filter((stack) => !stack).length}`);
}

export function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}

/** How many standard deviations `hits` in `tries` lies from a chance. */
export function deviations(hits, tries, chance) {
  return Math.abs(hits - tries * chance) / Math.sqrt(tries * chance * (1 - chance));
}
