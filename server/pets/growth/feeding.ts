import { isRefusal, ok, type Refusal, type Result, refuse } from "../../../shared/protocol/results.ts";
import { bondTier, MAX_BOND, moodOf } from "../../../shared/rules/bond.ts";
import type { Item, Species } from "../../content/content.ts";
import { lookUp } from "../../content/names.ts";
import { listOf, nameOf, nounOf, t } from "../../content/text.ts";
import { exchange, itemIn } from "../bag/bag.ts";
import type { Owner } from "../owner.ts";
import { describePet, type PetAnswer, petAnswer } from "../ownership/details.ts";
import { selectPet, speciesOf } from "../ownership/select.ts";
import { durably, type Outcome } from "../requests/jobs.ts";
import { record } from "../saving/journal.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { addBond } from "./bond.ts";
import { applyBuffs } from "./buffs.ts";

function bondFrom({ content }: Owner, species: Species, { id, petFood }: Item): number {
  return (petFood?.bond ?? 0) * (species.favouriteFoods.includes(id) ? content.config.bond.favouriteMultiplier : 1);
}

function hungriestOut(owner: Owner): Pet | Refusal {
  const [hungriest] = [...owner.out].sort((a, b) => b.pet.hunger - a.pet.hunger);
  return hungriest?.pet ?? refuse("not_summoned", t(owner, "refused.noneOut", { kind: nounOf(owner, "pet") }));
}

/** The named one, or else whichever in the bag it likes best. */
function chooseFood(owner: Owner, species: Species, name: string | undefined): Item | Refusal {
  if (name !== undefined) {
    const item = lookUp(owner.content.items, name);
    const text = t(owner, "refused.notPetFood", { item: item ? nameOf(owner, "item", item.id) : name });
    return item?.petFood ? item : refuse(item ? "not_usable" : "unknown_item", text);
  }
  const carried = owner.bag.slots.flatMap((_, slot) => itemIn(owner, slot) ?? []).filter(({ petFood }) => petFood);
  const [best] = carried.sort((a, b) => bondFrom(owner, species, b) - bondFrom(owner, species, a));
  return best ?? refuse("missing_items", t(owner, "refused.noPetFood"));
}

export function feed(
  system: PetSystem,
  owner: Owner,
  asked: { pet?: string | undefined; item?: string | undefined },
): Outcome<PetAnswer & { action: "fed" }> {
  const pet = asked.pet === undefined ? hungriestOut(owner) : selectPet(owner, asked.pet);
  if (isRefusal(pet)) return pet;
  const species = speciesOf(owner, pet);
  if (isRefusal(species)) return species;
  if (pet.hunger < system.content.config.bond.hungryAt) {
    return refuse("not_hungry", t(owner, "refused.petNotHungry", { pet: pet.name }));
  }
  const food = chooseFood(owner, species, asked.item);
  if (isRefusal(food)) return food;
  const eaten = exchange(owner, { [food.id]: 1 });
  if (!eaten.ok) return eaten;

  const before = Math.floor(pet.bond);
  const favourite = species.favouriteFoods.includes(food.id);
  addBond(system, owner, pet, bondFrom(owner, species, food), -(food.petFood?.fills ?? 0));
  applyBuffs(system, owner);
  record(system, pet, "fed", food.id);
  const gained = Math.floor(pet.bond) - before;
  owner.outbox.push({ type: "fed", petId: pet.id, itemId: food.id, favourite, gained });
  system.events.emit("fed", owner, pet, food.id, favourite);
  const values = { pet: pet.name, item: nameOf(owner, "item", food.id), gained };
  const text = t(owner, favourite ? "done.fedFavourite" : "done.fed", values);
  return durably(ok(text, { action: "fed", pet: describePet(system, owner, pet) }));
}

export function showBond(system: PetSystem, owner: Owner, pet: Pet): Result<PetAnswer> {
  const favourites = system.content.species.get(pet.species)?.favouriteFoods ?? [];
  const foods = favourites.map((id) => nameOf(owner, "item", id));
  const lines = [
    t(owner, "listing.bond", {
      pet: pet.name,
      bond: Math.floor(pet.bond),
      most: MAX_BOND,
      tier: t(owner, `bondTier.${bondTier(pet.bond).name}`),
      mood: t(owner, `mood.${moodOf(pet, system.content.config.bond.hungryAt)}`),
    }),
    ...(foods.length > 0 ? [t(owner, "listing.favourites", { foods: listOf(owner, foods) })] : []),
  ];
  return petAnswer(system, owner, pet, lines.join("\n"));
}
