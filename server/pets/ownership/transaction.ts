// Several steps for one player, in one commit. Each is first tried on a draft, so the first change follows the last
// refusal, and no step needs undoing.

import type { OperationData } from "../../../shared/protocol/operation-results.ts";
import type { TransactionStep } from "../../../shared/protocol/operations.ts";
import type { PetData } from "../../../shared/protocol/pet-data.ts";
import { isRefusal, ok, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { backpackDetail } from "../../../shared/rules/backpack.ts";
import { newId } from "../../../shared/rules/clock.ts";
import type { Slots, Stack } from "../../../shared/rules/slots.ts";
import { nameOf, t } from "../../content/text.ts";
import { notEmptyRefusal } from "../bag/backpack.ts";
import { exchangeIn, setSlot, setSlots } from "../bag/bag.ts";
import { stacksOf } from "../bag/quantities.ts";
import { startOf } from "../growth/chosen-stats.ts";
import { updatePet } from "../growth/progress.ts";
import type { Asker, Owner } from "../owner.ts";
import { canonicalJson } from "../requests/fingerprint.ts";
import { ask, durably, type Outcome } from "../requests/jobs.ts";
import { ledgerEntry, perform } from "../saving/journal.ts";
import type { Mail, Pet, Recipient } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { partWith, withOwnedPets } from "./admin.ts";
import { createPet, isDuplicate } from "./eggs.ts";
import { countHandOver, tooManyHandOvers } from "./hand-overs.ts";
import { itemFor } from "./holding.ts";
import { selectSpecies, speciesOf } from "./select.ts";
import { mailRefusal } from "./transfer.ts";

type Done = Outcome<OperationData<"transact">>;

/** By the name that a step calls them. */
type Recipients = Map<string, Recipient>;

/** What the player would have after the steps so far. */
interface Draft {
  system: PetSystem;
  owner: Owner;
  asker: Asker;
  slots: Slots;
  /** Those that nobody else can claim before the commit: with the player, or in their mail. */
  pets: Map<string, Pet>;
  /** The pets to be made, as far as they are known. */
  promised: Pick<Pet, "species">[];
  /** By pet id, where a step has set it. */
  data: Map<string, PetData>;
  recipients: Recipients;
  /** How many pets are to be mailed. */
  sent: number;
  /** The ids of the pets that were made. */
  given: string[];
}

/** What is left to do once the bag is like the draft's. It cannot fail. */
type Effect = (() => void) | undefined;

export function transact(system: PetSystem, owner: Owner, asker: Asker, steps: TransactionStep[]): Done {
  const withPets = (then: (pets: Pet[]) => Done) => {
    const hasAll = steps.every((step) => !("petId" in step) || owner.pets.has(step.petId));
    return hasAll ? then([...owner.pets.values()]) : withOwnedPets(owner, then);
  };
  const run = (recipients: Recipients) =>
    withPets((pets) => carryOut(draftOf(system, owner, asker, pets, recipients), steps));
  const transfers = steps.filter((step) => step.type === "transferPet");
  if (transfers.length === 0) return run(new Map());
  // These pets give only their species: they can change while the recipients are read.
  return withPets((pets) => {
    const parcels = transfers.map(({ to, petId }) => ({ to, species: pets.find(({ id }) => id === petId)?.species }));
    return withRecipients(asker, parcels, new Map(), run);
  });
}

function withRecipients(
  asker: Asker,
  [parcel, ...rest]: { to: string; species: string | undefined }[],
  found: Recipients,
  then: (found: Recipients) => Done,
): Done {
  if (!parcel) return then(found);
  const { to, species = "" } = parcel;
  return ask({ op: "recipient", name: to, species }, (answer) => {
    if (!answer) return refuse("unknown_player", t(asker, "refused.noPlayer", { name: to }));
    const { player, alike, mail } = answer;
    const recipient = [...found.values()].find((each) => each.player.id === player.id) ?? { player, alike: [], mail };
    recipient.alike.push(...alike);
    return withRecipients(asker, rest, found.set(to, recipient), then);
  });
}

function draftOf(system: PetSystem, owner: Owner, asker: Asker, owned: Pet[], recipients: Recipients): Draft {
  const pets = new Map(owned.filter((pet) => owner.pets.has(pet.id) || mailOf(owner, pet)).map((pet) => [pet.id, pet]));
  return {
    system,
    owner,
    asker,
    slots: [...owner.bag.slots],
    pets,
    promised: [],
    data: new Map(),
    recipients,
    sent: 0,
    given: [],
  };
}

function carryOut(draft: Draft, steps: TransactionStep[]): Done {
  const effects: Effect[] = [];
  for (const [index, step] of steps.entries()) {
    const effect = tryStep(draft, step);
    if (typeof effect === "object") return { ...effect, step: index };
    effects.push(effect);
  }
  setSlots(draft.owner, draft.slots);
  for (const effect of effects) effect?.();
  return durably(ok(t(draft.asker, "done.exchanged"), { petIds: draft.given }));
}

function tryStep(draft: Draft, step: TransactionStep): Effect | Refusal {
  const { system, owner, asker, slots } = draft;
  if (step.type === "givePet") return give(draft, step);
  if (step.type === "takeItems" || step.type === "giveItems") {
    const stacks = stacksOf(system, step.items);
    if (isRefusal(stacks)) return stacks;
    return step.type === "takeItems"
      ? exchangeIn(owner, slots, stacks, [], asker)
      : exchangeIn(owner, slots, [], stacks, asker);
  }
  const pet = draft.pets.get(step.petId);
  if (!pet) return refuse("not_owned", t(asker, "refused.noPetId", { id: step.petId }));
  switch (step.type) {
    case "setPetData":
      if (step.ifData && canonicalJson(step.ifData) !== canonicalJson(draft.data.get(pet.id) ?? pet.data)) {
        return refuse("data_changed", t(asker, "refused.changedHands"));
      }
      draft.data.set(pet.id, step.data);
      return () => {
        if (owner.pets.has(pet.id)) updatePet(system, owner, pet, { data: step.data });
        else pet.data = step.data;
        perform(system, { op: "writePet", pet: { ...pet }, entry: ledgerEntry(system, pet, "edited", "data set") });
      };
    case "removePet":
      return notEmptyRefusal(asker, pet) ?? remove(draft, pet);
    case "transferPet":
      return send(draft, pet, step.to);
  }
}

function give(draft: Draft, step: Extract<TransactionStep, { type: "givePet" }>): Effect | Refusal {
  const { system, owner, asker, slots, promised } = draft;
  const species = selectSpecies(asker, step.species);
  if (isRefusal(species)) return species;
  const start = startOf(system, species, step);
  if (isRefusal(start)) return start;
  if (isDuplicate(species, [...draft.pets.values(), ...promised])) {
    return refuse(
      "already_owned",
      t(asker, "refused.alreadyUnlocked", { species: nameOf(asker, "species", species.id) }),
    );
  }
  // It keeps a slot for the pet's item. With a `petId`, no later step can take it or stack on it.
  const standIn: Stack = { itemId: species.itemId, quantity: 1, petId: `new ${promised.length}` };
  const noRoom = species.binding === "item" && exchangeIn(owner, slots, [], [standIn], asker);
  if (noRoom) return noRoom;
  const slot = slots.findIndex((stack) => stack?.petId === standIn.petId);
  promised.push({ species: species.id });
  return () => {
    const pet = createPet(system, owner, species, "given", start);
    if (slot >= 0) setSlot(owner, slot, itemFor(pet, species.itemId));
    draft.given.push(pet.id);
  };
}

function remove(draft: Draft, pet: Pet): Effect {
  const { system, owner } = draft;
  takeOut(draft, pet);
  return () => {
    partWith(system, owner, pet);
    perform(system, { op: "removePet", pet, entry: ledgerEntry(system, pet, "removed", pet.species) });
  };
}

function send(draft: Draft, pet: Pet, to: string): Effect | Refusal {
  const { system, owner, asker } = draft;
  const recipient = draft.recipients.get(to);
  if (!recipient || recipient.player.id === owner.id) {
    return refuse("invalid_request", t(asker, "refused.yoursAlready", { pet: pet.name }));
  }
  const species = speciesOf(asker, pet);
  if (isRefusal(species)) return species;
  // The rate bounds what a player can set off. A market's own account is never online, and sends for everybody.
  const isMetered = !owner.offline;
  const refusal =
    mailRefusal(asker, pet, species, recipient) ??
    (isMetered ? tooManyHandOvers(system, owner, ++draft.sent, asker) : undefined);
  if (refusal) return refusal;
  recipient.alike.push(pet);
  recipient.mail++;
  const stack = takeOut(draft, pet);
  return () => {
    const playerId = recipient.player.id;
    if (isMetered) countHandOver(system, owner);
    partWith(system, owner, pet);
    perform(system, {
      op: "mailPet",
      pet,
      mail: { id: newId(system, "t"), playerId, petId: pet.id, generation: pet.generation, stack },
      entry: { ...ledgerEntry(system, pet, "transferred", backpackDetail(pet.backpack)), playerId },
    });
  };
}

/** Returns its item, if it has one. */
function takeOut({ owner, slots, pets }: Draft, pet: Pet): Stack | null {
  const { id, generation } = pet;
  pets.delete(id);
  const slot = slots.findIndex((stack) => stack?.petId === id && stack.generation === generation);
  if (slot < 0) return mailOf(owner, pet)?.stack ?? null;
  return slots.splice(slot, 1, null)[0] ?? null;
}

function mailOf({ mailbox }: Owner, { id, generation }: Pet): Mail | undefined {
  return mailbox.waiting.find((mail) => mail.petId === id && mail.generation === generation);
}
