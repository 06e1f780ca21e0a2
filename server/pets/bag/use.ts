// The right click: what each sort of item does.

import type { UseOutcome } from "../../../shared/protocol/events.ts";
import { isRefusal, ok, refuse } from "../../../shared/protocol/results.ts";
import type { Item } from "../../content/content.ts";
import { nameOf, nounOf, t } from "../../content/text.ts";
import { firstOut } from "../behaviour/party.ts";
import { reviveWithScroll } from "../behaviour/recovery.ts";
import { bodyOf, sendHome, summon } from "../behaviour/summon.ts";
import { feed } from "../growth/feeding.ts";
import type { Owner } from "../owner.ts";
import { describePet } from "../ownership/details.ts";
import { useBlankItem } from "../ownership/eggs.ts";
import { petOfItem, stampOn } from "../ownership/holding.ts";
import { openMysteryEgg } from "../ownership/mystery-eggs.ts";
import { ask, type Outcome } from "../requests/jobs.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { itemIn, moveItem, peek, setSlot, wornSlotFor } from "./bag.ts";

export function useItem(system: PetSystem, owner: Owner, slot: number): Outcome<UseOutcome> {
  const stack = peek(owner, owner.bag.slots, slot);
  if (isRefusal(stack)) return stack;

  const stamp = stampOn(stack);
  if (stamp) {
    const pet = petOfItem(owner, stamp);
    if (pet === "unchecked") return ask({ op: "confirm" }, () => useItem(system, owner, slot));
    if (pet !== "stale") return toggle(system, owner, pet);
    setSlot(owner, slot, null);
    return ok(t(owner, "done.crumbled"), { action: "crumbled" });
  }

  const item = itemIn(owner, slot);
  const species = system.content.species.get(item?.species ?? "");
  const wornSlot = wornSlotFor(item);
  if (species) return useBlankItem(system, owner, slot, stack, species);
  if (item?.mysteryEgg) return openMysteryEgg(system, owner, slot, stack, item.mysteryEgg);
  if (item?.scroll) return useScroll(system, owner, item.scroll);
  if (item?.resetsSkills) {
    return ok(t(owner, "advice.confirmReset", { command: "/pet resetskills <pet>" }), { action: "skillScroll" });
  }
  // What players eat too is theirs to eat: a pet gets it by `feed`.
  if (item?.petFood && !item.food) return feed(system, owner, { item: item.id });
  const used = system.host.useItem?.(owner, slot);
  if (used) return used;
  if (!item || wornSlot === undefined)
    return refuse("not_usable", t(owner, "refused.noUse", { item: nameOf(owner, "item", stack.itemId) }));
  const moved = moveItem(owner, slot, wornSlot);
  return moved.ok
    ? ok(t(owner, "done.wearing", { item: nameOf(owner, "item", item.id) }), { action: "equipped" })
    : moved;
}

function toggle(system: PetSystem, owner: Owner, pet: Pet): Outcome<UseOutcome> {
  const current = bodyOf(owner, pet);
  if (current) {
    sendHome(system, current, "dismissed");
    return ok(t(owner, "done.dismissed", { pet: pet.name }), {
      action: "dismissed",
      pet: describePet(system, owner, pet),
    });
  }
  const body = summon(system, owner, pet);
  return isRefusal(body)
    ? body
    : ok(t(owner, "done.summoned", { pet: pet.name }), { action: "summoned", pet: describePet(system, owner, pet) });
}

function useScroll(
  system: PetSystem,
  owner: Owner,
  { kind, action }: NonNullable<Item["scroll"]>,
): Outcome<UseOutcome> {
  if (action === "revive") return reviveWithScroll(system, owner, undefined);
  const pet = firstOut(owner, kind)?.pet;
  if (!pet) return refuse("not_summoned", t(owner, "refused.scrollNeedsPet", { kind: nounOf(owner, kind) }));
  const command = `/pet ${action.replace("All", "")} ${pet.id}${action.endsWith("All") ? "" : " <stat>"}`;
  return ok(t(owner, "advice.confirmScroll", { command }), {
    action: "scroll",
    scroll: action,
    pet: describePet(system, owner, pet),
  });
}
