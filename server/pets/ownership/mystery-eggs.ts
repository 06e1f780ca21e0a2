// An item that hatches one of a table of species. The count of misses is the player's, and commits with the hatch.
import type { UseOutcome } from "../../../shared/protocol/events.ts";
import type { EggOutcome, MysteryEgg } from "../../../shared/protocol/finding.ts";
import type { RequestData } from "../../../shared/protocol/requests.ts";
import { isRefusal, ok, type Result, refuse } from "../../../shared/protocol/results.ts";
import { pickWeighted, type Random } from "../../../shared/rules/random.ts";
import type { Stack } from "../../../shared/rules/slots.ts";
import { nameOf, t } from "../../content/text.ts";
import { addItems, hasRoom, inventoryFull, setSlot, takeFromSlot } from "../bag/bag.ts";
import type { Owner } from "../owner.ts";
import { durably, type Outcome } from "../requests/jobs.ts";
import type { PetSystem } from "../system.ts";
import { describePet } from "./details.ts";
import { createPet, hatchRefusal } from "./eggs.ts";
import { itemFor } from "./holding.ts";
import { selectItem } from "./select.ts";

/** `misses` is the count before this hatch, and the answer's is the count after it. */
export function rollEgg(random: Random, { odds, guarantee }: MysteryEgg, misses: number) {
  const guaranteed = guarantee !== undefined && misses >= guarantee.after;
  const chanceOf = (outcome: EggOutcome) => (guaranteed ? outcome.guaranteedChance : outcome.chance);
  const outcome = pickWeighted(random, odds, chanceOf) ?? odds.findLast(chanceOf);
  if (!outcome) return undefined;
  // While there is no guarantee, as when its species' module is off, the count waits.
  const after = !guarantee ? misses : outcome.guaranteedChance > 0 ? 0 : misses + 1;
  return { species: outcome.species, guaranteed, misses: after };
}

export function openMysteryEgg(
  system: PetSystem,
  owner: Owner,
  slot: number,
  stack: Stack,
  egg: MysteryEgg,
): Outcome<UseOutcome> {
  const { itemId } = stack;
  const possible = egg.odds.flatMap(({ species }) => system.content.species.get(species) ?? []);
  // Whatever it might hatch must be allowed. A refusal that followed the roll would be a free second roll.
  for (const species of possible) {
    const refusal = hatchRefusal(owner, species);
    if (refusal) return refusal;
  }
  const needsSlot = stack.quantity > 1 && possible.some(({ binding }) => binding === "item");
  if (needsSlot && !hasRoom(owner, { itemId, quantity: 1, petId: "new" })) return inventoryFull(owner);
  const veto = system.veto?.({ about: "openEgg", owner, itemId });
  if (veto !== undefined) return refuse("vetoed", veto);

  const rolled = rollEgg(system.random, egg, missesOf(owner, itemId));
  const species = possible.find(({ id }) => id === rolled?.species);
  if (!rolled || !species) return refuse("disabled", t(owner, "refused.eggOff"));
  const { guaranteed, misses } = rolled;
  const { [itemId]: _, ...others } = owner.misses;
  owner.misses = misses > 0 ? { ...others, [itemId]: misses } : others;
  const pet = createPet(system, owner, species, "revealed", { starter: stack.boundTo !== undefined });
  takeFromSlot(owner, slot, 1);
  if (species.binding === "item" && stack.quantity > 1) addItems(owner, itemFor(pet, species.itemId));
  else if (species.binding === "item") setSlot(owner, slot, itemFor(pet, species.itemId));
  owner.outbox.push({ type: "eggOpened", itemId, petId: pet.id, guaranteed, misses });
  system.events.emit("eggOpened", owner, pet, { itemId, guaranteed, misses });
  return durably(
    ok(t(owner, "done.hatched", { pet: pet.name }), { action: "hatched", pet: describePet(system, owner, pet) }),
  );
}

export function showOdds(owner: Owner, name: string): Result<RequestData<"eggOdds">> {
  const item = selectItem(owner, name);
  if (isRefusal(item)) return refuse(item.code, t(owner, "refused.noMysteryEgg", { item: name }));
  const egg = item.mysteryEgg;
  if (!egg) return refuse("not_usable", t(owner, "refused.noMysteryEgg", { item: nameOf(owner, "item", item.id) }));
  const { odds, guarantee } = egg;
  const misses = missesOf(owner, item.id);
  const isDue = guarantee !== undefined && misses >= guarantee.after;
  const lines = odds.flatMap(({ species, chance, guaranteedChance }) => {
    const percent = (isDue ? guaranteedChance : chance) * 100;
    return percent > 0 ? t(owner, "source.chance", { way: nameOf(owner, "species", species), percent }) : [];
  });
  if (guarantee) {
    const count = Math.max(1, guarantee.after - misses + 1);
    lines.push(t(owner, "listing.guarantee", { count, rarity: t(owner, `rarity.${guarantee.rarity}`) }));
  }
  return ok(lines.join("\n") || t(owner, "refused.eggOff"), { ...egg, itemId: item.id, misses });
}

function missesOf({ misses }: Owner, itemId: string): number {
  return Object.hasOwn(misses, itemId) ? (misses[itemId] ?? 0) : 0;
}
