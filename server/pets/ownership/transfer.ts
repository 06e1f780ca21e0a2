// Giving a pet to another player, wherever they are. The pet leaves and its mail is posted in one commit.

import type { RequestData } from "../../../shared/protocol/requests.ts";
import { isRefusal, ok, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { backpackDetail } from "../../../shared/rules/backpack.ts";
import { newId } from "../../../shared/rules/clock.ts";
import type { Progress } from "../../../shared/rules/progression.ts";
import type { Species } from "../../content/content.ts";
import { nameOf, t } from "../../content/text.ts";
import { setSlot } from "../bag/bag.ts";
import { updatePet } from "../growth/progress.ts";
import type { Asker, Owner } from "../owner.ts";
import { isAllowed, type Principal } from "../permissions.ts";
import { ask, durably, type Outcome } from "../requests/jobs.ts";
import { ledgerEntry, perform } from "../saving/journal.ts";
import { MAX_MAIL, type Pet, type Recipient } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { isDuplicate } from "./eggs.ts";
import { countHandOver, tooManyHandOvers } from "./hand-overs.ts";
import { letGo, slotOfItem } from "./holding.ts";
import { selectPet, speciesOf } from "./select.ts";

type Transferred = Outcome<RequestData<"transfer">>;

export function transfer(system: PetSystem, owner: Owner, to: string, name: string): Transferred {
  if (!system.content.config.enableTransfers) return refuse("disabled", t(owner, "refused.transfersOff"));
  // Whatever can be refused without the store is refused first.
  const pet = selectPet(owner, name);
  if (isRefusal(pet)) return pet;
  const tooMany = tooManyHandOvers(system, owner);
  if (tooMany) return tooMany;
  return ask({ op: "recipient", name: to, species: pet.species }, (recipient) =>
    recipient
      ? send(system, owner, pet.id, recipient)
      : refuse("unknown_player", t(owner, "refused.noPlayer", { name: to })),
  );
}

function send(system: PetSystem, owner: Owner, petId: string, to: Recipient): Transferred {
  const { player: recipient } = to;
  const pet = selectPet(owner, petId);
  if (isRefusal(pet)) return pet;
  const species = speciesOf(owner, pet);
  if (isRefusal(species)) return species;
  if (recipient.id === pet.ownerId)
    return refuse("invalid_request", t(owner, "refused.yoursAlready", { pet: pet.name }));
  const refusal = mailRefusal(owner, pet, species, to);
  if (refusal) return refusal;

  countHandOver(system, owner);
  updatePet(system, owner, pet, afterTransfer(system, pet));
  const slot = slotOfItem(owner, pet);
  const stack = owner.bag.slots[slot ?? -1] ?? null;
  letGo(system, owner, pet, "item_left");
  if (slot !== undefined) setSlot(owner, slot, null);
  perform(system, {
    op: "mailPet",
    pet,
    mail: { id: newId(system, "t"), playerId: recipient.id, petId: pet.id, generation: pet.generation, stack },
    entry: { ...ledgerEntry(system, pet, "transferred", backpackDetail(pet.backpack)), playerId: recipient.id },
  });
  const { level } = pet;
  return durably(
    ok(t(owner, "done.transferred", { pet: pet.name, player: recipient.name }), {
      petId: pet.id,
      to: recipient.name,
      level,
    }),
  );
}

/** Why a pet may not be mailed to someone. */
export function mailRefusal(
  asker: Asker,
  pet: Pet,
  species: Species,
  { player: to, alike, mail }: Recipient,
): Refusal | undefined {
  const isFull = mail >= MAX_MAIL;
  return (
    handOverRefusal(asker, pet, species, to, alike) ??
    (isFull ? refuse("no_room", t(asker, "refused.mailboxFull", { player: to.name })) : undefined)
  );
}

/** Why a pet may not go to someone who owns `theirs`, by transfer or by trade. */
export function handOverRefusal(
  asker: Asker,
  pet: Pet,
  species: Species,
  to: Principal & { name: string },
  theirs: Pet[],
): Refusal | undefined {
  if (pet.starter) return refuse("bound", t(asker, "refused.starterPet", { pet: pet.name }));
  if (!isAllowed(asker.content.config, to, species.permission)) {
    return refuse(
      "forbidden",
      t(asker, "refused.recipientForbidden", { player: to.name, species: nameOf(asker, "species", species.id) }),
    );
  }
  return isDuplicate(species, theirs)
    ? refuse(
        "already_owned",
        t(asker, "refused.recipientHas", { player: to.name, species: nameOf(asker, "species", species.id) }),
      )
    : undefined;
}

export function afterTransfer({ content }: PetSystem, pet: Pet): Progress {
  // The epsilon keeps 0.29 x 100, which is a hair under 29 in binary, from losing a level.
  const level = Math.max(1, Math.floor(pet.level * content.config.transferLevelMultiplier + 1e-9));
  return { level, xp: level < pet.level ? 0 : pet.xp };
}
