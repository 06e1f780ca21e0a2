// Each event is caused by playing, and heard by a pet that repeats what it was told.
import { describe, expect, test } from "vitest";
import { OWN_VOCABULARY } from "../../server/content/script/vocabulary.ts";
import { GLIDER_SLOT } from "../../shared/rules/slots.ts";
import { kill, mine, onGround } from "../support/scenes.js";
import { on, petWith, said, slay, staged } from "./stage.js";

const BLOCK = "%block% %block_x% %block_y% %block_z% %block_world%";
const ITEM = "%itemstack_amount% %itemstack_material%";
const give = (ana, item, quantity = 1) => {
  ana.world.admin(`/give Ana ${item} ${quantity}`);
  return ana.slotOf(item);
};
const edited = (ana, edit, line) => {
  ana.world.admin(`/petadmin ${edit}`);
  ana.do(line);
};
const feed = (ana, pet, bond) => {
  give(ana, "Food_Honey");
  edited(ana, `bond ${pet.id} ${bond} 50`, "/pet feed");
};
const glide = (ana) => {
  ana.do(`/use ${give(ana, "Glider")}`);
  ana.world.admin("/tp Ana 0 12 0");
  ana.move({ glide: true }, 1);
};
const rejoin = (ana, world = ana.world) => {
  ana.leave();
  return world.join("Ana");
};

/** By event: what its pet says, what is done, and what is then heard. */
const CASES = {
  BLOCK_BREAK: [BLOCK, (ana) => void mine(ana, 1, -1, 1), "Grass 1 -1 1 sandbox"],
  BLOCK_PLACE: [BLOCK, (ana) => void ana.do(`/place ${give(ana, "Dirt")} 2 0 2`), "Dirt 2 0 2 sandbox"],
  BLOCK_INTERACT: [BLOCK, (ana) => void ana.do("/touch 1 -1 0"), "Grass 1 -1 0 sandbox"],
  PLAYER_ATTACK: [
    "%entity_type% %entity_name% %entity_x% %entity_y% %entity_z% %entity_world%",
    (ana) => void ana.do(`/attack ${ana.world.mob("post", 1, 0, 2).key}`),
    "post Post 1 0 2 sandbox",
  ],
  PLAYER_ATTACKED: [
    "%entity_type% %damage%",
    ({ world, player }) => void (world.mob("biter", 0, 0, 2) && world.until(() => player.health < 100)),
    "biter 1",
  ],
  PLAYER_KILLS: ["%entity_type%", (ana) => void slay(ana), "straw"],
  PLAYER_DIE: ["%player%", kill, "Ana"],
  PLAYER_RESPAWN: ["%player_health%", (ana) => void (kill(ana) ?? ana.world.seconds(4)), "100"],
  ENTITY_INTERACT: [
    "%entity_type% %entity_name%",
    (ana) => void ana.do(`/interact ${ana.world.join("Ben").player.key}`),
    "player Ben",
  ],
  ITEM_CRAFT: [ITEM, (ana) => void (give(ana, "Ingredient_Grain", 6) && ana.do("/craft Food_Bread 2")), "2 Food_Bread"],
  ITEM_INTERACT: ["%itemstack_name%", (ana) => void ana.do(`/use ${give(ana, "Dirt")}`), "Dirt"],
  ITEM_CONSUME: [ITEM, (ana) => void ana.do(`/use ${give(ana, "Potion_Speed", 2)}`), "1 Potion_Speed"],
  ITEM_BREAK: [
    ITEM,
    (ana) => {
      glide(ana);
      ana.owner.bag.slots[GLIDER_SLOT] = { ...ana.owner.bag.slots[GLIDER_SLOT], wear: 399.9 };
      ana.move({ glide: true }, 1);
    },
    "1 Glider",
  ],
  ITEM_PICKUP: [ITEM, ({ world }) => void (world.drop("Ore_Iron", 3, 0, 0, 0) && world.seconds(1)), "3 Ore_Iron"],
  ITEM_DROP: [ITEM, (ana) => void ana.do(`/drop ${give(ana, "Dirt", 5)} 2`), "2 Dirt"],
  ITEM_HELD: [ITEM, (ana) => void ana.do(`/hold ${give(ana, "Dirt", 5)}`), "5 Dirt"],
  ITEM_UNHELD: [ITEM, (ana) => void ana.do("/move 0 20"), "1 Companion_Egg_Item_Unheld"],
  ITEM_SELECT: [ITEM, (ana) => void ana.do("/hold 5"), "0 Air"],
  ITEM_UNSELECT: [ITEM, (ana) => void ana.do("/hold 5"), "1 Companion_Egg_Item_Unselect"],
  PLAYER_EQUIP_PIECE: [ITEM, (ana) => void ana.do(`/use ${give(ana, "Armor_Iron")}`), "1 Armor_Iron"],
  PLAYER_UNEQUIP_PIECE: [
    ITEM,
    (ana) => void (ana.do(`/use ${give(ana, "Armor_Iron")}`) && ana.do("/move 36 9")),
    "1 Armor_Iron",
  ],
  PLAYER_JOIN: ["%world%", (ana) => rejoin(ana), "sandbox"],
  PLAYER_LEAVE: ["%world%", (ana) => ana.leave(), "sandbox"],
  PLAYER_CHANGE_WORLD: [
    "%from_world% %to_world%",
    (ana) => rejoin(rejoin(ana), ana.world.neighbour("end")),
    "sandbox end",
  ],
  PLAYER_COMMAND: ["%command%, %args_1%", (ana) => void ana.do("/hold 3"), "/hold 3, 3"],
  PLAYER_CHAT: ["%message%, %args_2%", (ana) => void ana.do("good dog"), "good dog, dog"],
  PLAYER_SPRINT: ["go", (ana) => ana.move({ moveX: 1, sprint: true }, 0.5), "go"],
  PLAYER_UNSPRINT: ["rest", (ana) => ana.move({ moveX: 1, sprint: true }, 0.5) ?? ana.move({ moveX: 1 }, 0.5), "rest"],
  PLAYER_SNEAK: ["hush", (ana) => ana.move({ sneak: true }, 0.5), "hush"],
  PLAYER_UNSNEAK: ["up", (ana) => ana.move({ sneak: true }, 0.5) ?? ana.move({}, 0.5), "up"],
  PLAYER_FLY: ["whee", glide, "whee"],
  PLAYER_UNFLY: ["down", (ana) => glide(ana) ?? ana.move({}, 0.5), "down"],
  PET_SUMMON: ["%code%", (ana) => void (ana.do("/pet dismiss") && ana.do("/use 0")), "PET_SUMMON"],
  PET_DISMISS: ["%pet_name%", (ana) => void ana.do("/pet dismiss"), "PET DISMISS"],
  PET_LEVELUP: ["%level% %exp%/%cost%", (ana, pet) => void ana.world.admin(`/petadmin xp ${pet.id} 130`), "2 30/200"],
  PET_PICKUP: [ITEM, ({ world }) => void (world.drop("Ore_Iron", 3, 8, 0, 0) && world.seconds(4)), "3 Ore_Iron"],
  PET_ATTACK: [
    "%entity_type% %damage%",
    (ana) => void (ana.do(`/attack ${ana.world.mob("post", 1, 0, 2).key}`) && ana.world.seconds(1)),
    "post 8",
  ],
  PET_KILLS: [
    "%entity_type%",
    (ana) => {
      slay(ana, "post");
      const mob = ana.world.mob("straw", 1, 0, 2);
      ana.player.attackReadyTick = 0;
      mob.health = 7;
      ana.do(`/attack ${mob.key}`);
      ana.world.until(() => mob.removed);
    },
    "straw",
  ],
  PET_DEFEATED: [
    "ouch",
    (ana) => {
      ana.summon("pet_defeated");
      const [body] = ana.owner.out.values();
      const ogre = ana.world.mob("ogre", body.x, 0, body.z + 1);
      ogre.target = body;
      ana.world.until(() => body.removed);
    },
    "ouch",
  ],
  PET_CAST: ["%ability%", (ana) => void ana.do("/pet cast bow"), "bow"],
  PET_LEARN: ["%skill_points%", (ana, pet) => edited(ana, `level ${pet.id} 4`, `/pet learn ${pet.id} ferocity`), "1"],
  PET_EVOLVE: ["%code%", (ana) => void ana.do(`/pet evolve ${ana.summon("larva").pet.id}`), "PET_EVOLVE"],
  PET_HUNGRY: [
    "%mood% %hunger%",
    ({ world }, pet) => {
      world.admin(`/petadmin bond ${pet.id} 250 19`);
      world.seconds(30);
    },
    "hungry 21",
  ],
  PET_FED: [`${ITEM} %bond%`, (ana, pet) => feed(ana, pet, 250), "1 Food_Honey 262"],
  PET_BOND: ["%bond_tier%", (ana, pet) => feed(ana, pet, 399), "close"],
  TIMER: ["tock", ({ world }) => world.seconds(1), "tock"],
};
const KINDS = { PET_PICKUP: "collector", PET_ATTACK: "combat", PET_KILLS: "combat", PET_DEFEATED: "combat" };

const abilities = { bow: { rewards: ["[CHANCE] SOUND -> bow"] } };

const VETO = Object.fromEntries(
  [...OWN_VOCABULARY.events].flatMap(([event, { cancels = [] }]) =>
    cancels.map((what) => [
      `no_${what}_${event}`,
      petWith({ Veto: on(event, `CANCEL_${what.toUpperCase()}`) }, { kind: KINDS[event] ?? "companion" }),
    ]),
  ),
);
const PETS = {
  ...Object.fromEntries(
    Object.entries(CASES).map(([event, [text]]) => [
      event,
      petWith(
        { Tell: on(event, `MESSAGE -> ${text}`) },
        { kind: KINDS[event] ?? "companion", abilities, skillTree: "fighter" },
      ),
    ]),
  ),
  larva: petWith({}, { evolutions: [{ into: "pet_evolve" }] }),
  ...VETO,
};

function withPet(code) {
  const files = { "worlds/sandbox.json": { deathDrops: "all" } };
  const { world, ana } = staged(PETS, { config: { combatBalance: { mortality: true } }, files });
  const { pet } = ana.summon(code);
  said(ana);
  return { world, ana, pet };
}

test("every event that the host game should emit has a case", () => {
  const own = [...OWN_VOCABULARY.events].flatMap(([event, { foreign }]) => (foreign ? [] : [event]));
  expect(Object.keys(CASES).sort()).toEqual(own.sort());
});

test.each(Object.entries(CASES))("%s", (event, [, act, heard]) => {
  const { ana, pet } = withPet(event);
  expect(said(act(ana, pet) ?? ana)).toEqual([heard]);
});

describe("cancelling", () => {
  const block = (world, x, y, z) => world.game.terrain.blockAt(x, y, z);
  const refused = (result) => expect(result).toMatchObject({ ok: false, code: "cancelled" });
  const unsaid = ({ world, ana }) => {
    ana.do("a secret");
    expect(world.announced.filter(({ type }) => type === "chat")).toEqual([]);
  };
  const VETOES = {
    no_event_BLOCK_BREAK({ world, ana }) {
      mine(ana, 3, -1, 0);
      expect(block(world, 3, -1, 0)).toBe("Grass");
    },
    no_drops_BLOCK_BREAK({ world, ana }) {
      mine(ana, 3, -1, 0);
      expect([block(world, 3, -1, 0), world.game.drops.size, ana.count("Dirt")]).toEqual(["Air", 0, 0]);
    },
    no_event_BLOCK_PLACE({ world, ana }) {
      refused(ana.try(`/place ${give(ana, "Dirt")} 2 0 2`));
      expect([block(world, 2, 0, 2), ana.count("Dirt")]).toEqual(["Air", 1]);
    },
    no_event_BLOCK_INTERACT({ ana }) {
      ana.do(`/place ${give(ana, "Chest")} 2 0 2`);
      refused(ana.try("/chest open 2 0 2"));
    },
    no_event_PLAYER_ATTACK({ world, ana }) {
      const post = world.mob("post", 1, 0, 2);
      ana.try(`/attack ${post.key}`);
      expect(post.health).toBe(1000);
    },
    no_event_PLAYER_ATTACKED({ world, ana }) {
      world.mob("slayer", 0, 0, 2);
      world.seconds(3);
      expect(ana.player.health).toBe(100);
    },
    no_drops_PLAYER_KILLS({ world, ana }) {
      expect([slay(ana).removed, onGround(world, "Ingredient_Bone")]).toEqual([true, 0]);
    },
    no_drops_PET_KILLS({ world, ana }) {
      CASES.PET_KILLS[1](ana);
      expect(onGround(world, "Ingredient_Bone") + ana.count("Ingredient_Bone")).toBe(0);
    },
    no_event_PLAYER_DIE({ world, ana }) {
      world.mob("slayer", 0, 0, 2);
      world.until(() => ana.player.health < 100);
      expect([ana.player.health, ana.heard("died")]).toEqual([1, []]);
    },
    no_drops_PLAYER_DIE({ ana }) {
      give(ana, "Dirt", 5);
      kill(ana);
      expect(ana.count("Dirt")).toBe(5);
    },
    no_event_ENTITY_INTERACT({ world, ana }) {
      refused(ana.try(`/trader offers ${world.mob("wandering_trader", 1, 0, 1).key}`));
    },
    no_event_ITEM_INTERACT({ ana }) {
      ana.do(`/use ${give(ana, "Potion_Speed")}`);
      expect([ana.count("Potion_Speed"), ana.player.effects.size]).toEqual([1, 0]);
    },
    no_event_ITEM_CONSUME({ ana }) {
      refused(ana.try(`/use ${give(ana, "Potion_Speed")}`));
      expect(ana.count("Potion_Speed")).toBe(1);
    },
    no_event_ITEM_DROP({ ana }) {
      refused(ana.try(`/drop ${give(ana, "Dirt")}`));
      expect(ana.count("Dirt")).toBe(1);
    },
    no_event_PLAYER_COMMAND({ ana }) {
      refused(ana.try("/hold 4"));
      expect(ana.owner.bag.held).toBe(0);
    },
    no_event_PLAYER_CHAT: unsaid,
    no_message_PLAYER_CHAT: unsaid,
  };

  test.each(Object.keys(VETO))("%s", (code) => VETOES[code](withPet(code)));

  test("a pet that cancels every command can still be sent home by one", () => {
    const { ana } = withPet("no_event_PLAYER_COMMAND");
    ana.do("/pet dismiss");
    expect(ana.owner.out.size).toBe(0);
  });
});

test("a pet that is at home hears nothing, and neither does another player's", () => {
  const { world, ana } = withPet("PLAYER_CHAT");
  world.join("Ben").do("hello");
  ana.do("/pet dismiss");
  ana.do("hello");
  expect(said(ana)).toEqual([]);
});
