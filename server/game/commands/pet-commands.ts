// What players do with their pets.
import { isRefusal, refuse } from "../../../shared/protocol/results.ts";
import { FILTER_PRESETS } from "../../../shared/rules/filter.ts";
import type { PetKind } from "../../../shared/rules/kinds.ts";
import { removePet } from "../pets/admin.ts";
import { describePet, listPets, petAnswer } from "../pets/details.ts";
import { addRule, editFilter, removeRule } from "../pets/filters.ts";
import { showCollection, unlock } from "../pets/fragments.ts";
import { showHistory } from "../pets/history.ts";
import { updatePet } from "../pets/progress.ts";
import { reviveWithScroll } from "../pets/recovery.ts";
import { rerollWithScroll } from "../pets/scrolls.ts";
import { KIND_NAMES, kindOf, selectOfKind, selectPet } from "../pets/select.ts";
import { sendHome, summon } from "../pets/summon.ts";
import { transfer } from "../pets/transfer.ts";
import type { Line } from "./command.ts";
import { playerCommands } from "./player-command.ts";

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
    help: "List the pets that you have with you",
    lines: [...forEachKind("list"), ...forEachKind("")],
    query: true,
    run(game, owner, { kind }) {
      const pets = [...owner.pets.values()].filter((pet) => !kind || kindOf(pet.species) === kind);
      return listPets(game, owner, pets);
    },
  },
  petDetails: {
    help: "Show a pet's stats",
    lines: ["/pet info <pet>"],
    query: true,
    run(game, owner, { pet: name }) {
      const pet = selectPet(game, owner, name);
      return isRefusal(pet) ? pet : petAnswer(game, owner, pet, describePet(game, owner, pet).tooltip.join("\n"));
    },
  },
  history: {
    help: "Show where a pet came from, who has owned it, and what was done to it",
    lines: ["/pet history <pet>"],
    query: true,
    run(game, owner, { pet: name }) {
      const pet = selectPet(game, owner, name);
      return isRefusal(pet) ? pet : showHistory(pet.id);
    },
  },
  summon: {
    help: "Bring a pet out; a mount is ridden at once",
    lines: forEachKind("summon <pet>"),
    run(game, owner, { pet: name, kind }) {
      const pet = selectPet(game, owner, name, kind);
      const body = isRefusal(pet) ? pet : summon(game, owner, pet);
      return isRefusal(body) ? body : petAnswer(game, owner, body.pet, `${body.pet.name} is here.`);
    },
  },
  dismiss: {
    help: "Send a pet home",
    lines: [...forEachKind("dismiss"), ["/mount dismount", { kind: "mount" }]],
    run(game, owner, { kind }) {
      const [body] = (kind ? [kind] : DISMISS_ORDER).flatMap((each) => owner.out.get(each) ?? []);
      if (!body) return refuse("not_summoned", `You have no ${kind ? KIND_NAMES[kind] : "pet"} out.`);
      sendHome(game, body, "dismissed");
      return petAnswer(game, owner, body.pet, `${body.pet.name} went home.`);
    },
  },
  rename: {
    help: "Name a pet",
    lines: forEachKind("rename <pet> <name...>"),
    run(game, owner, { pet: which, name, kind }) {
      const pet = selectPet(game, owner, which, kind);
      if (isRefusal(pet)) return pet;
      updatePet(game, owner, pet, { name });
      return petAnswer(game, owner, pet, `Your pet is now called ${name}.`);
    },
  },
  stance: {
    help: "Set when a combat pet fights",
    lines: ["/combatpet stance <stance> [pet]"],
    run(game, owner, { stance, pet: name }) {
      const pet = selectOfKind(game, owner, "combat", name);
      if (isRefusal(pet)) return pet;
      updatePet(game, owner, pet, { stance });
      return petAnswer(game, owner, pet, `${pet.name}'s stance is ${stance}.`);
    },
  },
  revive: {
    help: "End a combat pet's recovery with a Revival Scroll",
    lines: ["/combatpet revive [pet]"],
    run: (game, owner, { pet }) => reviveWithScroll(game, owner, pet),
  },
  reroll: {
    help: "Use a Reroll or Refine scroll on one stat (counted from 0), or an All scroll on every one",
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
    help: "Give a pet to another player, online or not",
    lines: ["/pet transfer <to> <pet>"],
    run: (game, owner, { to, pet }) => transfer(game, owner, to, pet),
  },
  deletePet: {
    help: "Delete one of your pets for good",
    lines: ["/pet delete <petId>"],
    run: (game, owner, { petId }) =>
      owner.pets.has(petId)
        ? removePet(game, owner, petId)
        : refuse("not_owned", `You have no pet with the id ${petId}. /pet list shows the ids.`),
  },
  unlock: {
    help: "Unlock a companion with its fragments",
    lines: ["/companion unlock <species>", "/pet unlock <species>"],
    run: (game, owner, { species }) => unlock(game, owner, species),
  },
  collection: {
    help: "Search all companions, or list one section",
    lines: ["/companion search [query...]", "/companion section <section>"],
    query: true,
    run: showCollection,
  },

  filter: {
    help: "Show your collector's pickup filter",
    lines: ["/pet filter"],
    query: true,
    run: (game, owner, { pet }) => editFilter(game, owner, pet, (filter) => filter),
  },
  filterMode: {
    help: "Make the filter a blacklist or a whitelist",
    lines: ["/pet filter mode <mode>"],
    run: (game, owner, { pet, mode }) => editFilter(game, owner, pet, (filter) => ({ ...filter, mode })),
  },
  filterAdd: {
    help: "Add a filter rule",
    lines: ["/pet filter add <type> <value>"],
    run: (game, owner, { pet, ...rule }) => editFilter(game, owner, pet, addRule(rule)),
  },
  filterRemove: {
    help: "Remove a filter rule, counted from 0",
    lines: ["/pet filter remove <index>"],
    run: (game, owner, { pet, index }) => editFilter(game, owner, pet, removeRule(index)),
  },
  filterClear: {
    help: "Remove every filter rule",
    lines: ["/pet filter clear"],
    run: (game, owner, { pet }) => editFilter(game, owner, pet, (filter) => ({ ...filter, rules: [] })),
  },
  filterPreset: {
    help: "Replace the filter with a preset",
    lines: ["/pet filter preset <preset>"],
    run: (game, owner, { pet, preset }) => editFilter(game, owner, pet, () => FILTER_PRESETS[preset]),
  },
});
