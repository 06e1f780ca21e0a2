// From the game's own objects to the copies that an embedding game is given.
import { positionOf } from "../../shared/rules/space.ts";
import { kindOf } from "../pets/ownership/select.ts";
import type { Pet as StoredPet } from "../pets/saving/records.ts";
import type { Game, Owner } from "../pets/system.ts";
import type { Party, Trade } from "../pets/trade/trade-table.ts";
import { isPresent } from "../survival/entities.ts";
import type { Attempts, Offer, Pet, Player } from "./api.ts";

export function playerOf(game: Game, { player, roles, offline }: Owner): Player {
  return {
    id: player.id,
    name: player.name,
    roles: [...roles],
    language: player.language,
    world: offline ? null : game.id,
    position: positionOf(player),
    present: !offline && isPresent(player),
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
