// New pets: hatched from a blank item, redeemed from an egg that is used up, or given by an operator.

import type { UseOutcome } from "../../../shared/protocol/events.ts";
import { ok, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { rulesOf } from "../../../shared/rules/filter.ts";
import type { Stack } from "../../../shared/rules/slots.ts";
import { rollUnlockedStats } from "../../../shared/rules/stats.ts";
import type { Species } from "../../content/content.ts";
import { nameOf, readerOf, t } from "../../content/text.ts";
import { isPresent } from "../../survival/entities.ts";
import { newId, tickAfter } from "../../survival/world.ts";
import { addItems, hasRoom, inventoryFull, setSlot, takeFromSlot } from "../bag/bag.ts";
import { summonRefusal } from "../behaviour/summon.ts";
import type { Origin } from "../events.ts";
import { durably, type Outcome } from "../requests/jobs.ts";
import { perform, record } from "../saving/journal.ts";
import type { Pet } from "../saving/records.ts";
import type { Game, Owner } from "../system.ts";
import { describePet, type PetAnswer, petAnswer } from "./details.ts";
import { itemFor, takeIn } from "./holding.ts";
import { kindOf } from "./select.ts";

const CHARGE_SECONDS = 1.5;

/** Stats that the level unlocks beyond those given are rolled. */
type Start = Partial<Pick<Pet, "starter" | "level" | "stats">>;

export function createPet(game: Game, owner: Owner, species: Species, how: Origin, start: Start = {}): Pet {
  const { starter = false, level = 1, stats = [] } = start;
  const { defaultFilterMode, defaultBlacklist } = game.content.config;
  const pet: Pet = {
    id: newId(game, "p"),
    ownerId: owner.player.id,
    generation: 0,
    species: species.id,
    binding: species.binding,
    starter,
    name: nameOf(readerOf(game, owner.player), "species", species.id),
    level,
    xp: 0,
    stats: rollUnlockedStats(game.random, species.stats, stats, level),
    filter: { mode: defaultFilterMode, rules: rulesOf("name", defaultBlacklist) },
    stance: "assist",
    kills: 0,
    itemsCollected: 0,
    wounds: 0,
    recoversAt: 0,
    variables: {},
    cooldowns: {},
  };
  perform(game, { op: "createPet", pet: { ...pet } });
  record(game, pet, how, species.id);
  takeIn(game, owner, pet);
  const discovered = !owner.discovered.has(species.id);
  owner.discovered.add(species.id);
  owner.player.outbox.push({ type: "hatched", petId: pet.id, species: species.id, discovered });
  game.events.emit("hatched", owner, pet, how);
  return pet;
}

/** Item-bound pets hatch at once. An account-bound pet's egg has to be charged first. */
export function useBlankItem(
  game: Game,
  owner: Owner,
  slot: number,
  egg: Stack,
  species: Species,
): Outcome<UseOutcome> {
  if (species.binding === "item") return hatch(game, owner, slot, egg, species);
  const refusal = hatchRefusal(game, owner, species);
  if (refusal) return refusal;
  if (owner.charging?.egg !== egg) owner.charging = { slot, egg, endsAtTick: tickAfter(game, CHARGE_SECONDS) };
  return ok(t(game, "done.warming", { species: nameOf(game, "species", species.id) }), {
    action: "charging",
    seconds: CHARGE_SECONDS,
  });
}

export function chargeEggs(game: Game): void {
  for (const owner of game.owners.values()) {
    const { charging, player } = owner;
    if (!charging) continue;
    const { slot, egg, endsAtTick } = charging;
    const species = game.content.species.get(game.content.items.get(egg.itemId)?.species ?? "");
    const held = species && player.slots[slot] === egg && isPresent(player);
    if (held && game.tick < endsAtTick) continue;
    owner.charging = undefined;
    if (!held) continue;
    game.jobs.push({
      playerId: player.id,
      actor: player.id,
      run: () =>
        player.slots[slot] === egg
          ? hatch(game, owner, slot, egg, species)
          : refuse("empty_slot", t(game, "refused.eggMoved")),
      done: (result) => {
        if (!result.ok) player.outbox.push({ type: "refused", code: result.code, text: result.text });
      },
    });
  }
}

export function givePet(game: Game, owner: Owner, species: Species, start?: Start): Outcome<PetAnswer> {
  const { player } = owner;
  const duplicate = duplicateRefusal(game, owner, species);
  if (duplicate) return duplicate;
  const needsItem = species.binding === "item";
  if (needsItem && !hasRoom(game, player, { itemId: species.itemId, quantity: 1 })) return inventoryFull(game, player);
  const pet = createPet(game, owner, species, "given", start);
  if (needsItem) addItems(game, player, itemFor(pet, species.itemId));
  return durably(petAnswer(game, owner, pet, `Gave ${player.name} a ${species.name} (${pet.id}).`));
}

/** An account-bound companion is unlocked once; of any other pet there can be several. */
export function isDuplicate(species: Species, owned: Iterable<Pet>): boolean {
  const unique = species.kind === "companion" && species.binding === "account";
  return unique && [...owned].some((pet) => pet.species === species.id);
}

export function duplicateRefusal(game: Game, owner: Owner, species: Species): Refusal | undefined {
  const owned = isDuplicate(species, owner.pets.values());
  return owned
    ? refuse("already_owned", t(game, "refused.alreadyUnlocked", { species: nameOf(game, "species", species.id) }))
    : undefined;
}

function hatch(game: Game, owner: Owner, slot: number, egg: Stack, species: Species): Outcome<UseOutcome> {
  const refusal = hatchRefusal(game, owner, species);
  if (refusal) return refusal;
  // Pet items do not stack, unless content has made one of an item that was stored as a stack.
  const stacked = species.binding === "item" && egg.quantity > 1;
  if (stacked && !hasRoom(game, owner.player, { ...egg, quantity: 1 })) return inventoryFull(game, owner.player);

  const pet = createPet(game, owner, species, "hatched", { starter: egg.boundTo !== undefined });
  takeFromSlot(game, owner.player, slot, 1);
  if (stacked) addItems(game, owner.player, itemFor(pet, egg.itemId));
  else if (species.binding === "item") setSlot(game, owner.player, slot, itemFor(pet, egg.itemId));
  return durably(
    ok(t(game, "done.hatched", { pet: pet.name }), { action: "hatched", pet: describePet(game, owner, pet) }),
  );
}

function hatchRefusal(game: Game, owner: Owner, species: Species): Refusal | undefined {
  const { maxPetsEverywhere, maxPetsPerPlayer } = game.content.config;
  const owned = [...owner.pets.values()].filter(
    (pet) => pet.binding === "item" && kindOf(pet.species) === species.kind,
  );
  if (maxPetsEverywhere && species.binding === "item" && owned.length >= maxPetsPerPlayer) {
    return refuse("pet_limit", t(game, "refused.petLimit", { used: owned.length, limit: maxPetsPerPlayer }));
  }
  return summonRefusal(game, owner, species) ?? duplicateRefusal(game, owner, species);
}
