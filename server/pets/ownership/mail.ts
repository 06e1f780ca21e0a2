// Pets sent to a player. A mail's removal commits with the inventory that received it, so it arrives exactly once.
import { t } from "../../content/text.ts";
import { addItems } from "../bag/bag.ts";
import type { Owner } from "../owner.ts";
import { perform } from "../saving/journal.ts";
import type { Mail } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { takeIn } from "./holding.ts";

export interface Mailbox {
  waiting: Mail[];
  /** The ids of all the mail that they were ever told of, since the store lists it until its removal commits. */
  readonly seen: Set<string>;
}

export function receiveMail(system: PetSystem, waiting: readonly Mail[]): void {
  for (const mail of waiting) {
    const owner = system.owners.get(mail.playerId);
    if (!owner || owner.mailbox.seen.has(mail.id)) continue;
    owner.mailbox.seen.add(mail.id);
    if (!deliver(system, owner, mail)) owner.mailbox.waiting.push(mail);
  }
}

/** An item waits until there is room for it. */
export function deliverAllMail(system: PetSystem): void {
  for (const owner of system.owners.values()) {
    if (owner.mailbox.waiting.length > 0)
      owner.mailbox.waiting = owner.mailbox.waiting.filter((mail) => !deliver(system, owner, mail));
  }
}

function deliver(system: PetSystem, owner: Owner, { id, petId, generation, stack }: Mail): boolean {
  if (stack && addItems(owner, stack) === 0) return false;
  perform(system, { op: "takeMail", id });
  owner.outbox.push({ type: "notice", text: t(owner, "done.delivered") });
  if (stack || owner.pets.has(petId)) return true;
  // An account-bound pet is already theirs in the store, and only has to be read.
  perform(system, { op: "petsOwnedBy", playerId: owner.id }, (pets) => {
    const pet = pets.find((each) => each.id === petId && each.generation === generation);
    if (pet && !owner.left && !owner.pets.has(petId)) takeIn(system, owner, pet);
  });
  return true;
}
