// What players do with their pets.
import { isRefusal, refuse } from "../../../shared/protocol/results.ts";
import { FILTER_PRESETS } from "../../../shared/rules/filter.ts";
import type { PetKind } from "../../../shared/rules/kinds.ts";
import { nounOf, t } from "../../content/text.ts";
import { addRule, editFilter, removeRule } from "../behaviour/filters.ts";
import { reviveWithScroll } from "../behaviour/recovery.ts";
import { sendHome, summon } from "../behaviour/summon.ts";
import { updatePet } from "../growth/progress.ts";
import { rerollWithScroll } from "../growth/scrolls.ts";
import { removePet } from "../ownership/admin.ts";
import { describePet, listPets, petAnswer } from "../ownership/details.ts";
import { showCollection, unlock } from "../ownership/fragments.ts";
import { showHistory } from "../ownership/history.ts";
import { kindOf, selectOfKind, selectPet } from "../ownership/select.ts";
import { transfer } from "../ownership/transfer.ts";
import type { Line } from "../requests/command.ts";
import { playerCommands } from "../requests/player-command.ts";

const DISMISS_ORDER: PetKind[] = ["collector", "companion", "combat", "mount"];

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
    lines: [...forEachKind("list"), ...forEachKind("")],
    query: true,
    run(game, owner, { kind }) {
      const pets = [...owner.pets.values()].filter((pet) => !kind || kindOf(pet.species) === kind);
      return listPets(game, owner, pets);
    },
  },
  petDetails: {
    lines: ["/pet info <pet>"],
    query: true,
    run(game, owner, { pet: name }) {
      const pet = selectPet(game, owner, name);
      return isRefusal(pet) ? pet : petAnswer(game, owner, pet, describePet(game, owner, pet).tooltip.join("\n"));
    },
  },
  history: {
    lines: ["/pet history <pet>"],
    query: true,
    run(game, owner, { pet: name }) {
      const pet = selectPet(game, owner, name);
      return isRefusal(pet) ? pet : showHistory(game, pet.id);
    },
  },
  summon: {
    lines: forEachKind("summon <pet>"),
    run(game, owner, { pet: name, kind }) {
      const pet = selectPet(game, owner, name, kind);
      const body = isRefusal(pet) ? pet : summon(game, owner, pet);
      return isRefusal(body)
        ? body
        : petAnswer(game, owner, body.pet, t(game, "done.summoned", { pet: body.pet.name }));
    },
  },
  dismiss: {
    lines: [...forEachKind("dismiss"), ["/mount dismount", { kind: "mount" }]],
    run(game, owner, { kind }) {
      const [body] = (kind ? [kind] : DISMISS_ORDER).flatMap((each) => owner.out.get(each) ?? []);
      if (!body) return refuse("not_summoned", t(game, "refused.noneOut", { kind: nounOf(game, kind ?? "pet") }));
      sendHome(game, body, "dismissed");
      return petAnswer(game, owner, body.pet, t(game, "done.dismissed", { pet: body.pet.name }));
    },
  },
  rename: {
    lines: forEachKind("rename <pet> <name...>"),
    run(game, owner, { pet: which, name, kind }) {
      const pet = selectPet(game, owner, which, kind);
      if (isRefusal(pet)) return pet;
      updatePet(game, owner, pet, { name });
      return petAnswer(game, owner, pet, t(game, "done.renamed", { name }));
    },
  },
  stance: {
    lines: ["/combatpet stance <stance> [pet]"],
    run(game, owner, { stance, pet: name }) {
      const pet = selectOfKind(game, owner, "combat", name);
      if (isRefusal(pet)) return pet;
      updatePet(game, owner, pet, { stance });
      return petAnswer(
        game,
        owner,
        pet,
        t(game, "done.stance", { pet: pet.name, stance: t(game, `stanceWord.${stance}`) }),
      );
    },
  },
  revive: {
    lines: ["/combatpet revive [pet]"],
    run: (game, owner, { pet }) => reviveWithScroll(game, owner, pet),
  },
  reroll: {
    lines: [
      "/pet reroll <pet> [stat]",
      ["/pet refine <pet> [stat]", { keepType: true }],
      ["/combatpet reroll <pet> [stat]", { kind: "combat" }],
      ["/combatpet refine <pet> [stat]", { kind: "combat", keepType: true }],
    ],
    run(game, owner, { pet: name, kind, ...reroll }) {
      const pet = selectPet(game, owner, name, kind);
      return isRefusal(pet) ? pet : rerollWithScroll(game, owner, pet, reroll);
    },
  },
  transfer: {
    lines: ["/pet transfer <to> <pet>"],
    run: (game, owner, { to, pet }) => transfer(game, owner, to, pet),
  },
  deletePet: {
    lines: ["/pet delete <petId>"],
    run: (game, owner, { petId }) =>
      owner.pets.has(petId)
        ? removePet(game, owner, petId)
        : refuse("not_owned", t(game, "refused.noPetId", { id: petId })),
  },
  unlock: {
    lines: ["/companion unlock <species>", "/pet unlock <species>"],
    run: (game, owner, { species }) => unlock(game, owner, species),
  },
  collection: {
    lines: ["/companion search [query...]", "/companion section <section>"],
    query: true,
    run: showCollection,
  },

  filter: {
    lines: ["/pet filter"],
    query: true,
    run: (game, owner, { pet }) => editFilter(game, owner, pet, (filter) => filter),
  },
  filterMode: {
    lines: ["/pet filter mode <mode>"],
    run: (game, owner, { pet, mode }) => editFilter(game, owner, pet, (filter) => ({ ...filter, mode })),
  },
  filterAdd: {
    lines: ["/pet filter add <type> <value>"],
    run: (game, owner, { pet, ...rule }) => editFilter(game, owner, pet, addRule(game, rule)),
  },
  filterRemove: {
    lines: ["/pet filter remove <index>"],
    run: (game, owner, { pet, index }) => editFilter(game, owner, pet, removeRule(game, index)),
  },
  filterClear: {
    lines: ["/pet filter clear"],
    run: (game, owner, { pet }) => editFilter(game, owner, pet, (filter) => ({ ...filter, rules: [] })),
  },
  filterPreset: {
    lines: ["/pet filter preset <preset>"],
    run: (game, owner, { pet, preset }) => editFilter(game, owner, pet, () => FILTER_PRESETS[preset]),
  },
});
