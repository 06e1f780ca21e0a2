// Two pets make a third. The cost, both parents' counts and the young are in one commit.
import type { BreedingPreview, PossibleYoung } from "../../../shared/protocol/breeding.ts";
import { isRefusal, ok, type Refusal, type Result, refuse } from "../../../shared/protocol/results.ts";
import { totalsOf } from "../../../shared/rules/backpack.ts";
import { type BreedingRules, inheritStats } from "../../../shared/rules/breeding.ts";
import type { Slots, Stack } from "../../../shared/rules/slots.ts";
import { clampStat, isUnlocked, type Stat } from "../../../shared/rules/stats.ts";
import type { Species } from "../../content/content.ts";
import { nameOf, t } from "../../content/text.ts";
import { amountsOf } from "../bag/backpack.ts";
import { addItems, exchangeIn, setSlots } from "../bag/bag.ts";
import type { Owner } from "../owner.ts";
import { durably, type Outcome } from "../requests/jobs.ts";
import { record, writeCarried } from "../saving/journal.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { onOfferRefusal } from "../trade/trade-table.ts";
import { describePet, describePower, type PetAnswer, petAnswer } from "./details.ts";
import { createPet, hatchRefusal } from "./eggs.ts";
import { fertilityOf } from "./fertility.ts";
import { itemFor } from "./holding.ts";
import { matchPet, selectPet, speciesOf } from "./select.ts";

interface Parent {
  pet: Pet;
  rules: BreedingRules;
  /** What a young that takes after it is. */
  young: Species;
  /** Those that it has unlocked. */
  stats: Stat[];
}

type Pair = readonly [Parent, Parent];

export function breed(system: PetSystem, owner: Owner, name: string, mate: string): Outcome<PetAnswer> {
  const pair = selectPair(owner, name, mate);
  if (isRefusal(pair)) return pair;
  const paid = bagAfterPaying(system, owner, pair);
  if (isRefusal(paid)) return paid;
  const parents = [pair[0].pet, pair[1].pet] as const;
  const veto = system.veto?.({ about: "breed", owner, parents });
  if (veto !== undefined) return refuse("vetoed", veto);

  const { young: species, rules } = pair[system.random() < 0.5 ? 0 : 1];
  const stats = inheritStats(system.random, species.stats, [pair[0].stats, pair[1].stats], rules.freshChance);
  setSlots(owner, paid);
  const young = createPet(system, owner, species, "bred", { stats, detail: parents.map(mention).join(" + ") });
  if (species.binding === "item") addItems(owner, itemFor(young, species.itemId));
  for (const pet of parents) {
    writeCarried(system, owner, pet, { timesBred: pet.timesBred + 1, bredAt: system.now });
    record(system, pet, "parented", mention(young));
  }
  owner.outbox.push({ type: "bred", petId: young.id, parents: [parents[0].id, parents[1].id] });
  system.events.emit("bred", owner, young, parents);
  const text = t(owner, "done.bred", { pet: parents[0].name, mate: parents[1].name, young: young.name });
  return durably(petAnswer(system, owner, young, text));
}

/** Any two of one group have a preview, even if they cannot breed yet. */
export function previewBreeding(system: PetSystem, owner: Owner, name: string, mate: string): Result<BreedingPreview> {
  const pair = selectPair(owner, name, mate);
  if (isRefusal(pair)) return pair;
  const [first, second] = pair;
  const areAlike = first.young === second.young && first.rules.freshChance === second.rules.freshChance;
  const young = (areAlike ? [first] : pair).map((after) => youngAfter(system, owner, pair, after, areAlike ? 1 : 0.5));
  const paid = bagAfterPaying(system, owner, pair);
  const obstacle = isRefusal(paid) ? { code: paid.code, text: paid.text } : undefined;
  const cost = totalsOf(costOf(pair));
  const lines = [
    ...young.flatMap(({ species, chance, freshChance, stats }) => [
      t(owner, "listing.young", { species: nameOf(owner, "species", species), chance, freshChance }),
      ...stats.map(({ level, from }) => {
        const choices = from.map((stat) => describePower(owner, stat)).join(" / ") || t(owner, "listing.freshRoll");
        return `  ${t(owner, "listing.youngStat", { level, choices })}`;
      }),
    ]),
    ...(cost.length > 0 ? [t(owner, "listing.breedingCost", { items: amountsOf(owner, cost) })] : []),
    ...(obstacle ? [obstacle.text] : []),
  ];
  const parents: [string, string] = [first.pet.id, second.pet.id];
  return ok(lines.join("\n"), { parents, cost: Object.fromEntries(cost), young, ...(obstacle && { obstacle }) });
}

function youngAfter(system: PetSystem, owner: Owner, pair: Pair, after: Parent, chance: number): PossibleYoung {
  const { id: species, stats: rules, progression } = after.young;
  const level = progression.maxLevel;
  const offered = pair.flatMap(({ pet, stats }) => {
    const grown = { ...pet, species, level, stats: stats.map((stat) => clampStat(rules, stat)) };
    return describePet(system, owner, grown).stats.flatMap((stat) =>
      rules.pool[stat.type] ? { ...stat, petId: pet.id } : [],
    );
  });
  const stats = rules.unlockLevels
    .filter((unlock) => unlock <= level)
    .map((unlock, slot) => ({ level: unlock, from: offered.filter(({ index }) => index === slot) }));
  return { species, chance, freshChance: after.rules.freshChance, stats };
}

/** The same name twice means two pets of that name. */
function selectPair(owner: Owner, name: string, mateName: string): Pair | Refusal {
  const pet = selectPet(owner, name);
  if (isRefusal(pet)) return pet;
  const others = [...owner.pets.values()].filter((each) => each !== pet);
  const mate = matchPet(others, mateName) ?? selectPet(owner, mateName);
  if (isRefusal(mate)) return mate;
  if (mate === pet) return refuse("invalid_request", t(owner, "refused.breedAlone"));
  const [first, second] = [asParent(owner, pet), asParent(owner, mate)];
  if (isRefusal(first)) return first;
  if (isRefusal(second)) return second;
  if (first.rules.group === second.rules.group) return [first, second];
  return refuse("cannot_breed", t(owner, "refused.otherGroup", { pet: pet.name, mate: mate.name }));
}

function asParent(owner: Owner, pet: Pet): Parent | Refusal {
  const species = speciesOf(owner, pet);
  if (isRefusal(species)) return species;
  const rules = species.breeding;
  if (!rules) return refuse("cannot_breed", t(owner, "refused.cannotBreed", { pet: pet.name }));
  // Guests are free, and so is whatever their starter pets could make.
  if (pet.starter) return refuse("bound", t(owner, "refused.starterBreeding", { pet: pet.name }));
  const young = speciesOf(owner, { ...pet, species: rules.young });
  if (isRefusal(young)) return young;
  return { pet, rules, young, stats: pet.stats.filter((_, slot) => isUnlocked(species.stats, slot, pet.level)) };
}

/** Either parent's young must be possible, so that no refusal ever follows a roll and lets it be tried again. */
function bagAfterPaying(system: PetSystem, owner: Owner, pair: Pair): Slots | Refusal {
  for (const parent of pair) {
    const refusal = unreadiness(system, owner, parent) ?? hatchRefusal(owner, parent.young);
    if (refusal) return refusal;
  }
  const slots = [...owner.bag.slots];
  const lacking = exchangeIn(owner, slots, costOf(pair), [], owner);
  const inItem = pair.find(({ young }) => young.binding === "item")?.young;
  const standIn = inItem ? [{ itemId: inItem.itemId, quantity: 1, petId: "young" }] : [];
  return lacking ?? exchangeIn(owner, [...slots], [], standIn, owner) ?? slots;
}

function unreadiness({ now }: PetSystem, owner: Owner, { pet, rules }: Parent): Refusal | undefined {
  const { timesLeft, readyAt } = fertilityOf(rules, pet, now);
  const values = { pet: pet.name, level: rules.level };
  if (timesLeft === 0) return refuse("bred_out", t(owner, "refused.bredOut", values));
  if (pet.level < rules.level) return refuse("too_young", t(owner, "refused.tooYoung", values));
  if (readyAt === undefined) return onOfferRefusal(owner, pet);
  return refuse("cooldown", t(owner, "refused.resting", { ...values, minutes: Math.ceil((readyAt - now) / 60_000) }));
}

function costOf(pair: Pair): Stack[] {
  const shares = pair.flatMap(({ rules }) => Object.entries(rules.items).map(asStack));
  return totalsOf(shares).map(asStack);
}

function asStack([itemId, quantity]: [string, number]): Stack {
  return { itemId, quantity };
}

function mention({ name, id }: Pet): string {
  return `${name} [${id}]`;
}
