// From the game's own objects to the copies that an embedding game is given.

import { parseFullId } from "../../shared/protocol/copies.ts";
import { totalsOf } from "../../shared/rules/backpack.ts";
import type { Stack } from "../../shared/rules/slots.ts";
import { type Position, positionOf } from "../../shared/rules/space.ts";
import type { Body } from "../pets/body.ts";
import type { Monster } from "../pets/host.ts";
import type { Owner } from "../pets/owner.ts";
import { kindOf } from "../pets/ownership/select.ts";
import type { Pet as StoredPet } from "../pets/saving/records.ts";
import type { PetSystem } from "../pets/system.ts";
import type { Party, Trade } from "../pets/trade/trade-table.ts";
import { worldOf } from "../survival/pet-host.ts";
import type { Attempts, Events, Offer, Pet, Player } from "./api.ts";

export function playerOf(system: PetSystem, owner: Owner): Player {
  const { id, account, name, roles, language, offline, avatar, attributes } = owner;
  const { copy = 1, instance } = parseFullId(worldOf(system)?.fullId ?? "");
  return {
    id,
    ...(account && { account }),
    name,
    roles: [...roles],
    language,
    world: offline ? null : system.id,
    ...(copy > 1 && { copy }),
    ...(instance && { instance }),
    position: placeOf(system, avatar),
    present: !offline && system.host.isPresent(owner),
    attributes: { ...(system.host.gameUnits?.attributes(attributes, system.content) ?? attributes) },
  };
}

export function petOf({ id, species, name, level, variant }: StoredPet): Pet {
  return { id, species, kind: kindOf(species), name, level, ...(variant && { variant }) };
}

export function pairOf(system: PetSystem, { owner, pet }: { owner: Owner; pet: StoredPet }): Attempts["summon"] {
  return { player: playerOf(system, owner), pet: petOf(pet) };
}

export function monsterOf(system: PetSystem, monster: Monster): Events["killed"]["monster"] {
  return { key: monster.key, type: monster.kind.id, position: placeOf(system, monster) };
}

function placeOf({ host }: PetSystem, at: Position): Position {
  return host.gameUnits?.point(at) ?? positionOf(at);
}

export function blowOf(system: PetSystem, owner: Owner, by: Body | undefined, monster: Monster): Events["killed"] {
  return {
    player: playerOf(system, owner),
    pet: by && petOf(by.pet),
    monster: monsterOf(system, monster),
  };
}

export function itemsOf(stacks: readonly (Stack | null)[]): Offer["items"] {
  return totalsOf(stacks).map(([itemId, quantity]) => ({ itemId, quantity }));
}

export function matingOf(system: PetSystem, owner: Owner, [a, b]: readonly [StoredPet, StoredPet]): Attempts["breed"] {
  return { player: playerOf(system, owner), parents: [petOf(a), petOf(b)] };
}

export function tradeOf(system: PetSystem, { parties: [first, second] }: Trade): Attempts["trade"] {
  const offerOf = ({ owner, lots }: Party): Offer => ({
    player: playerOf(system, owner),
    items: lots.flatMap((lot) => ("pet" in lot ? [] : { itemId: lot.stack.itemId, quantity: lot.stack.quantity })),
    pets: lots.flatMap((lot) => ("pet" in lot ? petOf(lot.pet) : [])),
    packed: itemsOf(lots.flatMap((lot) => ("pet" in lot ? lot.pet.backpack : []))),
  });
  return { offers: [offerOf(first), offerOf(second)] };
}
