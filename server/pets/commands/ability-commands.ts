// What players do with abilities.

import { isRefusal, ok, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import type { Species } from "../../content/content.ts";
import type { Ability } from "../../content/script/tree.ts";
import { abilityText, nameOf, suggestion, t, waitText } from "../../content/text.ts";
import { cast, type Hindrance } from "../abilities/cast.ts";
import { abilitiesOf, abilitiesOfSpecies, tellOfAbility } from "../abilities/known.ts";
import type { Body } from "../body.ts";
import { skillNeededFor } from "../growth/grants.ts";
import type { Owner } from "../owner.ts";
import { describePet, petAnswer } from "../ownership/details.ts";
import { selectOut, selectPet } from "../ownership/select.ts";
import { playerCommands } from "../requests/player-command.ts";
import type { Pet } from "../saving/records.ts";
import { cooldownEnd } from "../scripts/memory.ts";
import type { PetSystem } from "../system.ts";

/** Beyond this many, the oldest choice is forgotten. */
const MAX_SELF_CAST = 64;

export const ABILITY_COMMANDS = playerCommands("pets.use", {
  cast: {
    lines: ["/pet cast <ability> [pet]"],
    physical: true,
    changesWorld: true,
    run(system, owner, { ability: typed, pet: name }) {
      const named = name === undefined ? undefined : selectOut(owner, name);
      if (named && isRefusal(named)) return named;
      const bodies = named ? [named] : [...owner.out];
      const refusals: Refusal[] = [];
      for (const body of bodies) {
        const { species, pet } = body;
        const ability = abilityNamed(owner, species, typed);
        if (!ability) continue;
        const hindrance = abilitiesOf(species, pet).includes(ability) ? castAsked(system, body, ability) : "locked";
        const words = { pet: pet.name, ability: abilityText(owner, species.id, ability.id, "name") };
        if (!hindrance) return petAnswer(system, owner, pet, t(owner, "done.cast", words));
        // Why a pet that has it could not cast it says more than that another has yet to learn it.
        refusals[hindrance === "locked" ? "push" : "unshift"](refusalFor(system, body, ability, hindrance));
      }
      return (
        refusals[0] ??
        unknownAbility(
          owner,
          typed,
          bodies.map(({ species }) => species),
          "refused.noAbilityOut",
        )
      );
    },
  },
  selfCast: {
    lines: [
      ["/pet selfcast on <ability>", { on: true }],
      ["/pet selfcast off <ability>", { on: false }],
    ],
    searchesPets: true,
    run(system, owner, { ability: typed, on }) {
      const speciesIds = new Set([...owner.pets.values()].map(({ species }) => species));
      const owned = [...speciesIds].flatMap((id) => system.content.species.get(id) ?? []);
      for (const species of owned) {
        const id = abilityNamed(owner, species, typed)?.id;
        if (id === undefined) continue;
        const others = owner.selfCast.filter((each) => each !== id);
        owner.selfCast = on ? [...others, id].slice(-MAX_SELF_CAST) : others;
        tellOfAbility(system, owner, id);
        const ability = abilityText(owner, species.id, id, "name");
        return ok(t(owner, on ? "done.selfCastOn" : "done.selfCastOff", { ability }), {
          selfCast: [...owner.selfCast],
        });
      }
      return unknownAbility(owner, typed, owned, "refused.noAbility");
    },
  },
  abilities: {
    lines: ["/pet abilities [pet]"],
    query: true,
    run(system, owner, { pet: name }) {
      const named = name === undefined ? undefined : selectPet(owner, name);
      if (named && isRefusal(named)) return named;
      const pets = named ? [named] : [...owner.out].map(({ pet }) => pet);
      const text = pets.flatMap((pet) => listAbilities(system, owner, pet)).join("\n");
      return ok(text || t(owner, "listing.noAbilities"), {
        pets: pets.map((pet) => describePet(system, owner, pet)),
      });
    },
  },
});

/** A player who asks is back, so their pet does not rest through the cast. A refusal is no sign of life. */
function castAsked(system: PetSystem, body: Body, ability: Ability): Hindrance | undefined {
  const { owner } = body;
  const { afk } = owner;
  owner.afk = false;
  const hindrance = cast(system, body, ability, "owner");
  if (hindrance) owner.afk = afk;
  return hindrance;
}

/** By its id, or by its name in the player's language. */
function abilityNamed(owner: Owner, species: Species, typed: string): Ability | undefined {
  const [abilities, wanted] = [abilitiesOfSpecies(species), typed.toLowerCase()];
  return (
    abilities.find(({ id }) => id === wanted) ??
    abilities.find(({ id }) => abilityText(owner, species.id, id, "name").toLowerCase() === wanted)
  );
}

function unknownAbility(
  owner: Owner,
  name: string,
  among: Species[],
  key: "refused.noAbility" | "refused.noAbilityOut",
): Refusal {
  const ids = among.flatMap(abilitiesOfSpecies).map(({ id }) => id);
  return refuse("unknown_ability", t(owner, key, { name }) + suggestion(owner, name, ids));
}

function refusalFor(
  { now }: PetSystem,
  { owner, pet, species }: Body,
  ability: Ability,
  hindrance: Hindrance | "locked",
): Refusal {
  const words = { pet: pet.name, ability: abilityText(owner, species.id, ability.id, "name") };
  switch (hindrance) {
    case "locked":
      return refuse("ability_locked", t(owner, "refused.abilityLocked", words));
    case "cooling": {
      const time = waitText(owner, cooldownEnd(owner, pet, ability) - now);
      return refuse("cooldown", t(owner, "refused.abilityCooling", { ...words, time }));
    }
    case "unsupported":
      return refuse("disabled", t(owner, "refused.abilityUnsupported", words));
    case "noTarget":
      return refuse("no_target", t(owner, "refused.abilityNoTarget", words));
    case "mana":
      return refuse("missing_items", t(owner, "refused.mana", { mana: ability.mana }));
    case "requirements":
    case "script":
      return refuse("not_usable", t(owner, "refused.abilityNotNow", words));
  }
}

function listAbilities(system: PetSystem, owner: Owner, pet: Pet): string[] {
  const species = system.content.species.get(pet.species);
  if (!species) return [];
  const known = abilitiesOf(species, pet);
  return abilitiesOfSpecies(species).map((ability) => {
    const { id, level } = ability;
    const [name, description] = (["name", "description"] as const).map((part) =>
      abilityText(owner, species.id, id, part),
    );
    const leftMs = cooldownEnd(owner, pet, ability) - system.now;
    const whenKnown = leftMs > 0 ? waitText(owner, leftMs) : t(owner, "listing.abilityReady");
    const skill = skillNeededFor(species, pet, id);
    const whenLocked = skill
      ? t(owner, "listing.abilityUnlearned", { skill: nameOf(owner, "skill", `${species.skillTree?.id}.${skill.id}`) })
      : t(owner, "listing.abilityLocked", { level });
    const state = known.includes(ability) ? whenKnown : whenLocked;
    return `${id}  ${pet.name}: ${name} (${state}) ${description}`.trimEnd();
  });
}
