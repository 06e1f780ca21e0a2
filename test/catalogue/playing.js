// Gets every species, scroll and currency from the shipped spawn tables, loot, chests and trader. What only takes time
// is cut short: mobs and traders come sooner, players teleport and are healed, every blow kills, and whoever finds a
// companion's first fragment is given the rest. No chance or weight is changed.
import { expect, test } from "vitest";
import { itemSources } from "../../server/content/sources.ts";
import { setSlot } from "../../server/pets/bag/bag.ts";
import { teleport } from "../../server/survival/players.ts";
import { contentWith, testWorld } from "../support/world.js";

const content = contentWith();
const { currency } = content.trader;
const SPECIES = [...content.species.values()];
const SCROLLS = [...content.items.values()]
  .filter(({ scroll, resetsSkills }) => scroll || resetsSkills)
  .map(({ id }) => id);
/** By the item that leads to it: the species, or the item itself. */
const GOALS = new Map([
  ...SPECIES.map(({ id, itemId, fragment }) => [fragment?.itemId ?? itemId, id]),
  ...[...SCROLLS, currency].map((id) => [id, id]),
]);
const PARTY = 12;

/** Makes use of whatever is new, and throws everything away but the emeralds. */
function unpack(someone, obtained) {
  const { world, owner, name } = someone;
  for (const [slot, stack] of owner.bag.slots.entries()) {
    if (!stack) continue;
    const goal = GOALS.get(stack.itemId);
    const species = !obtained.has(goal) && content.species.get(goal);
    if (species?.fragment) {
      world.admin(`/give ${name} ${stack.itemId} ${species.fragment.required - 1}`);
      someone.do(`/companion unlock ${goal}`);
    } else if (species && someone.do(`/use ${slot}`).action === "charging") world.seconds(2);
    if (species) someone.do(`/pet delete ${someone.do(`/pet summon ${goal}`).pet.id}`);
    else if (stack.itemId !== currency) setSlot(owner, slot, null);
    if (goal) obtained.add(goal);
  }
}

function hunt(world, party) {
  for (const someone of party) {
    someone.player.health = 100;
    const mob = [...world.game.mobs].find(({ spawnedFor }) => spawnedFor === someone.player);
    if (!mob) continue;
    // Mid-column: a player is wider than a mob, and beside a trunk would be put on top of the tree.
    teleport(world.game, someone.player, { x: Math.floor(mob.x) + 0.5, y: mob.y, z: Math.floor(mob.z) + 0.5 });
    mob.health = 0.1;
    world.submit(someone, "attack", { mob: mob.key });
  }
  world.seconds(0.5);
  for (const { player } of party) teleport(world.game, player, { x: player.phase * 3, y: 0, z: 0 });
}

function* chestsOf({ terrain }) {
  const { radius } = terrain.settings;
  for (let x = 8 - radius; x < radius; x += 16) {
    for (let z = 9 - radius; z < radius; z += 16) {
      for (let y = -4; y < 20; y++) if (terrain.blockAt(x, y, z) === "Chest") yield { x, y, z };
    }
  }
}

function loot(someone, chest, isWanted) {
  teleport(someone.world.game, someone.player, { ...chest, z: chest.z - 0.5 });
  for (const { slot, itemId } of someone.request("openChest", chest).data.slots) {
    if (isWanted(itemId)) someone.request("takeFromChest", { ...chest, slot });
  }
}

function shop(someone, isWanted) {
  const { game } = someone.world;
  const trader = [...game.mobs].find(({ trade }) => trade);
  if (!trader) return;
  teleport(game, someone.player, trader);
  for (const { itemId } of someone.try(`/trader offers ${trader.key}`).data?.offers ?? []) {
    if (isWanted(itemId)) someone.try(`/trader buy ${trader.key} ${itemId}`);
  }
}

/** Plays one world until `goals` are met, or it is plain that they will not be. */
function play(id, goals, obtained) {
  const trader = id === "overworld" && { trader: { everySeconds: 10, staySeconds: 5 } };
  const world = testWorld({ world: id, files: { [`worlds/${id}.json`]: { mobRespawnSeconds: 0.05, ...trader } } });
  const party = Array.from({ length: PARTY }, (_, index) => world.join(`Player${index}`));
  const chests = chestsOf(world.game);
  const isWanted = (itemId) => GOALS.has(itemId) && (itemId === currency || !obtained.has(GOALS.get(itemId)));
  for (let round = 0; round < 5000 && goals.some((goal) => !obtained.has(goal)); round++) {
    hunt(world, party);
    const needsChests = goals.some((goal) => !obtained.has(goal) && !goal.startsWith("companion/"));
    const chest = needsChests && chests.next().value;
    if (chest) loot(party[0], chest, isWanted);
    if (round % 4 === 2 && round < 400) shop(party[0], isWanted);
    for (const someone of party) unpack(someone, obtained);
  }
}

/** Whatever has a recipe is crafted, from ingredients that are given if playing leads to them. */
function craft(hints, obtained) {
  const crafter = testWorld().join();
  for (const { id, makes, ingredients } of content.recipes.values()) {
    if (!GOALS.has(makes) || !Object.keys(ingredients).every((item) => hints.has(item))) continue;
    for (const [item, quantity] of Object.entries(ingredients)) crafter.world.admin(`/give Ana ${item} ${quantity}`);
    crafter.do(`/craft ${id}`);
    unpack(crafter, obtained);
  }
}

/** Levels and bond only take time. A cost is given if playing leads to it. */
function evolve(hints, obtained) {
  const raiser = testWorld().join();
  for (const id of obtained) {
    for (const { into, level, bond, items } of content.species.get(id)?.evolutions ?? []) {
      if (!Object.keys(items).every((item) => hints.has(item))) continue;
      const pet = raiser.give(id, { level });
      raiser.world.admin(`/petadmin bond ${pet.id} ${bond}`);
      for (const [item, quantity] of Object.entries(items)) raiser.world.admin(`/give Ana ${item} ${quantity}`);
      obtained.add(raiser.do(`/pet evolve ${pet.id} ${into}`).pet.species);
    }
  }
}

test("every species, scroll and currency can be obtained by playing the shipped worlds", { timeout: 120_000 }, () => {
  const hints = itemSources(content);
  const obtained = new Set();
  const worlds = ["end", "nether", "overworld"];
  for (const [index, id] of worlds.entries()) {
    const later = worlds.slice(index + 1).map((each) => content.worlds.get(each).name);
    const isLastChance = (item) => !later.some((name) => hints.get(item)?.join().includes(name));
    const isHere = (item) => hints.get(item)?.join().includes(content.worlds.get(id).name);
    const goals = [...GOALS].flatMap(([item, goal]) => (isHere(item) && isLastChance(item) ? goal : []));
    play(id, goals, obtained);
  }
  craft(hints, obtained);
  evolve(hints, obtained);
  const all = [...SPECIES.map(({ id }) => id), ...SCROLLS, currency];
  expect(all.filter((goal) => !obtained.has(goal))).toEqual([]);
  expect([SPECIES.length >= 145, SCROLLS.length]).toEqual([true, 10]);
});
