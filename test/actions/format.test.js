// Files in the MoPets format, with each of its documented keys in the shape that its manual shows.
import { expect, test } from "vitest";
import { buildCatalog } from "../../server/content/catalog.ts";
import { contentOf } from "../content/loading.js";
import { said, slay, staged } from "./stage.js";

const PETS = `
Pets:
  MagicApple:
    tags: Magic, Apple
    booster-identifier: ExampleBoost
    variables:
      - damage -> 15
      - rarity -> legendary
    upgrades:
      max-level: 10
      cost-per-level: 100
      message:
        progress:
          - '&7Progress: %progress%'
        maxed-progress:
          - '&aMAX LEVEL'
    item-info:
      material: GOLDEN_APPLE
      data: 0
      name: '&6Magic Apple'
      lore:
        - '&7%tags%: %variable_{rarity}%'
      unbreakable: true
      enchantments:
        - LUCK:2
      flags:
        - HIDE_ENCHANTS
    actions:
      boosters:
        mine_experience:
          multiplier: BOOST_PER_LEVEL
          type: PERSONAL
          applicator: MINECRAFT
          boosted: EXPERIENCE
          boost: 0.01
      default:
        SpeedBoost: &boost
          event: PLAYER_KILLS
          cooldown: 5
          cooldown_bypass: false
          cooldown_message: "&cWait %cooldown_formatted%!"
          requirements:
            - '[EVENT] ZOMBIE'
          rewards:
            - '[CHANCE -> 50] EFFECT -> SPEED:5:1'
          else:
            - '[CHANCE -> 100] MESSAGE -> &cRequirements not met.'
  Cancelled:
    SpeedBoost:
      <<: *boost
      cancel_action: true
  Counter:
    variables:
      - 'kills -> 0'
      - 'regeneration_ability -> no'
    actions:
      default:
        KillsCounter:
          event: PLAYER_KILLS
          rewards:
            - '[CHANCE -> 100] SET_VARIABLE -> kills::%math_%variable_{kills}%+1%'
        RegenerationAbilityChecker:
          event: PLAYER_ATTACK
          requirements:
            - '[EVAL] %variable_{regeneration_ability}% equals no'
            - '[EVAL] %variable_{kills}% >= 1000'
          rewards:
            - '[CHANCE -> 100] SET_VARIABLE -> regeneration_ability::yes && MESSAGE -> &a&lUNLOCKED! &eRegeneration.'
        RegenerationAbility:
          event: PLAYER_KILLS
          requirements:
            - '[EVAL] %variable_{regeneration_ability}% equals yes'
          rewards:
            - '[CHANCE -> 50] EFFECT -> REGENERATION::3.5::2 && MESSAGE -> &aHealing.'
  Diary:
    Leave: { event: PET_DISMISS, rewards: '[CHANCE] SET_VARIABLE -> left::%player%' }
  Sweet:
    item-info: { name: '&dSweet', lore: '&7Sticky.', unbreakable: true, enchantments: [MENDING] }
`;

test("a pet keyed by code is an item-bound companion with linear levels, tags and a styled item", () => {
  const { world, ana } = staged(PETS);
  const { pet } = ana.summon("MagicApple", { level: 3 });
  const { species } = buildCatalog(world.content);
  expect(species.find(({ id }) => id === "companion/magicapple")).toMatchObject({
    name: "Magic Apple",
    binding: "item",
    tags: ["Magic", "Apple"],
    maxLevel: 10,
  });
  const details = world.admin(`/petadmin xp ${pet.id} 100`).pet;
  expect([details.xpToNext, ana.player.attributes.experience]).toEqual([300, expect.closeTo(0.03)]);
  expect(details.item).toMatchObject({
    material: "GOLDEN_APPLE",
    name: [{ text: "Magic Apple", color: "#ffaa00" }],
    enchantments: [{ name: "LUCK", level: 2 }],
  });
  expect(details.tooltip.slice(-3)).toEqual(["Magic, Apple: legendary", "Unbreakable", "Progress: ■■■□□□□□□□"]);
  expect(world.admin(`/petadmin max ${pet.id}`).pet.tooltip.at(-1)).toBe("MAX LEVEL");
});

test("an entry with only item-info is a plain item", () => {
  const { items, species } = buildCatalog(staged(PETS).world.content, "de");
  expect(species.some(({ id }) => id.includes("sweet"))).toBe(false);
  const { name, info } = items.find(({ id }) => id === "Sweet");
  expect([name, info.lore.map(([{ text }]) => text)]).toEqual(["Sweet", ["Sticky.", "Mending 1", "Unzerbrechlich"]]);
});

test("SpeedBoost speeds up half of the zombie kills, then waits; other kills get its else", () => {
  const { world, ana } = staged(PETS);
  ana.summon("MagicApple");
  for (const type of ["straw", "zombie", "zombie"]) slay(ana, type);
  expect(said(ana)).toEqual(["Requirements not met.", "Wait 5s!"]);
  let boosts = 0;
  for (let round = 0; round < 200; round++) {
    world.clock.now += 5000;
    ana.player.effects.clear();
    slay(ana, "zombie");
    if (ana.player.effects.get("speed")?.amplifier === 1) boosts++;
  }
  expect(boosts / 200).toBeCloseTo(0.5, 1);
});

test("with cancel_action, its event does not run it", () => {
  const { ana } = staged(PETS);
  const { pet } = ana.summon("Cancelled");
  slay(ana, "straw");
  slay(ana, "zombie");
  expect([said(ana), pet.cooldowns]).toEqual([[], {}]);
});

test("the kill counter unlocks regeneration at 1,000 kills, across a restart and a change of owner", () => {
  const { world, ana } = staged(PETS);
  const hunt = (who, kills) => {
    for (let done = 0; done < kills; done++) slay(who, "post");
    return said(who);
  };
  ana.summon("Counter");
  expect(hunt(ana, 400)).toEqual([]);
  world.restart();
  const [seller, buyer] = [world.join("Ana"), world.join("Ben")];
  expect(hunt(seller, 300)).toEqual([]);
  seller.do("/pet dismiss");
  const { x, y, z } = world.game.drops.get(seller.do("/drop 0").drop);
  seller.leave();
  world.admin(`/tp Ben ${x} ${y} ${z}`);
  world.until(() => buyer.owner.pets.size === 1);
  const { id } = buyer.do("/pet summon counter").pet;
  expect([hunt(buyer, 300), buyer.owner.pets.get(id).variables]).toEqual([[], { kills: "1000" }]);

  expect(hunt(buyer, 1)[0]).toBe("UNLOCKED! Regeneration.");
  const later = hunt(buyer, 1000);
  expect([new Set(later), later.length / 1000]).toEqual([new Set(["Healing."]), expect.closeTo(0.5, 1)]);
  expect(buyer.player.effects.get("regeneration").amplifier).toBe(2);
});

test("what a pet notes as it goes home for a trade goes with it", () => {
  const { world, ana } = staged(PETS);
  const ben = world.join("Ben");
  const { id } = ana.summon("Diary").pet;
  ana.do("/trade invite Ben");
  ben.do("/trade accept Ana");
  const { revision } = ana.do("/trade pet diary").trade;
  for (const who of [ana, ben]) who.do(`/trade confirm ${revision}`);
  world.crash();
  expect(world.join("Ben").owner.pets.get(id).variables).toEqual({ left: "Ana" });
});

test("codes stand at the top level too, in a file of any name, and script keys work in any species file", () => {
  const { species } = contentOf({
    "pet-types/companion/my pets (2).yml": "Lucky-Cat:\n  tags: [Cute]\n_Template:\n  tags: x\nWolf:\n  tags: Wild",
    "pet-types/collector/fox.json": { exp: { PLAYER_KILLS: ["ALL -> 1"] } },
  });
  expect(species.get("companion/lucky_cat")).toMatchObject({ name: "Lucky Cat", code: "Lucky-Cat" });
  expect(species.get("companion/wolf")).toMatchObject({
    tags: ["Wild"],
    binding: "account",
    fragment: { mob: "wolf" },
  });
  expect(species.get("collector/fox").progression.curve).toBe("exponential");
  expect([...species.get("collector/fox").script.byEvent.keys()]).toEqual(["PLAYER_KILLS"]);
  expect(species.get("collector/duck").script).toBeUndefined();
});
