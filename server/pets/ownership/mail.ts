// Pets sent to a player. A mail's removal commits with the inventory that received it, so it arrives exactly once.

import type { HistoryEntry } from "../../../shared/protocol/details.ts";
import { t } from "../../content/text.ts";
import { addItems } from "../bag/bag.ts";
import type { Owner } from "../owner.ts";
import { perform } from "../saving/journal.ts";
import { DESPAWNED, type Mail } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { takeIn } from "./holding.ts";

export interface Mailbox {
  waiting: Mail[];
  /** The ids of all the mail that they were ever told of, since the store lists it until its taking or holding commits. */
  readonly seen: Set<string>;
  /** The version of their bag in which there was last no room. */
  triedAtVersion: number;
}

export function receiveMail(system: PetSystem, waiting: readonly Mail[]): void {
  for (const mail of waiting) {
    const owner = system.owners.get(mail.playerId);
    if (!owner || owner.mailbox.seen.has(mail.id)) continue;
    owner.mailbox.seen.add(mail.id);
    if (deliver(system, owner, mail)) continue;
    owner.mailbox.waiting.push(mail);
    perform(system, { op: "holdMail", id: mail.id, epoch: owner.epoch });
  }
}

/** An item waits until there is room for it. Each needs an empty slot, so where one does not fit, none does. */
export function deliverAllMail(system: PetSystem): void {
  for (const owner of system.owners.values()) {
    const { mailbox, bag } = owner;
    if (mailbox.waiting.length === 0 || mailbox.triedAtVersion === bag.version) continue;
    while (mailbox.waiting[0] && deliver(system, owner, mailbox.waiting[0])) mailbox.waiting.shift();
    mailbox.triedAtVersion = bag.version;
  }
}

function deliver(system: PetSystem, owner: Owner, { id, petId, generation, stack }: Mail): boolean {
  if (stack && addItems(owner, stack) === 0) return false;
  perform(system, { op: "takeMail", id });
  let sending: HistoryEntry | undefined;
  perform(system, { op: "petHistory", petId }, (history) => {
    sending = history.findLast(({ event }) => event === "transferred" || event === "restored");
  });
  // The pet is already theirs in the store. An item brings its own in; an account-bound one has to be read.
  // One that came in with its owner may have left again by the time of the answer, and must not come back as a copy.
  const isToRead = !stack && !owner.pets.has(petId);
  perform(system, { op: "ownedPet", pet: { id: petId, generation, ownerId: owner.id } }, (pet) => {
    if (owner.left) return;
    if (pet && isToRead && !owner.pets.has(petId)) takeIn(system, owner, pet);
    owner.outbox.push({ type: "notice", text: deliveryText(owner, pet?.name, sending) });
  });
  return true;
}

function deliveryText(owner: Owner, pet: string | undefined, sending: HistoryEntry | undefined): string {
  if (pet === undefined) return t(owner, "done.delivered");
  if (sending?.event === "restored" && sending.detail === DESPAWNED) return t(owner, "done.returned", { pet });
  const sender = sending?.event === "transferred" && sending.actor;
  return sender ? t(owner, "done.deliveredFrom", { pet, player: sender }) : t(owner, "done.deliveredPet", { pet });
}
