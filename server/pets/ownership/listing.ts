// Lists of a player's pets. A player can have thousands, so no tick describes them all.
import type { PetDetails } from "../../../shared/protocol/details.ts";
import { ok, type Success } from "../../../shared/protocol/results.ts";
import { type Reader, t } from "../../content/text.ts";
import type { Owner } from "../owner.ts";
import { ask, type Outcome } from "../requests/jobs.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { describePet } from "./details.ts";

export const PETS_PER_PAGE = 100;
const LISTED_PER_TICK = 200;
/** Describing this many pets costs a player as much as one more request. */
const PETS_PER_UNIT = 20;

export function costOfDescribing(pets: number): number {
  return Math.floor(pets / PETS_PER_UNIT);
}

/** `page` counts from 1. A page past the last is empty. */
export function listPage(
  system: PetSystem,
  owner: Owner,
  pets: readonly Pet[],
  page: number,
): Outcome<{ pets: PetDetails[]; pages: number }> {
  const pages = Math.max(1, Math.ceil(pets.length / PETS_PER_PAGE));
  const shown = pets.slice((page - 1) * PETS_PER_PAGE, page * PETS_PER_PAGE);
  return listPets(system, owner, shown, owner, ({ text, data }) =>
    ok(`${text}\n(${page}/${pages})`, { ...data, pages }),
  );
}

/** A long list waits for a commit between its parts, which keeps the player's later requests behind it. */
export function listPets<T>(
  system: PetSystem,
  owner: Owner,
  pets: readonly Pet[],
  reader: Reader,
  answer: (list: Success<{ pets: PetDetails[] }>) => Outcome<T>,
): Outcome<T> {
  const details: PetDetails[] = [];
  const lines: string[] = [];
  const nextPart = (): Outcome<T> => {
    for (const pet of pets.slice(details.length, details.length + LISTED_PER_TICK)) {
      const described = describePet(system, owner, pet, reader);
      const { id, name, species, level, summoned } = described;
      details.push(described);
      lines.push(`${id}  ${t(reader, summoned ? "listing.petOut" : "listing.pet", { pet: name, species, level })}`);
    }
    if (details.length < pets.length) return ask({ op: "confirm" }, nextPart);
    return answer(ok(lines.join("\n") || t(reader, "listing.noPets"), { pets: details }));
  };
  return nextPart();
}
