import { describe, expect, test } from "vitest";
import { blankOwner, learnOfOwner } from "../../client-sdk/knowledge.ts";
import { buildCatalog } from "../../server/content/catalog.ts";
import { OwnerFeed } from "../../server/pets/owner-feed.ts";
import { BOND_TIERS, STARTING_BOND } from "../../shared/rules/bond.ts";
import { replayPicks } from "../../shared/rules/skills.ts";
import { contentWith, testWorld } from "../support/world.js";
import { contentOf, faultsOf, warningsOf } from "./loading.js";

const tree = (skills, rest) => ({ "skill-trees/own.json": { skills, ...rest } });
const pet = (file, name = "own") => ({ [`pet-types/combat/${name}.json`]: file });
const into = (...names) => ({ evolutions: names.map((name) => ({ into: name })) });

test.each([
  ['no skill "bitte". Did you mean "bite"', tree({ bite: {}, maul: { requires: ["bitte"] } })],
  ["leads back to it", tree({ a: { requires: ["b"] }, b: { requires: ["a"] } })],
  ["exclude each other", tree({ a: { excludes: ["b"] }, b: {}, c: { requires: ["a", "b"] } })],
  ["drawn over a", tree({ a: { column: 1 }, b: { column: 1.5 } })],
  ["must begin with a letter", tree({ 7: {} })],
  ["at most 64 skills", tree(Object.fromEntries(Array.from({ length: 65 }, (_, index) => [`s${index}`, {}])))],
  ["does nothing", { ...tree({}, { abilities: { zap: {} } }), ...pet({ skillTree: "own" }, "user") }],
  ['no skill tree "figther". Did you mean "fighter"', pet({ skillTree: "figther" })],
  ['no species "combat/hund". Did you mean "hound"', pet(into("hund"))],
  ["another of its kind", pet(into("mount/horse"))],
  ["listed twice", pet(into("rat", "combat/Rat"))],
  ["combat/own > combat/own", pet(into("own"))],
  ["combat/own > combat/rat > combat/own", { ...pet(into("rat")), ...pet(into("own"), "rat") }],
  ['no item "Gold"', pet({ evolutions: [{ into: "rat", items: { Gold: 1 } }] })],
])("a located fault: %s", (cause, files) => {
  expect(() => contentWith(files)).toThrow(new RegExp(`own\\.json:1:\\d{2,}.*${cause}`));
});

test.each([
  ["only goes up to level 10", pet({ evolutions: [{ into: "rat", level: 11 }] })],
  ["cannot evolve into it", pet(into("mole"))],
  ["can never cast this", pet({ abilities: { zap: { level: 11, rewards: ["[CHANCE] DAMAGE -> 1"] } } })],
  ["does nothing to PET", pet({ abilities: { zap: { rewards: ["[CHANCE] EFFECT:PET -> speed::3"] } } })],
  [
    "does nothing to ENEMIES",
    pet({ actions: { default: { hi: { event: "TIMER", rewards: ["[CHANCE] MESSAGE:ENEMIES -> hi"] } } } }),
  ],
  ["No pet eats Dirt", pet({ favouriteFoods: ["Dirt"] })],
  ["nothing is unlocked", { ...tree({ a: { abilities: ["zap"] } }), ...pet({ skillTree: "own" }) }],
])("a warning: %s", (cause, files) => {
  expect(JSON.stringify(warningsOf(files))).toContain(cause);
});

test("a tree that names no places is laid out below its prerequisites, and exclusion holds both ways", () => {
  const files = tree({ c: { requires: ["a", "b"] }, a: {}, b: { requires: ["a"] }, d: { excludes: ["B"] } });
  const { skills } = contentOf(files).skillTrees.get("own");
  const places = skills.map(({ id, row, column, excludes }) => `${id} ${row},${column} ${excludes}`.trim());
  expect(places).toEqual(["c 2,0", "a 0,0", "b 1,0 d", "d 0,1 b"]);
});

test("when a tree changes, the picks that it no longer allows are free points, and come back with it", () => {
  const world = testWorld();
  const ana = world.join();
  ana.summon("hound", { level: 6 });
  for (const skill of ["thick_hide", "ferocity", "precision"]) ana.do(`/pet learn hound ${skill}`);
  const state = () => [ana.do("/pet skills hound").pet.skills, ana.owner.attributes.critChance];
  const learned = state();
  expect(learned).toEqual([{ points: 0, ranks: { thick_hide: 1, ferocity: 1, precision: 1 } }, 0.03]);
  world.reload({ "skill-trees/fighter.json": { skills: { ferocity: { level: 7 } } } });
  expect(state()).toEqual([{ points: 2, ranks: { thick_hide: 1 } }, 0]);
  world.reload({});
  expect(state()).toEqual(learned);
});

test("a pet whose item is picked up by another player keeps half its bond", () => {
  const world = testWorld();
  const [ana, ben] = [world.join("Ana"), world.join("Ben")];
  const { id } = ana.give("fox");
  const drop = world.game.drops.get(ana.do(`/drop ${ana.slotOf(id)}`).drop);
  ana.leave();
  world.admin(`/tp Ben ${drop.x} ${drop.y} ${drop.z}`);
  world.until(() => ben.owner.pets.has(id));
  expect(ben.owner.pets.get(id).bond).toBe(125);
});

describe("the shipped content", () => {
  const content = contentOf();

  test.each([...content.skillTrees.values()])("no pet can have all of the tree $id, even of one side", (each) => {
    const greedy = each.skills.flatMap(({ id, ranks }) => Array(ranks).fill(id));
    const spent = (level) => replayPicks(each, level, greedy).counted.length;
    expect([spent(50) < spent(1000), spent(1000) < greedy.length]).toEqual([true, true]);
  });

  test("time alone never reaches a tier with a bonus", () => {
    const { perMinute, hungerPerMinute } = content.config.bond;
    const { from } = BOND_TIERS.find(({ bonus }) => bonus > 0);
    expect(STARTING_BOND + (100 / hungerPerMinute) * perMinute).toBeLessThan(from);
  });

  test("each starter pet has the bond for its first evolution after five minutes and a favourite food", () => {
    const { perMinute, hungerPerMinute, hungryAt, favouriteMultiplier } = content.config.bond;
    expect(5 * hungerPerMinute).toBeGreaterThanOrEqual(hungryAt);
    for (const { item } of content.config.starterKit) {
      const { evolutions, favouriteFoods } = content.species.get(content.items.get(item).species);
      const fed = content.items.get(favouriteFoods[0]).petFood.bond * favouriteMultiplier;
      expect(STARTING_BOND + 5 * perMinute + fed).toBeGreaterThanOrEqual(evolutions[0].bond);
    }
  });

  test("every tree's ability acts once it is learned", () => {
    const mobs = { thug: { temper: "hostile", health: 1e6, speed: 0.001, attack: { damage: 0.001 } } };
    const world = testWorld({ files: { "mobs/own.json": mobs } });
    const ana = world.join();
    world.admin("/tp Ana 0.5 0 0.5");
    world.mob("thug", 0.5, 0, 1.5);
    for (const { id, skills } of content.skillTrees.values()) {
      const species = [...content.species.values()].find(({ skillTree }) => skillTree?.id === id);
      for (const skill of skills.filter(({ abilities }) => abilities.length > 0)) {
        const { pet } = ana.summon(species.id, { level: skill.level });
        for (const name of [...skill.requires, skill.id]) ana.do(`/pet learn ${pet.id} ${name}`);
        ana.player.health = 50;
        ana.do(`/pet cast ${skill.abilities[0]}`);
        expect(world.announced.findLast(({ type }) => type === "cast").targets).not.toEqual([]);
      }
    }
  });

  test("the catalog words trees, their abilities and the way to an evolved species in the reader's language", () => {
    const { skillTrees, species } = buildCatalog(content, "de");
    const mallard = species.find(({ id }) => id === "collector/mallard");
    expect(skillTrees.find(({ id }) => id === mallard.skillTree).skills[0].name).toBe("Feine Nase");
    expect([mallard.abilities[0].name, mallard.evolutions.length]).toEqual(["Erste Hilfe", 2]);
    expect(mallard.howToGet).toEqual([expect.stringContaining("Stufe 5")]);
  });
});

test("a party that is too large is told so, and no more", () => {
  const [fault] = faultsOf({ "config.json": { activePets: { collector: 4, combat: 3 } } });
  expect(fault).toMatch(/activePets must add up to at most 7, as a party is 8 pets with the mount\.$/);
});

test("a variant that only the first form defines shows and counts in every later one, and is never rolled there", () => {
  const gold = { chance: 0.5, look: { colors: ["#ffd700"] }, bonuses: { maxHealth: 7 } };
  const files = { ...pet({ ...into("mid"), variants: { gold } }), ...pet(into("lynx"), "mid") };
  const world = testWorld({ files });
  const ana = world.join();
  const { id } = world.admin("/petadmin givevariant Ana own gold").pet;
  ana.do(`/pet evolve ${id}`);
  const { variant, powers } = ana.do(`/pet evolve ${id}`).pet;
  expect([variant, powers]).toEqual(["gold", [expect.objectContaining({ attribute: "maxHealth", value: 7 })]]);
  const { look, variants } = world.content.species.get("combat/lynx");
  expect(variants.at(-1)).toMatchObject({ id: "gold", chance: 0, look: { ...look, colors: ["#ffd700"] } });
  expect(contentOf().species.get("combat/lynx").variants).toHaveLength(variants.length - 1);
});

test("time together sends a client three numbers, and the whole pet only with a new tier", () => {
  const boosters = { Luck: { boosted: "lootLuck", boost: 0.2 } };
  const world = testWorld({ files: pet({ "booster-identifier": "luck", actions: { boosters } }) });
  const ana = world.join();
  const { id } = ana.summon("own").pet;
  world.admin(`/petadmin bond ${id} 398`);
  const [feed, known] = [new OwnerFeed(world.game.pets, ana.owner), blankOwner("", "")];
  const sentIn = (seconds) => {
    world.seconds(seconds);
    const events = [];
    feed.drainInto(events);
    for (const event of events) learnOfOwner(known, event);
    return events.map(({ type }) => type).filter((type) => type.startsWith("pet"));
  };
  sentIn(0);
  expect([sentIn(30), known.pets.get(id)]).toMatchObject([["petBond"], { bond: 399, hunger: 2 }]);
  expect([sentIn(30), known.pets.get(id)]).toMatchObject([["pet"], { bond: 400, hunger: 4 }]);
});
