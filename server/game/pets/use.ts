// The right click: what each sort of item does.
import type { UseOutcome } from "../../../shared/protocol/events.ts";
import { isRefusal, ok, refuse } from "../../../shared/protocol/results.ts";
import type { Item } from "../../content/content.ts";
import type { Game, Owner } from "../game.ts";
import { ask, type Outcome } from "../jobs.ts";
import type { Pet } from "../records.ts";
import { eat } from "../world/hunger.ts";
import { itemIn, moveItem, peek, setSlot, wornSlotFor } from "../world/inventory.ts";
import { itemName } from "../world/stacks.ts";
import { describePet } from "./details.ts";
import { useBlankItem } from "./eggs.ts";
import { petOfItem, stampOn } from "./holding.ts";
import { reviveWithScroll } from "./recovery.ts";
import { KIND_NAMES } from "./select.ts";
import { bodyOf, sendHome, summon } from "./summon.ts";

export function useItem(game: Game, owner: Owner, slot: number): Outcome<UseOutcome> {
  const { player } = owner;
  const stack = peek(player.slots, slot);
  if (isRefusal(stack)) return stack;

  const stamp = stampOn(stack);
  if (stamp) {
    const pet = petOfItem(owner, stamp);
    if (pet === "unchecked") return ask({ op: "confirm" }, () => useItem(game, owner, slot));
    if (pet !== "stale") return toggle(game, owner, pet);
    setSlot(game, player, slot, null);
    return ok("Its pet was restored to another item or removed, so this one crumbles to dust.", { action: "crumbled" });
  }

  const item = itemIn(game, player, slot);
  const species = game.content.species.get(item?.species ?? "");
  const wornSlot = wornSlotFor(item);
  if (species) return useBlankItem(game, owner, slot, stack, species);
  if (item?.scroll) return useScroll(game, owner, item.scroll);
  if (item?.food) return eat(game, player, slot);
  if (!item || wornSlot === undefined)
    return refuse("not_usable", `${itemName(game.content, stack.itemId)} has no use.`);
  const moved = moveItem(game, player, slot, wornSlot);
  return moved.ok ? ok(`You are wearing the ${item.name}.`, { action: "equipped" }) : moved;
}

function toggle(game: Game, owner: Owner, pet: Pet): Outcome<UseOutcome> {
  const current = bodyOf(owner, pet);
  if (current) {
    sendHome(game, current, "dismissed");
    return ok(`${pet.name} went home.`, { action: "dismissed", pet: describePet(game, owner, pet) });
  }
  const body = summon(game, owner, pet);
  return isRefusal(body)
    ? body
    : ok(`${pet.name} is here.`, { action: "summoned", pet: describePet(game, owner, pet) });
}

function useScroll(game: Game, owner: Owner, { kind, action }: NonNullable<Item["scroll"]>): Outcome<UseOutcome> {
  if (action === "revive") return reviveWithScroll(game, owner, undefined);
  const pet = owner.out.get(kind)?.pet;
  if (!pet) return refuse("not_summoned", `Summon a ${KIND_NAMES[kind]} to use this scroll on.`);
  const command = `/pet ${action.replace("All", "")} ${pet.id}${action.endsWith("All") ? "" : " <stat>"}`;
  return ok(`Confirm with ${command}`, { action: "scroll", scroll: action, pet: describePet(game, owner, pet) });
}
