// What a random player does. They peek at the world so that most requests make sense, though it may change meanwhile.

import { abilitiesOf } from "../../server/pets/abilities/known.ts";
import type { Owner } from "../../server/pets/owner.ts";
import { pick, pickWeighted, wholeBetween } from "../../shared/rules/random.ts";
import { CARRY_SLOTS } from "../../shared/rules/slots.ts";
import { BACKPACK_MOVES } from "./backpack-moves.ts";
import { openMysteryEgg, tameNearest } from "./finding-moves.ts";
import type { Data, Request } from "./requests.ts";
import { count, oneOf } from "./scene.ts";
import { ABILITIES, EGGS, FOOD, SKILLS, UNLOCK } from "./stage.ts";
import { isPet, type Move, some, type Turn, withPet, withSlot } from "./turn.ts";
import { WORLD_MOVES } from "./world-moves.ts";

/** Of the moves of one who is in a trade, or invited to one. It takes several of each side to finish. */
const TRADING_SHARE = 0.55;
const BLANK = Object.values(EGGS);

const forPet = (owner: Owner) => (data: Data) => [{ petId: data.pet?.id, owner: owner.id }];

const MOVES: Move[] = [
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
  [6, summonKind],
  [3, (turn) => withPet(turn, (pet) => ({ name: "summon", message: { pet } }))],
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
  [2, (turn) => grow(turn, "resetSkills")],
  [2, (turn) => grow(turn, "evolve", { into: pick(turn.scene.random, [undefined, "swan", "golden_goose"]) })],
  [3, (turn) => grow(turn, "feed", { item: FOOD })],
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
  ...WORLD_MOVES,
  [10, revive],
  [0.3, (turn) => withPet(turn, (petId) => ({ name: "deletePet", message: { petId }, promises: () => [{ petId }] }))],
  ...BACKPACK_MOVES,
  [3, tameNearest],
  [2, openMysteryEgg],
  [10, trade],
];

export function chooseMove(turn: Turn): void {
  const { random } = turn.scene;
  const isTrading = (turn.owner.trade || inviterOf(turn)) && random() < TRADING_SHARE;
  const request = isTrading ? trade(turn) : pickWeighted(random, MOVES, ([weight]) => weight)?.[1](turn);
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

/** Collectors are the most common by far, and the others must get to fight and to fly too. */
function summonKind({ scene, owner, play }: Turn): Request | undefined {
  const kind = oneOf(scene, ["collector", "combat", "mount"]);
  const pet = [...owner.pets.values()].findLast(({ species }) => species.startsWith(kind));
  if (pet && kind === "combat") play({ name: "stance", message: { pet: pet.id, stance: "guard" } });
  return pet && { name: "summon", message: { pet: pet.id } };
}

function revive({ system, owner }: Turn): Request | undefined {
  const pet = [...owner.pets.values()].find(({ recoversAt }) => recoversAt > system.now);
  return pet && { name: "revive", message: { pet: pet.id }, promises: forPet(owner) };
}

function grow(turn: Turn, name: string, more = {}): Request | undefined {
  return withPet(turn, (pet) => ({ name, message: { pet, ...more }, promises: forPet(turn.owner) }));
}

function inviterOf({ system, owner }: Turn): Owner | undefined {
  return [...system.owners.values()].find((other) => !other.trade && other.tradeInvitation?.playerId === owner.id);
}

function trade(turn: Turn): Request | undefined {
  const { scene, system, owner, play } = turn;
  if (!owner.trade) {
    const others = [...system.owners.values()].filter((other) => other !== owner);
    const partner = inviterOf(turn) ?? pick(scene.random, others);
    return partner && { name: "tradeInvite", message: { player: partner.name } };
  }
  const roll = scene.random();
  if (roll < 0.03) return { name: "tradeCancel", message: {} };
  if (roll < 0.08) return { name: "tradeWithdraw", message: { index: 0 } };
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
