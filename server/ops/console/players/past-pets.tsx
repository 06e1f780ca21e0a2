import type { PetListing } from "../../../../shared/protocol/operation-results.ts";
import { formatTime } from "../format.ts";
import { Action } from "../parts/controls.tsx";
import { linkTo } from "../route.ts";
import { showHistory } from "./pet-dialogs.tsx";

export const MOST_PAST_PETS = 200;

/** The pets that a player once had: deleted since, or someone else's. */
export function PastPets({ pets }: { pets: PetListing[] }) {
  return (
    <section class="card" aria-label="Past pets">
      <h2>
        Past pets {pets.length === MOST_PAST_PETS && <span class="help">The latest ones. Search finds the others</span>}
      </h2>
      <table>
        <tbody>
          {pets.map((pet) => (
            <tr key={pet.id}>
              <th scope="row">
                <bdi>{pet.name}</bdi>
                <p class="help">
                  {pet.species}
                  {pet.level !== null && `, level ${pet.level}`} · <code>{pet.id}</code>
                </p>
              </th>
              <td>
                {pet.removed === null ? "Belongs to " : `Deleted on ${formatTime(pet.removed)}, when it belonged to `}
                <a href={linkTo("players", pet.ownerId)}>
                  <bdi>{pet.owner}</bdi>
                </a>
              </td>
              <td>
                <Action class="small" run={() => showHistory(pet)}>
                  History
                </Action>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
