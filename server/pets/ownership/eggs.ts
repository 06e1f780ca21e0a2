// New pets: hatched from a blank item, redeemed from an egg that is used up, or given by an operator.

import type { UseOutcome } from "../../../shared/protocol/events.ts";
import { ok, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { STARTING_BOND } from "../../../shared/rules/bond.ts";
import { newId, tickAfter } from "../../../shared/rules/clock.ts";
import type { Stack } from "../../../shared/rules/slots.ts";
import { rollUnlockedStats } from "../../../shared/rules/stats.ts";
import type { Species } from "../../content/content.ts";
import { initialFilter } from "../../content/settings.ts";
import type { Reader } from "../../content/text.ts";
import { nameOf, t } from "../../content/text.ts";
import { addItems, hasRoom, inventoryFull, setSlot, takeFromSlot } from "../bag/bag.ts";
import { summonRefusal } from "../behaviour/summon.ts";
import type { Origin } from "../events.ts";
import type { Owner } from "../owner.ts";
import { durably, type Outcome, queueOwnJob } from "../requests/jobs.ts";
import { perform, record } from "../saving/journal.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { describePet, type PetAnswer, petAnswer } from "./details.ts";
import { itemFor, takeIn } from "./holding.ts";
import { kindOf } from "./select.ts";
import { rollVariant } from "./variants.ts";

const CHARGE_SECONDS = 1.5;

/** An egg that is being warmed. */
export interface Charge {
  slot: number;
  egg: Stack;
  endsAtTick: number;
}

/** Stats that the level unlocks beyond those given are rolled, and so is the variant unless it is given. */
type Start = Partial<Pick<Pet, "starter" | "level" | "stats" | "data" | "variant">> & {
  /** Of its first line of history. Default: its species. */
  detail?: string;
};

export function createPet(system: PetSystem, owner: Owner, species: Species, how: Origin, start: Start = {}): Pet {
  const { starter = false, level = 1, stats = [] } = start;
  const pet: Pet = {
    id: newId(system, "p"),
    ownerId: owner.id,
    generation: 0,
    species: species.id,
    binding: species.binding,
    starter,
    name: nameOf(owner, "species", species.id),
    level,
    xp: 0,
    stats: rollUnlockedStats(system.random, species.stats, stats, level),
    filter: initialFilter(system),
    stance: "assist",
    kills: 0,
    itemsCollected: 0,
    wounds: 0,
    recoversAt: 0,
    variables: {},
    cooldowns: {},
    data: start.data ?? {},
    backpack: [],
    timesBred: 0,
    bredAt: 0,
    skills: [],
    bond: STARTING_BOND,
    hunger: 0,
    bondedTo: owner.id,
    variant: start.variant ?? rollVariant(system.random, species),
  };
  perform(system, { op: "createPet", pet: { ...pet } });
  record(system, pet, how, start.detail ?? species.id);
  takeIn(system, owner, pet);
  const discovered = !owner.discovered.has(species.id);
  owner.discovered.add(species.id);
  owner.outbox.push({
    type: "hatched",
    petId: pet.id,
    species: species.id,
    discovered,
    ...(pet.variant && { variant: pet.variant }),
    ...(how === "tamed" && { tamed: true }),
  });
  system.events.emit("hatched", owner, pet, how);
  return pet;
}

/** Item-bound pets hatch at once. An account-bound pet's egg has to be charged first. */
export function useBlankItem(
  system: PetSystem,
  owner: Owner,
  slot: number,
  egg: Stack,
  species: Species,
): Outcome<UseOutcome> {
  if (species.binding === "item") return hatch(system, owner, slot, egg, species);
  const refusal = hatchRefusal(owner, species);
  if (refusal) return refusal;
  if (owner.charging?.egg !== egg) owner.charging = { slot, egg, endsAtTick: tickAfter(system, CHARGE_SECONDS) };
  return ok(t(owner, "done.warming", { species: nameOf(owner, "species", species.id) }), {
    action: "charging",
    seconds: CHARGE_SECONDS,
  });
}

export function chargeEggs(system: PetSystem): void {
  for (const owner of system.owners.values()) {
    const { charging } = owner;
    if (!charging) continue;
    const { slot, egg, endsAtTick } = charging;
    const species = system.content.species.get(system.content.items.get(egg.itemId)?.species ?? "");
    const held = species && owner.bag.slots[slot] === egg && system.host.isPresent(owner);
    if (held && system.tick < endsAtTick) continue;
    owner.charging = undefined;
    if (!held) continue;
    const run = () =>
      owner.bag.slots[slot] === egg
        ? hatch(system, owner, slot, egg, species)
        : refuse("empty_slot", t(owner, "refused.eggMoved"));
    queueOwnJob(system, owner, "use", run, (result) => {
      if (!result.ok) owner.outbox.push({ type: "refused", code: result.code, text: result.text });
    });
  }
}

export function givePet(
  system: PetSystem,
  owner: Owner,
  species: Species,
  start?: Start,
  reader: Reader = owner,
): Outcome<PetAnswer> {
  const duplicate = duplicateRefusal(owner, species, reader);
  if (duplicate) return duplicate;
  const needsItem = species.binding === "item";
  if (needsItem && !hasRoom(owner, { itemId: species.itemId, quantity: 1 })) return inventoryFull(owner, reader);
  const pet = createPet(system, owner, species, "given", start);
  if (needsItem) addItems(owner, itemFor(pet, species.itemId));
  return durably(petAnswer(system, owner, pet, `Gave ${owner.name} a new ${species.name} (${pet.id}).`, reader));
}

/** An account-bound companion is unlocked once; of any other pet there can be several. */
export function isDuplicate(species: Species, owned: Iterable<Pick<Pet, "species">>): boolean {
  const unique = species.kind === "companion" && species.binding === "account";
  return unique && [...owned].some((pet) => pet.species === species.id);
}

export function duplicateRefusal(owner: Owner, species: Species, reader: Reader = owner): Refusal | undefined {
  const owned = isDuplicate(species, owner.pets.values());
  return owned
    ? refuse("already_owned", t(reader, "refused.alreadyUnlocked", { species: nameOf(reader, "species", species.id) }))
    : undefined;
}

function hatch(system: PetSystem, owner: Owner, slot: number, egg: Stack, species: Species): Outcome<UseOutcome> {
  const refusal = hatchRefusal(owner, species);
  if (refusal) return refusal;
  // Pet items do not stack, unless content has made one of an item that was stored as a stack.
  const stacked = species.binding === "item" && egg.quantity > 1;
  if (stacked && !hasRoom(owner, { ...egg, quantity: 1 })) return inventoryFull(owner);

  const pet = createPet(system, owner, species, "hatched", { starter: egg.boundTo !== undefined });
  takeFromSlot(owner, slot, 1);
  if (stacked) addItems(owner, itemFor(pet, egg.itemId));
  else if (species.binding === "item") setSlot(owner, slot, itemFor(pet, egg.itemId));
  return durably(
    ok(t(owner, "done.hatched", { pet: pet.name }), { action: "hatched", pet: describePet(system, owner, pet) }),
  );
}

export function hatchRefusal(owner: Owner, species: Species): Refusal | undefined {
  const { maxPetsEverywhere, maxPetsPerPlayer } = owner.content.config;
  const owned = [...owner.pets.values()].filter(
    (pet) => pet.binding === "item" && kindOf(pet.species) === species.kind,
  );
  if (maxPetsEverywhere && species.binding === "item" && owned.length >= maxPetsPerPlayer) {
    return refuse("pet_limit", t(owner, "refused.petLimit", { used: owned.length, limit: maxPetsPerPlayer }));
  }
  return summonRefusal(owner, species) ?? duplicateRefusal(owner, species);
}
