// The abilities of the pets that are out, as the bar and its keys see them.
import { signal } from "@preact/signals";
import { clamp } from "../../../../shared/rules/space.ts";
import type { CatalogAbility, PetDetails } from "../../../index.ts";
import type { Session } from "../session.ts";

/** One for each place on the bar. The digits are the hotbar's. */
export const ABILITY_KEYS = ["G", "V", "B", "N", "J", "U", "Y", "O"] as const;

export interface KnownAbility extends CatalogAbility {
  pet: PetDetails;
  /** By the server's clock. */
  readyAt: number;
  selfCast: boolean;
}

/** How far the server's clock is ahead of this device's, as the last cast showed. A few seconds would spoil a cooldown. */
const serverAheadMs = signal(0);

/** The ids in the order of the bar, so that a new ability does not take the key of one in use. */
const firstSeen = new Set<string>();

export function abilitiesOf({ species }: Session, pet: PetDetails): KnownAbility[] {
  return (species.value.get(pet.species)?.abilities ?? []).flatMap((ability) => {
    const known = pet.abilities?.find(({ id }) => id === ability.id);
    return known ? { ...ability, pet, readyAt: known.readyAt ?? 0, selfCast: known.selfCast ?? false } : [];
  });
}

/** Pets that share an ability share its place, which shows whichever is ready first. */
export function barAbilities(session: Session): KnownAbility[] {
  const out = [...session.me.pets.value.values()].filter(({ summoned }) => summoned);
  const places = new Map<string, KnownAbility>();
  for (const ability of out.flatMap((pet) => abilitiesOf(session, pet))) {
    if (ability.readyAt < (places.get(ability.id)?.readyAt ?? Infinity)) places.set(ability.id, ability);
  }
  for (const id of places.keys()) firstSeen.add(id);
  return [...firstSeen].flatMap((id) => places.get(id) ?? []).slice(0, ABILITY_KEYS.length);
}

export function secondsLeft({ now }: Session, { readyAt, cooldownSeconds }: KnownAbility): number {
  return clamp((readyAt - serverAheadMs.value - now.value) / 1000, 0, cooldownSeconds);
}

/** Without `pet`, the first in the party that can cast it does. */
export async function cast(session: Session, { id }: CatalogAbility, pet?: PetDetails): Promise<void> {
  const answer = await session.ask(session.game.cast({ ability: id, ...(pet && { pet: pet.id }) }));
  const used = answer.ok && abilitiesOf(session, answer.data.pet).find((each) => each.id === id);
  if (used && used.readyAt > 0) serverAheadMs.value = used.readyAt - 1000 * used.cooldownSeconds - Date.now();
}

export function setSelfCast({ game, ask }: Session, abilities: readonly CatalogAbility[], on: boolean) {
  return Promise.all(abilities.map(({ id }) => ask(game.selfCast({ ability: id, on }))));
}
