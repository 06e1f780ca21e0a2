// Making a pet of a monster. The monster leaves its game in the same step that makes the pet, so it can make only one.
import type { RequestData } from "../../../shared/protocol/requests.ts";
import { isRefusal, ok, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { REACH } from "../../../shared/rules/slots.ts";
import { distance, positionOf } from "../../../shared/rules/space.ts";
import { monsterName } from "../../content/finding-hints.ts";
import { nameOf, t } from "../../content/text.ts";
import { addItems, exchangeIn, itemIn, setSlots } from "../bag/bag.ts";
import { countOf } from "../bag/stacks.ts";
import type { CombatPart, Monster } from "../host.ts";
import type { Owner } from "../owner.ts";
import { durably, type Outcome } from "../requests/jobs.ts";
import { record } from "../saving/journal.ts";
import { NO_PET } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { describePet } from "./details.ts";
import { createPet, hatchRefusal } from "./eggs.ts";
import { itemFor } from "./holding.ts";
import { claimWild, rivalFor, setClaim, type Tameable, tamedFormsOf } from "./wild.ts";

/** A monster that is named is looked for this far off, to tell "too far" from "no such monster". */
const SEARCH_BLOCKS = 48;

export function tame(system: PetSystem, owner: Owner, key: string | undefined): Outcome<RequestData<"tame">> {
  const { host } = system;
  if (!host.taming || !host.combat) return refuse("disabled", t(owner, "refused.noTaming"));
  const monster = findMonster(system, host.combat, owner, key);
  if (isRefusal(monster)) return monster;
  const mob = monsterName(owner, monster.kind.id);
  const species = chooseForm(owner, monster);
  if (!species) return refuse("not_usable", t(owner, "refused.untameable", { mob }));
  const { item, chance } = species.taming;

  const paid = [...owner.bag.slots];
  const standIn = species.binding === "item" ? [{ itemId: species.itemId, quantity: 1, petId: "new" }] : [];
  const refusal =
    monsterRefusal(system, owner, monster, species, mob) ??
    hatchRefusal(owner, species) ??
    exchangeIn(owner, paid, [{ itemId: item, quantity: 1 }], [], owner) ??
    exchangeIn(owner, [...paid], [], standIn, owner);
  if (refusal) return refusal;
  const veto = system.veto?.({ about: "tame", owner, monster, species: species.id });
  if (veto !== undefined) return refuse("vetoed", veto);

  const tamed = system.random() < chance;
  if (tamed && !host.taming.take(owner, monster)) return refuse("unknown_mob", t(owner, "refused.mobGone"));
  setSlots(owner, paid);
  if (tamed) setClaim(system, monster, null);
  else claimWild(system, owner, monster);
  const pet = tamed ? createPet(system, owner, species, "tamed") : undefined;
  if (!pet) record(system, { id: NO_PET, ownerId: owner.id }, "baitLost", `${monster.kind.id}, ${item}`);
  if (pet && species.binding === "item") addItems(owner, itemFor(pet, species.itemId));
  host.announce(monster, { type: "taming", ...positionOf(monster), mob: monster.key, player: owner.key, tamed }, owner);
  system.events.emit("taming", owner, monster, species.id, pet);
  const text = t(owner, tamed ? "done.tamed" : "done.notTamed", { mob, item: nameOf(owner, "item", item) });
  return durably(ok(text, pet ? { tamed: true, pet: describePet(system, owner, pet) } : { tamed: false }));
}

function findMonster(system: PetSystem, combat: CombatPart, owner: Owner, key: string | undefined): Monster | Refusal {
  const { avatar } = owner;
  const isWanted = (monster: Monster) =>
    (key === undefined ? tamedFormsOf(system.content, monster) !== undefined : monster.key === key) &&
    combat.isAlive(monster) &&
    rivalFor(system, owner, monster) !== null;
  const monster = combat.nearest(avatar, key === undefined ? REACH : SEARCH_BLOCKS, isWanted, avatar);
  return monster ?? refuse("unknown_mob", t(owner, key === undefined ? "refused.nothingToTame" : "refused.mobGone"));
}

/** The bait in the hand decides, and then any in the bag. */
function chooseForm(owner: Owner, monster: Monster): Tameable | undefined {
  const forms = tamedFormsOf(owner.content, monster) ?? [];
  const held = itemIn(owner, owner.bag.held)?.id;
  return (
    forms.find(({ taming }) => taming.item === held) ??
    forms.find(({ taming }) => countOf(owner.bag.slots, taming.item) > 0) ??
    forms[0]
  );
}

function monsterRefusal(
  system: PetSystem,
  owner: Owner,
  monster: Monster,
  { taming: { belowHealth } }: Tameable,
  mob: string,
): Refusal | undefined {
  if (distance(owner.avatar, monster) > REACH || !system.host.inSight(owner.avatar, monster)) {
    return refuse("out_of_reach", t(owner, "refused.tameTooFar", { mob }));
  }
  const rival = rivalFor(system, owner, monster);
  if (rival) return refuse("contested", t(owner, "refused.contested", { mob }));
  const isTooStrong = belowHealth !== undefined && monster.health >= monster.kind.health * belowHealth;
  return isTooStrong ? refuse("too_healthy", t(owner, "refused.tooHealthy", { mob, share: belowHealth })) : undefined;
}
