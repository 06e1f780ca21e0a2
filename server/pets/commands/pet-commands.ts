// What players do with their pets.

import { isRefusal, refuse } from "../../../shared/protocol/results.ts";
import { FILTER_PRESETS, withMode } from "../../../shared/rules/filter.ts";
import type { PetKind } from "../../../shared/rules/kinds.ts";
import { initialFilter } from "../../content/settings.ts";
import { nounOf, t } from "../../content/text.ts";
import { addRule, editFilter, removeRule } from "../behaviour/filters.ts";
import { firstOut, outOfKind } from "../behaviour/party.ts";
import { reviveWithScroll } from "../behaviour/recovery.ts";
import { sendHome, summon } from "../behaviour/summon.ts";
import { updatePet } from "../growth/progress.ts";
import { rerollWithScroll } from "../growth/scrolls.ts";
import type { Owner } from "../owner.ts";
import { removePet } from "../ownership/admin.ts";
import { describePet, petAnswer } from "../ownership/details.ts";
import { showCollection, unlock } from "../ownership/fragments.ts";
import { showHistory } from "../ownership/history.ts";
import { costOfDescribing, listPage, listPets, PETS_PER_PAGE } from "../ownership/listing.ts";
import { kindOf, selectOfKind, selectOut, selectPet, selectToSummon } from "../ownership/select.ts";
import { transfer } from "../ownership/transfer.ts";
import type { Line } from "../requests/command.ts";
import { playerCommands } from "../requests/player-command.ts";

const DISMISS_ORDER: PetKind[] = ["collector", "companion", "combat", "mount"];

function firstToDismiss(owner: Owner): PetKind {
  return DISMISS_ORDER.find((kind) => firstOut(owner, kind)) ?? "mount";
}

/** The same words under /pet, where any kind will do, and under each kind's own command. */
function forEachKind(words: string): Line[] {
  return [
    `/pet ${words}`,
    [`/combatpet ${words}`, { kind: "combat" }],
    [`/mount ${words}`, { kind: "mount" }],
    [`/companion ${words}`, { kind: "companion" }],
  ];
}

export const PET_COMMANDS = playerCommands("pets.use", {
  pets: {
    lines: [...forEachKind("list [page]"), ...forEachKind("")],
    query: true,
    extraCost: ({ pets }, { page }) => costOfDescribing(page ? Math.min(pets.size, PETS_PER_PAGE) : pets.size),
    run(system, owner, { kind, page }) {
      const pets = [...owner.pets.values()].filter((pet) => !kind || kindOf(pet.species) === kind);
      return page ? listPage(system, owner, pets, page) : listPets(system, owner, pets, owner, (list) => list);
    },
  },
  petDetails: {
    lines: ["/pet info <pet>"],
    query: true,
    run(system, owner, { pet: name }) {
      const pet = selectPet(owner, name);
      return isRefusal(pet) ? pet : petAnswer(system, owner, pet, describePet(system, owner, pet).tooltip.join("\n"));
    },
  },
  history: {
    lines: ["/pet history <pet>"],
    query: true,
    run(_system, owner, { pet: name }) {
      const pet = selectPet(owner, name);
      return isRefusal(pet) ? pet : showHistory(owner, pet.id);
    },
  },
  summon: {
    lines: forEachKind("summon <pet>"),
    run(system, owner, { pet: name, kind }) {
      const pet = selectToSummon(owner, name, kind);
      const body = isRefusal(pet) ? pet : summon(system, owner, pet);
      return isRefusal(body)
        ? body
        : petAnswer(system, owner, body.pet, t(owner, "done.summoned", { pet: body.pet.name }));
    },
  },
  dismiss: {
    lines: [...forEachKind("dismiss [pet]"), ["/mount dismount", { kind: "mount" }]],
    run(system, owner, { kind, pet: name }) {
      const named = name === undefined ? undefined : selectOut(owner, name, kind);
      if (named && isRefusal(named)) return named;
      const leaving = named ? [named] : outOfKind(owner, kind ?? firstToDismiss(owner));
      const bodies = kind ? leaving : leaving.slice(0, 1);
      const [first] = bodies;
      if (!first) return refuse("not_summoned", t(owner, "refused.noneOut", { kind: nounOf(owner, kind ?? "pet") }));
      for (const body of bodies) sendHome(system, body, "dismissed");
      const text = bodies.map(({ pet }) => t(owner, "done.dismissed", { pet: pet.name })).join("\n");
      return petAnswer(system, owner, first.pet, text);
    },
  },
  rename: {
    lines: forEachKind("rename <pet> <name...>"),
    run(system, owner, { pet: which, name, kind }) {
      const pet = selectPet(owner, which, kind);
      if (isRefusal(pet)) return pet;
      updatePet(system, owner, pet, { name });
      return petAnswer(system, owner, pet, t(owner, "done.renamed", { name }));
    },
  },
  stance: {
    lines: ["/combatpet stance <stance> [pet]"],
    run(system, owner, { stance, pet: name }) {
      const pet = selectOfKind(owner, "combat", name);
      if (isRefusal(pet)) return pet;
      updatePet(system, owner, pet, { stance });
      return petAnswer(
        system,
        owner,
        pet,
        t(owner, "done.stance", { pet: pet.name, stance: t(owner, `stanceWord.${stance}`) }),
      );
    },
  },
  revive: {
    lines: ["/combatpet revive [pet]"],
    run: (system, owner, { pet }) => reviveWithScroll(system, owner, pet),
  },
  reroll: {
    lines: [
      "/pet reroll <pet> [stat]",
      ["/pet refine <pet> [stat]", { keepType: true }],
      ["/combatpet reroll <pet> [stat]", { kind: "combat" }],
      ["/combatpet refine <pet> [stat]", { kind: "combat", keepType: true }],
    ],
    run(system, owner, { pet: name, kind, ...reroll }) {
      const pet = selectPet(owner, name, kind);
      return isRefusal(pet) ? pet : rerollWithScroll(system, owner, pet, reroll);
    },
  },
  transfer: {
    lines: ["/pet transfer <to> <pet>"],
    run: (system, owner, { to, pet }) => transfer(system, owner, to, pet),
  },
  deletePet: {
    lines: ["/pet delete <petId>"],
    run: (system, owner, { petId }) =>
      owner.pets.has(petId)
        ? removePet(system, owner, owner, petId)
        : refuse("not_owned", t(owner, "refused.noPetId", { id: petId })),
  },
  unlock: {
    lines: ["/companion unlock <species>", "/pet unlock <species>"],
    run: (system, owner, { species }) => unlock(system, owner, species),
  },
  collection: {
    lines: ["/companion search [query...]", "/companion section <section>"],
    query: true,
    searchesPets: true,
    run: showCollection,
  },

  filter: {
    lines: ["/pet filter"],
    query: true,
    run: (system, owner, { pet }) => editFilter(system, owner, pet, (filter) => filter),
  },
  filterMode: {
    lines: ["/pet filter mode <mode>"],
    run: (system, owner, { pet, mode }) =>
      editFilter(system, owner, pet, (filter) => withMode(filter, mode, initialFilter(system))),
  },
  filterAdd: {
    lines: ["/pet filter add <type> <value>"],
    run: (system, owner, { pet, ...rule }) => editFilter(system, owner, pet, addRule(owner, rule)),
  },
  filterRemove: {
    lines: ["/pet filter remove <index>"],
    run: (system, owner, { pet, index, expect }) => editFilter(system, owner, pet, removeRule(owner, index, expect)),
  },
  filterClear: {
    lines: ["/pet filter clear"],
    run: (system, owner, { pet }) => editFilter(system, owner, pet, (filter) => ({ ...filter, rules: [] })),
  },
  filterPreset: {
    lines: ["/pet filter preset <preset>"],
    run: (system, owner, { pet, preset }) => editFilter(system, owner, pet, () => FILTER_PRESETS[preset]),
  },
});
