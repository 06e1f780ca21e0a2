// The right click: what each sort of item does.
import type { UseOutcome } from "../../../shared/protocol/events.ts";
import { isRefusal, ok, refuse } from "../../../shared/protocol/results.ts";
import type { Item } from "../../content/content.ts";
import { nameOf, nounOf, t } from "../../content/text.ts";
import { eat } from "../../survival/hunger.ts";
import { reviveWithScroll } from "../behaviour/recovery.ts";
import { bodyOf, sendHome, summon } from "../behaviour/summon.ts";
import { describePet } from "../ownership/details.ts";
import { useBlankItem } from "../ownership/eggs.ts";
import { petOfItem, stampOn } from "../ownership/holding.ts";
import { ask, type Outcome } from "../requests/jobs.ts";
import type { Pet } from "../saving/records.ts";
import type { Game, Owner } from "../system.ts";
import { itemIn, moveItem, peek, setSlot, wornSlotFor } from "./bag.ts";

export function useItem(game: Game, owner: Owner, slot: number): Outcome<UseOutcome> {
  const { player } = owner;
  const stack = peek(game, player.slots, slot);
  if (isRefusal(stack)) return stack;

  const stamp = stampOn(stack);
  if (stamp) {
    const pet = petOfItem(owner, stamp);
    if (pet === "unchecked") return ask({ op: "confirm" }, () => useItem(game, owner, slot));
    if (pet !== "stale") return toggle(game, owner, pet);
    setSlot(game, player, slot, null);
    return ok(t(game, "done.crumbled"), { action: "crumbled" });
  }

  const item = itemIn(game, player, slot);
  const species = game.content.species.get(item?.species ?? "");
  const wornSlot = wornSlotFor(item);
  if (species) return useBlankItem(game, owner, slot, stack, species);
  if (item?.scroll) return useScroll(game, owner, item.scroll);
  if (item?.food) return eat(game, player, slot);
  if (!item || wornSlot === undefined)
    return refuse("not_usable", t(game, "refused.noUse", { item: nameOf(game, "item", stack.itemId) }));
  const moved = moveItem(game, player, slot, wornSlot);
  return moved.ok
    ? ok(t(game, "done.wearing", { item: nameOf(game, "item", item.id) }), { action: "equipped" })
    : moved;
}

function toggle(game: Game, owner: Owner, pet: Pet): Outcome<UseOutcome> {
  const current = bodyOf(owner, pet);
  if (current) {
    sendHome(game, current, "dismissed");
    return ok(t(game, "done.dismissed", { pet: pet.name }), {
      action: "dismissed",
      pet: describePet(game, owner, pet),
    });
  }
  const body = summon(game, owner, pet);
  return isRefusal(body)
    ? body
    : ok(t(game, "done.summoned", { pet: pet.name }), { action: "summoned", pet: describePet(game, owner, pet) });
}

function useScroll(game: Game, owner: Owner, { kind, action }: NonNullable<Item["scroll"]>): Outcome<UseOutcome> {
  if (action === "revive") return reviveWithScroll(game, owner, undefined);
  const pet = owner.out.get(kind)?.pet;
  if (!pet) return refuse("not_summoned", t(game, "refused.scrollNeedsPet", { kind: nounOf(game, kind) }));
  const command = `/pet ${action.replace("All", "")} ${pet.id}${action.endsWith("All") ? "" : " <stat>"}`;
  return ok(t(game, "advice.confirmScroll", { command }), {
    action: "scroll",
    scroll: action,
    pet: describePet(game, owner, pet),
  });
}
