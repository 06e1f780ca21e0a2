// From the game's own objects to the copies that an embedding game is given.
import { positionOf } from "../../shared/rules/space.ts";
import type { Game, Owner } from "../game/game.ts";
import { kindOf } from "../game/pets/select.ts";
import type { Party, Trade } from "../game/pets/trade-table.ts";
import type { Pet as StoredPet } from "../game/records.ts";
import { isPresent } from "../game/world/entities.ts";
import type { Attempts, Offer, Pet, Player } from "./api.ts";

export function playerOf(game: Game, { player, roles, asleep }: Owner): Player {
  return {
    id: player.id,
    name: player.name,
    roles: [...roles],
    language: player.language,
    world: asleep ? null : game.id,
    position: positionOf(player),
    present: !asleep && isPresent(player),
    attributes: { ...player.attributes },
  };
}

export function petOf({ id, species, name, level }: StoredPet): Pet {
  return { id, species, kind: kindOf(species), name, level };
}

export function pairOf(game: Game, { owner, pet }: { owner: Owner; pet: StoredPet }): Attempts["summon"] {
  return { player: playerOf(game, owner), pet: petOf(pet) };
}

export function tradeOf(game: Game, { parties: [first, second] }: Trade): Attempts["trade"] {
  const offerOf = ({ owner, lots }: Party): Offer => ({
    player: playerOf(game, owner),
    items: lots.flatMap((lot) => ("pet" in lot ? [] : { itemId: lot.stack.itemId, quantity: lot.stack.quantity })),
    pets: lots.flatMap((lot) => ("pet" in lot ? petOf(lot.pet) : [])),
  });
  return { offers: [offerOf(first), offerOf(second)] };
}
