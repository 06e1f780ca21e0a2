// Files in the MoPets format, with each of its documented keys in the shape that its manual shows.
import { expect, test } from "vitest";
import { buildCatalog } from "../../server/content/catalog.ts";
import { contentOf } from "../content/loading.js";
import { said, slay, staged } from "./stage.js";

const PETS = `
Pets:
  SunPear:
    booster-identifier: Orchard
    tags: Sun, Fruit
    item-info:
      name: '&6Sun Pear'
      material: PEAR
      flags: [HIDE_ENCHANTS]
      enchantments:
        - LUCK:2
      lore:
        - '&7%tags%: %variable_{ripeness}%'
      data: 0
      unbreakable: true
    upgrades:
      cost-per-level: 100
      max-level: 12
      message:
        maxed-progress:
          - '&2Fully grown'
        progress:
          - '&8Growth %progress%'
    variables:
      - seeds -> 4
      - ripeness -> mellow
    actions:
      default:
        Dash: &dash
          requirements:
            - '[EVENT] ZOMBIE'
          event: PLAYER_KILLS
          else:
            - '[CHANCE -> 100] MESSAGE -> &7Only the undead count.'
          rewards:
            - '[CHANCE -> 50] EFFECT -> SPEED:8:1'
          cooldown_message: "&7Ripe in %cooldown_formatted%."
          cooldown_bypass: false
          cooldown: 5
      boosters:
        harvest:
          boosted: EXPERIENCE
          boost: 0.02
          applicator: MINECRAFT
          multiplier: BOOST_PER_LEVEL
          type: PERSONAL
  Cancelled:
    Dash:
      <<: *dash
      cancel_action: true
  Counter:
    variables:
      - 'notches -> 0'
      - 'rank -> novice'
    actions:
      default:
        Notch:
          event: PLAYER_KILLS
          rewards: '[CHANCE] SET_VARIABLE -> notches::%math_1+%variable_{notches}%%'
        Promote:
          event: PLAYER_ATTACK
          requirements: ['[EVAL] %variable_{notches}% > 999', '[EVAL] %variable_{rank}% equals novice']
          rewards: '[CHANCE] MESSAGE -> &6A veteran at last. && SET_VARIABLE -> rank::veteran'
        Mend:
          event: PLAYER_KILLS
          requirements: '[EVAL] %variable_{rank}% equals veteran'
          rewards: '[CHANCE -> 50] MESSAGE -> &aHealing. && EFFECT -> REGENERATION::1.5::2'
  Diary:
    Leave: { event: PET_DISMISS, rewards: '[CHANCE] SET_VARIABLE -> left::%player%' }
  Sweet:
    item-info: { name: '&dSweet', lore: '&7Sticky.', unbreakable: true, enchantments: [MENDING] }
`;

test("a pet keyed by code is an item-bound companion with linear levels, tags and a styled item", () => {
  const { world, ana } = staged(PETS);
  const { pet } = ana.summon("SunPear", { level: 3 });
  const { species } = buildCatalog(world.content);
  expect(species.find(({ id }) => id === "companion/sunpear")).toMatchObject({
    name: "Sun Pear",
    binding: "item",
    tags: ["Sun", "Fruit"],
    maxLevel: 12,
  });
  const details = world.admin(`/petadmin xp ${pet.id} 100`).pet;
  expect([details.xpToNext, ana.player.attributes.experience]).toEqual([300, expect.closeTo(0.06)]);
  expect(details.item).toMatchObject({
    material: "PEAR",
    name: [{ text: "Sun Pear", color: "#ffaa00" }],
    enchantments: [{ name: "LUCK", level: 2 }],
  });
  expect(details.tooltip.slice(-3)).toEqual(["Sun, Fruit: mellow", "Unbreakable", "Growth ■■■□□□□□□□"]);
  expect(world.admin(`/petadmin max ${pet.id}`).pet.tooltip.at(-1)).toBe("Fully grown");
});

test("an entry with only item-info is a plain item", () => {
  const { items, species } = buildCatalog(staged(PETS).world.content, "de");
  expect(species.some(({ id }) => id.includes("sweet"))).toBe(false);
  const { name, info } = items.find(({ id }) => id === "Sweet");
  expect([name, info.lore.map(([{ text }]) => text)]).toEqual(["Sweet", ["Sticky.", "Mending 1", "Unzerbrechlich"]]);
});

test("an action speeds up half of the zombie kills, then waits; other kills get its else", () => {
  const { world, ana } = staged(PETS);
  ana.summon("SunPear");
  for (const type of ["straw", "zombie", "zombie"]) slay(ana, type);
  expect(said(ana)).toEqual(["Only the undead count.", "Ripe in 5s."]);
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
  expect([hunt(buyer, 300), buyer.owner.pets.get(id).variables]).toEqual([[], { notches: "1000" }]);

  expect(hunt(buyer, 1)[0]).toBe("A veteran at last.");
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
  expect(species.get("companion/zombie").script).toBeUndefined();
});
