import type { PetDetails } from "../../../../shared/protocol/details.ts";
import { lookOfPet } from "../../../../shared/protocol/finding.ts";
import type { PlayerListing } from "../../../../shared/protocol/operation-results.ts";
import { totalsOf } from "../../../../shared/rules/backpack.ts";
import { speciesOf } from "../api.ts";
import { formatModifier, formatNumber, formatTime } from "../format.ts";
import { Action } from "../parts/controls.tsx";
import { act } from "../parts/notices.tsx";
import { Portrait } from "../parts/portrait.tsx";
import { linkTo } from "../route.ts";
import * as dialogs from "./pet-dialogs.tsx";
import type { Then } from "./player.tsx";
import { askForStats } from "./stats.tsx";

interface PetCardProps {
  pet: PetDetails;
  owner: PlayerListing;
  isMissing: boolean;
  /** A pet keeps the binding that it hatched with, whatever its species has since. */
  hasItem: boolean;
  then: Then;
}

export function PetCard({ pet, owner, isMissing, hasItem, then }: PetCardProps) {
  const { id: petId, level, xp, xpToNext, recoversAt } = pet;
  const species = speciesOf(pet.species);
  const { maxLevel } = species ?? pet;
  const restore = then(() => dialogs.askToRestore(owner, pet));
  const packed = totalsOf(pet.backpack?.slots ?? []).map(([itemId, quantity]) => `${quantity} ${itemId}`);
  const unpack = () => act("actFor", { player: owner.id, request: "takeFromBackpack", payload: { pet: petId } });
  return (
    <article class="card pet" aria-label={pet.name}>
      <div class="subject">
        <Portrait look={species && lookOfPet(species, pet.variant)} />
        <div class="grow">
          <h3>
            <bdi>{pet.name}</bdi> <span class={`badge ${pet.rarity}`}>{pet.rarity}</span>{" "}
            {pet.summoned && <span class="badge good">out</span>}
          </h3>
          <p class="quiet">
            <a href={linkTo("species", pet.species)}>{pet.species}</a> <code>{petId}</code>
          </p>
          <p class="row">
            <span class="grow">
              {level > maxLevel
                ? `Level ${level}, kept from before the maximum became ${maxLevel}`
                : `Level ${level} of ${maxLevel}`}
            </span>
            {xpToNext > 0 && (
              <span class="quiet">
                {formatNumber(xp)} / {formatNumber(xpToNext)} XP
              </span>
            )}
          </p>
          <progress aria-label="XP toward the next level" value={xpToNext > 0 ? xp / xpToNext : 1} />
        </div>
      </div>
      {isMissing && (
        <div class="banner warn">
          <span>Its item is not in their inventory.</span>
          <Action run={restore}>Restore…</Action>
        </div>
      )}
      {recoversAt !== undefined && (
        <div class="banner warn">
          <span>Recovering until {formatTime(recoversAt)}.</span>
          <Action run={then(() => act("revivePet", { petId }))}>Revive</Action>
        </div>
      )}
      {packed.length > 0 && (
        <div class="banner">
          <span>Its backpack holds {packed.join(", ")}.</span>
          {!isMissing && <Action run={then(unpack)}>Move to inventory</Action>}
        </div>
      )}
      <ul class="powers">
        {[...pet.stats, ...pet.powers].map((power, index) => (
          <li key={index}>
            {power.name} <b>{formatModifier(power)}</b>
          </li>
        ))}
        {pet.breeding && pet.breeding.timesBred > 0 && (
          <li class="quiet">
            Breedings: {pet.breeding.timesBred}, with {pet.breeding.timesLeft} left
          </li>
        )}
        {pet.hiddenStats.length > 0 && <li class="quiet">More at level {pet.hiddenStats.join(", ")}</li>}
      </ul>
      <div class="row tools">
        {Math.max(level, maxLevel) > 1 && <Action run={then(() => dialogs.askForLevel(pet))}>Level…</Action>}
        {level < maxLevel && <Action run={then(() => dialogs.askForXp(pet))}>XP…</Action>}
        {level < maxLevel && <Action run={then(() => dialogs.askToMaxOut(pet))}>Max out…</Action>}
        {pet.stats.length > 0 && <Action run={then(() => askForStats(pet))}>Stats…</Action>}
        {pet.stats.length > 0 && <Action run={then(() => dialogs.askToReroll(pet))}>Reroll…</Action>}
        {hasItem && !isMissing && <Action run={restore}>Replace item…</Action>}
        <Action run={() => dialogs.showHistory(pet)}>History</Action>
        <Action class="danger" run={then(() => dialogs.askToRemove(owner, pet))}>
          Remove…
        </Action>
      </div>
    </article>
  );
}
