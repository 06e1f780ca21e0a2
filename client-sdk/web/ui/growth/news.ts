// Tells the player how their pets are growing, and leads a newcomer to each part when it first concerns them.
import { effect, untracked } from "@preact/signals";
import { playsByTouch } from "../../input/touch-mode.ts";
import { type MessageValues, t } from "../../messages.ts";
import { recall, remember } from "../../storage.ts";
import { ABILITY_KEYS, barAbilities } from "../hud/abilities.ts";
import type { Session } from "../session.ts";
import { outFirst, prospectsOf } from "./prospects.ts";

export const PET_KEY = "K";

export function followGrowth(session: Session): void {
  const { game, feed, pages, itemName } = session;
  const nameOf = (petId: string) => game.me.pets.get(petId)?.name ?? "";

  game.on("fed", ({ petId, itemId, favourite, gained }) => {
    const values = { pet: nameOf(petId), item: itemName(itemId), gained };
    feed.toast(t(favourite ? "done.fedFavourite" : "done.fed", values), "good");
  });
  game.on("bondTier", ({ petId, tier, rose }) => {
    feed.toast(t("ui.bond.changed", { name: nameOf(petId), tier: t(`bondTier.${tier}`) }), rose ? "good" : "bad");
  });
  game.on("evolved", ({ petId, from, into }) => {
    // Nothing should stand between the player and this.
    const [first] = pages.value;
    if (first && pages.value.some(({ name }) => name === "pet")) session.close(first);
    session.evolution.value = { from, into, variant: game.me.pets.get(petId)?.variant };
  });
  teach(session);
}

/** Each tip is given once to a player, when no window hides what it points to. */
function teach(session: Session): void {
  const storedAs = `tips.${session.game.me.playerId}`;
  const given = new Set(recall(storedAs)?.split(","));
  function give(tip: string, values: MessageValues): void {
    if (given.has(tip)) return;
    remember(storedAs, [...given.add(tip)].join());
    const how = t(`ui.tip.${tip === "ability" ? "cast" : "open"}.${playsByTouch.value ? "touch" : "keys"}`, values);
    const text = `${t(`ui.tip.${tip}`, values)} ${how}`;
    session.feed.toast(text, "good");
    // A phone has no room to show it twice.
    if (!playsByTouch.value) session.feed.write([{ text }], "good");
  }
  effect(() => {
    if (session.pages.value.length > 0) return;
    const [ability] = barAbilities(session);
    if (ability)
      untracked(() => give("ability", { name: ability.pet.name, ability: ability.name, key: ABILITY_KEYS[0] }));
    for (const pet of outFirst(session).filter(({ summoned }) => summoned)) {
      for (const tab of prospectsOf(session, pet)) untracked(() => give(tab, { name: pet.name, key: PET_KEY }));
    }
  });
}

/** Opens the window of the pet that most wants attention. */
export function openPetWindow(session: Session): void {
  const pets = outFirst(session);
  const pet = pets.find((each) => each.summoned && prospectsOf(session, each).length > 0) ?? pets[0];
  session.open(pet ? { name: "pet", petId: pet.id } : { name: "compendium" });
}
