// What a random player does. They peek at the world so that most requests make sense, though it may change meanwhile.

import { abilitiesOf } from "../../server/pets/abilities/known.ts";
import type { Owner } from "../../server/pets/owner.ts";
import type { PetSystem } from "../../server/pets/system.ts";
import type { World } from "../../server/survival/world.ts";
import { pick, pickWeighted, wholeBetween } from "../../shared/rules/random.ts";
import { CARRY_SLOTS, type Stack } from "../../shared/rules/slots.ts";
import type { Position } from "../../shared/rules/space.ts";
import { BACKPACK_MOVES } from "./backpack-moves.ts";
import { openMysteryEgg, tameNearest } from "./finding-moves.ts";
import type { Data, Request } from "./requests.ts";
import { count, oneOf, type Scene } from "./scene.ts";
import { ABILITIES, BLOCKS, EGGS, FOOD, RECIPE, SKILLS, UNLOCK } from "./stage.ts";

export interface Turn {
  scene: Scene;
  system: PetSystem;
  /** Undefined in another game's room. */
  game: World | undefined;
  owner: Owner;
  everyone: readonly string[];
  play(request: Request): void;
}

/** Blocks are placed only in these columns, so that players share their chests. */
const PLOTS = [
  [2, 2],
  [-3, 1],
  [0, -3],
] as const;
const BLANK = Object.values(EGGS);

const isPet = (stack: Stack) => stack.petId !== undefined;
const forPet = (owner: Owner) => (data: Data) => [{ petId: data.pet?.id, owner: owner.id }];

const MOVES: [weight: number, move: (turn: Turn) => Request | undefined][] = [
  [
    6,
    (turn) =>
      withSlot(
        turn,
        (stack) => BLANK.includes(stack.itemId) && !isPet(stack),
        (slot) => ({
          name: "use",
          message: { slot },
          promises: (data) => (data.action === "hatched" ? forPet(turn.owner)(data) : []),
        }),
      ),
  ],
  [4, (turn) => withSlot(turn, isPet, (slot) => ({ name: "use", message: { slot } }))],
  [5, (turn) => withPet(turn, (pet) => ({ name: "summon", message: { pet } }))],
  [1, () => ({ name: "dismiss", message: {} })],
  [1, (turn) => withPet(turn, (pet) => ({ name: "dismiss", message: { pet } }))],
  [3, cast],
  [
    1,
    ({ scene }) => ({
      name: "selfCast",
      message: { ability: oneOf(scene, ABILITIES), on: oneOf(scene, [true, true, false]) },
    }),
  ],
  [1, (turn) => withPet(turn, (pet) => ({ name: "rename", message: { pet, name: oneOf(turn.scene, turn.everyone) } }))],
  [1, () => ({ name: "filterPreset", message: { preset: "valuables" } })],
  [2, () => ({ name: "filterClear", message: {} })],
  [2, (turn) => withPet(turn, (pet) => ({ name: "reroll", message: { pet }, promises: forPet(turn.owner) }))],
  [2, (turn) => grow(turn, "learnSkill", { skill: oneOf(turn.scene, SKILLS) })],
  [1, (turn) => grow(turn, "resetSkills")],
  [2, (turn) => grow(turn, "evolve", { into: pick(turn.scene.random, [undefined, "swan", "golden_goose"]) })],
  [2, (turn) => grow(turn, "feed", { item: FOOD })],
  [1, ({ owner }) => ({ name: "unlock", message: { species: UNLOCK.species }, promises: forPet(owner) })],
  [
    1.5,
    (turn) => {
      const to = oneOf(turn.scene, turn.everyone);
      return withPet(turn, (pet) => ({
        name: "transfer",
        message: { to, pet },
        promises: () => [{ petId: pet, owner: to }],
      }));
    },
  ],
  [4, (turn) => withSlot(turn, isPet, (slot) => ({ name: "drop", message: { slot } }))],
  [
    5,
    (turn) =>
      withSlot(
        turn,
        () => true,
        (slot) => ({ name: "drop", message: { slot, ...some(turn) } }),
      ),
  ],
  [
    3,
    (turn) =>
      withSlot(
        turn,
        () => true,
        (from) => ({
          name: "moveItem",
          message: { from, to: wholeBetween(turn.scene.random, 0, CARRY_SLOTS - 1) },
        }),
      ),
  ],
  [
    2,
    ({ scene, system }) => ({
      name: "craft",
      message: { recipe: RECIPE.makes },
      succeeded: () => scene.auditor.saw(system, { [RECIPE.from]: -RECIPE.needs, [RECIPE.makes]: 1 }),
    }),
  ],
  [
    2,
    (turn) =>
      withSlot(
        turn,
        ({ itemId }) => BLOCKS.includes(itemId),
        (slot) => ({ name: "place", message: { slot, ...plot(turn) } }),
      ),
  ],
  [1, (turn) => ({ name: "mine", message: plot(turn) })],
  [
    5,
    (turn) =>
      withSlot(turn, turn.scene.random() < 0.5 ? isPet : () => true, (slot) => ({
        name: "putInChest",
        message: { slot, ...plot(turn), ...some(turn) },
      })),
  ],
  [
    5,
    (turn) => {
      const chest = pick(turn.scene.random, [...(turn.game?.chests.values() ?? [])]);
      const slot = pick(turn.scene.random, chest?.slots.flatMap((stack, index) => (stack ? index : [])) ?? []);
      return (
        chest && {
          name: "takeFromChest",
          message: { x: chest.x, y: chest.y, z: chest.z, slot: slot ?? 0, ...some(turn) },
        }
      );
    },
  ],
  [
    3,
    ({ game, owner }) => {
      const mob = game?.mobs.nearest(owner.avatar, 5, () => true);
      return mob && { name: "attack", message: { mob: mob.key } };
    },
  ],
  [0.3, (turn) => withPet(turn, (petId) => ({ name: "deletePet", message: { petId }, promises: () => [{ petId }] }))],
  ...BACKPACK_MOVES,
  [3, tameNearest],
  [2, openMysteryEgg],
  [30, trade],
];

export function chooseMove(turn: Turn): void {
  const request = pickWeighted(turn.scene.random, MOVES, ([weight]) => weight)?.[1](turn);
  if (request) turn.play(request);
}

/** First summons a pet that has an ability, if they have one. */
function cast({ scene, system, owner, play }: Turn): Request {
  const choices = [...owner.pets.values()].flatMap((pet) => {
    const species = system.content.species.get(pet.species);
    return species ? abilitiesOf(species, pet).map(({ id }) => ({ pet: pet.id, ability: id })) : [];
  });
  const choice = pick(scene.random, choices);
  if (choice) play({ name: "summon", message: { pet: choice.pet } });
  return { name: "cast", message: choice ?? { ability: oneOf(scene, ABILITIES) } };
}

function grow(turn: Turn, name: string, more = {}): Request | undefined {
  const succeeded = () => count(turn.scene, name);
  return withPet(turn, (pet) => ({ name, message: { pet, ...more }, promises: forPet(turn.owner), succeeded }));
}

function trade(turn: Turn): Request | undefined {
  const { scene, system, owner, play } = turn;
  if (!owner.trade) {
    const others = [...system.owners.values()].filter((other) => other !== owner);
    const inviter = others.find((other) => other.tradeInvitation?.playerId === owner.id);
    const partner = inviter ?? pick(scene.random, others);
    return partner && { name: "tradeInvite", message: { player: partner.name } };
  }
  const roll = scene.random();
  if (roll < 0.03) return { name: "tradeCancel", message: {} };
  if (roll < 0.06) return { name: "tradeWithdraw", message: { index: 0 } };
  if (roll < 0.2)
    return withSlot(
      turn,
      () => true,
      (slot) => ({ name: "tradeOffer", message: { slot, ...some(turn) } }),
    );
  if (roll < 0.4) return withPet(turn, (pet) => ({ name: "tradeOfferPet", message: { pet } }));
  return { name: "trade", message: {}, succeeded: ({ trade: seen }) => seen && play(confirmation(turn, seen)) };
}

/** The side that confirms last is promised the very trade that they looked at. */
function confirmation({ scene, owner }: Turn, { revision, mine, theirs }: NonNullable<Data["trade"]>): Request {
  const handed = ({ lots }: typeof mine, to: string) =>
    lots.flatMap(({ pet }) => (pet ? { petId: pet.id, owner: to } : []));
  return {
    name: "tradeConfirm",
    message: { revision },
    promises: (data) => (data.trade ? [] : [{}, ...handed(mine, theirs.name), ...handed(theirs, owner.id)]),
    succeeded: (data) => data.trade ?? count(scene, "trades"),
  };
}

function withSlot(
  { scene, owner }: Turn,
  wanted: (stack: Stack) => boolean,
  then: (slot: number) => Request,
): Request | undefined {
  const slot = pick(
    scene.random,
    owner.bag.slots.flatMap((stack, index) => (stack && wanted(stack) ? index : [])),
  );
  return slot === undefined ? undefined : then(slot);
}

function withPet({ scene, owner }: Turn, then: (petId: string) => Request): Request | undefined {
  const petId = pick(scene.random, [...owner.pets.keys()]);
  return petId === undefined ? undefined : then(petId);
}

function some({ scene }: Turn): { quantity?: number } {
  return scene.random() < 0.6 ? {} : { quantity: wholeBetween(scene.random, 1, 3) };
}

function plot({ scene, game }: Turn): Position {
  const [x, z] = oneOf(scene, PLOTS);
  let y = 0;
  while (game && game.terrain.naturalAt(x, y, z) !== "Air") y++;
  return { x, y, z };
}
