// Pets sent to a player. A mail's removal commits with the inventory that received it, so it arrives exactly once.
import { readerOf, t } from "../../content/text.ts";
import { addItems } from "../bag/bag.ts";
import { perform } from "../saving/journal.ts";
import type { Mail } from "../saving/records.ts";
import type { Game, Owner } from "../system.ts";
import { takeIn } from "./holding.ts";

export function receiveMail(game: Game, waiting: readonly Mail[]): void {
  for (const mail of waiting) {
    const owner = game.owners.get(mail.playerId);
    if (!owner || owner.mailSeen.has(mail.id)) continue;
    owner.mailSeen.add(mail.id);
    if (!deliver(game, owner, mail)) owner.mail.push(mail);
  }
}

/** An item waits until there is room for it. */
export function deliverAllMail(game: Game): void {
  for (const owner of game.owners.values()) {
    if (owner.mail.length > 0) owner.mail = owner.mail.filter((mail) => !deliver(game, owner, mail));
  }
}

function deliver(game: Game, owner: Owner, { id, petId, generation, stack }: Mail): boolean {
  const { player } = owner;
  if (stack && addItems(game, player, stack) === 0) return false;
  perform(game, { op: "takeMail", id });
  player.outbox.push({ type: "notice", text: t(readerOf(game, player), "done.delivered") });
  if (stack || owner.pets.has(petId)) return true;
  // An account-bound pet is already theirs in the store, and only has to be read.
  perform(game, { op: "petsOwnedBy", playerId: player.id }, (pets) => {
    const pet = pets.find((each) => each.id === petId && each.generation === generation);
    if (pet && !player.removed && !owner.pets.has(petId)) takeIn(game, owner, pet);
  });
  return true;
}
